"""Weights that give every sample the same depth, and fragments of the same sizes and GC content.

Short fragments come from between nucleosomes, where factors bind, and PCR favours fragments by their GC
content. So a library can look more open or more protected at a motif though the cells are the same.
"""

from typing import NamedTuple

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints
from motifprint.core.cuts import MARGIN
from motifprint.core.dna import is_strong
from motifprint.core.intervals import Intervals
from motifprint.core.read_ends import LONGEST_FRAGMENT

# The class of each size. Each is a tenth wider than the last, and 0, an unknown size, has its own.
SIZE_CLASS = np.searchsorted(
    [1, *np.geomspace(30, LONGEST_FRAGMENT, 38)], range(LONGEST_FRAGMENT + 1), "right"
)
KINDS = int(SIZE_CLASS[-1]) + 1, 41  # of fragment: classes of size, by classes of GC content
USUAL_SIZE = 100  # bp over which GC content is taken if the size is not known
LEAST_OVERLAP = 0.1  # with less, as between single-end and paired reads, too few cuts would count


def reach(regions: Intervals) -> Intervals:
    """All that a fragment can cover which has an end in the regions or their margins."""
    return regions.widened(MARGIN + LONGEST_FRAGMENT).merged()


class Sorter:
    """Tells the kinds of the fragments within `stretches`, whose bases are given end to end."""

    def __init__(self, stretches: Intervals, bases: Bases) -> None:
        lengths = stretches.end - stretches.start
        self.starts = stretches.along_genome(stretches.start)
        self.moves = np.cumsum(lengths) - lengths - self.starts
        self.strong = np.r_[0, np.cumsum(is_strong(bases), dtype=np.int32)]

    def kinds(self, strand: int, places: Ints, sizes: Ints) -> Ints:
        """`places` are the fragments' first bases or, on strand 1, their last."""
        lengths = np.where(sizes, sizes, USUAL_SIZE)
        first = (
            places + self.moves[np.searchsorted(self.starts, places, "right") - 1] - strand * (lengths - 1)
        )
        strong = self.strong.take(first + lengths, mode="clip") - self.strong.take(first, mode="clip")
        kinds: Ints = SIZE_CLASS[sizes] * KINDS[1] + strong * (KINDS[1] - 1) // lengths
        return kinds


class FragmentWeights(NamedTuple):
    samples: Floats  # [sample, kind]: what a cut counts for
    pooled: Floats  # [kind]: what it counts for among the cuts of all samples
    matched: bool  # if not, the samples have too few kinds in common, and only their depths are evened


def fragment_weights(counts: Ints) -> FragmentWeights:
    """`counts` are each sample's cuts by kind.

    The common distribution is the harmonic mean of the samples', which costs the least precision: sizes
    that one sample lacks count in none.
    """
    smooth = _smoothed(counts.reshape(-1, *KINDS)).reshape(counts.shape)
    totals = counts.sum(axis=1, keepdims=True)
    with np.errstate(divide="ignore"):
        common = 1 / np.mean(totals / smooth, axis=0)
    if common.sum() < LEAST_OVERLAP:
        return FragmentWeights(totals.mean() / totals * np.ones(len(common)), np.ones(len(common)), False)
    wanted = common * totals.mean()
    return FragmentWeights(_over(wanted, smooth), _over(len(counts) * wanted, smooth.sum(axis=0)), True)


def _smoothed(counts: Ints) -> Floats:
    """[sample, size, GC], where a sample's taste for sizes is the same at any GC content.

    Single cells hold too few cuts to go by. This is iterative proportional fitting to the two-way margins.
    """
    fitted = np.ones(counts.shape)
    for axis in (1, 2, 0) * 30:
        fitted *= _over(counts.sum(axis, keepdims=True), fitted.sum(axis, keepdims=True))
    return fitted


def _over(numerator: Floats | Ints, denominator: Floats) -> Floats:
    ratio: Floats = numerator / np.where(denominator > 0, denominator, np.inf)
    return ratio
