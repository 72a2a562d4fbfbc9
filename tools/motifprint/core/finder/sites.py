"""The best site of a matrix in each sequence: the step that the search repeats a thousand times.

A matrix is cut into words of five bases, each with a table of its scores on both strands, so a place costs
one look-up for every five columns.
"""

from dataclasses import dataclass

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, Mask, runs
from motifprint.core.dna import N, Sequences
from motifprint.core.jit import jit
from motifprint.core.kmers import Vocabulary

WORD = 5
STEPS = 20  # of a score, in one bit
NO_SITE = -(1 << 20)  # steps: the score of a word with an unknown base
SITE_RATES = np.geomspace(1e-6, 1, 20)  # for each place, from the rarest motif to the commonest

_WORDS = Vocabulary(WORD, both_strands=False)
_ONE_HOT = np.eye(4, dtype=np.float32)[_WORDS.kmers].reshape(len(_WORDS), -1).T.copy()


@dataclass(frozen=True)
class BestSites:
    score: Floats  # bits; very low where a sequence has no room for a site
    start: Ints  # in `Sequences.bases`
    reverse: Mask

    def __len__(self) -> int:
        return len(self.score)

    def above(self, threshold: float) -> "BestSites":
        rows = np.flatnonzero(self.score >= threshold)
        return BestSites(self.score[rows], self.start[rows], self.reverse[rows])


class Searchable:
    """Sequences, with the word at each place worked out."""

    def __init__(self, sequences: Sequences) -> None:
        self.sequences = sequences
        self.words = np.empty(len(sequences.bases), np.uint16)
        _number_words(sequences.bases, self.words)
        self._chance_hits: dict[int, Floats] = {}

    def __len__(self) -> int:
        return len(self.sequences)

    def chance_hits(self, width: int) -> Floats:
        """How many sequences would hold a site by chance, at each of a range of rates."""
        if width not in self._chance_hits:
            starts, ends = runs(self.sequences.bases != N)
            places = np.bincount(self.sequences.locate(starts)[0], np.maximum(ends - starts - width + 1, 0))
            sizes, counts = np.unique(places, return_counts=True)
            self._chance_hits[width] = -np.expm1(-np.outer(SITE_RATES, sizes)) @ counts
        return self._chance_hits[width]

    def count_bases(
        self, sites: BestSites, width: int, flank: int = 0, weights: Floats | None = None
    ) -> Floats:
        """[width + 2 flanks, 4]: the bases in and beside the sites, each site on its own strand."""
        counts = np.zeros((width + 2 * flank, 4))
        weights = np.ones(len(sites)) if weights is None else weights
        _count(self.sequences.bases, sites.start - flank, sites.reverse, weights, counts)
        return counts


def best_sites(weights: Floats, *searchables: Searchable) -> list[BestSites]:
    """In each set of sequences. `weights` are log odds in bits: [width, 4], and wider than one word."""
    offsets = np.minimum(np.arange(0, len(weights), WORD), len(weights) - WORD)
    tables, found = _word_scores(weights, offsets), []
    for searchable in searchables:
        sequences = searchable.sequences
        best, totals = np.empty(len(sequences), np.int64), np.empty(sequences.lengths.max(), np.int64)
        _scan(searchable.words, sequences.bounds, tables, offsets, len(weights), totals, best)
        found.append(
            BestSites((best >> 16) / STEPS, sequences.bounds[:-1] + (best >> 1 & 0x7FFF), best & 1 == 1)
        )
    return found


def without_sites(searchable: Searchable, weights: Floats, threshold: float) -> tuple[Sequences, Ints]:
    """The sequences with N in place of every site that reaches the threshold, and the rows that had one."""
    erased = Sequences(searchable.sequences.bases.copy(), searchable.sequences.bounds)
    [sites] = best_sites(weights, searchable)
    rows = changed = np.flatnonzero(sites.score >= threshold)
    starts = sites.start[rows]
    while len(rows):
        erased.bases[starts[:, None] + np.arange(len(weights))] = N
        rest = erased.take(rows)
        [sites] = best_sites(weights, Searchable(rest))
        again = sites.score >= threshold
        rows, starts = rows[again], (sites.start - rest.bounds[:-1] + erased.bounds[rows])[again]
    return erased, changed


def _word_scores(weights: Floats, offsets: Ints) -> Ints:
    """[offsets, words + 1], in steps, with the forward strand's in the upper half of each number."""
    strands = np.rint(np.array([weights, weights[::-1, ::-1]]) * STEPS).astype(np.float32)
    parts = strands[:, offsets[:, None] + np.arange(WORD)]
    parts[:, -1, : -len(weights) % WORD] = 0  # the last word overlaps the one before
    scores = np.full((2 * len(offsets), len(_WORDS) + 1), NO_SITE)
    scores[:, :-1] = parts.reshape(len(scores), -1) @ _ONE_HOT
    forward, reverse = scores.reshape(2, len(offsets), -1)
    packed: Ints = (forward << 32) + reverse
    return packed


@jit
def _number_words(bases: Bases, words: Ints) -> None:
    for i in range(len(bases) - WORD + 1):
        word = seen = 0
        for offset in range(WORD):
            word, seen = word << 2 | bases[i + offset], seen | bases[i + offset]
        words[i] = 4**WORD if seen & N else word


@jit
def _scan(
    words: Ints, bounds: Ints, tables: Ints, offsets: Ints, width: int, totals: Ints, best: Ints
) -> None:
    """Like the tables, `best` packs a score, its place and its strand into one number.

    So the loops have no branch, and their unsigned indices no check for negatives: they vectorise.
    """
    for row in range(len(best)):
        places = bounds[row + 1] - bounds[row] - width
        first, second = np.uint64(bounds[row]), np.uint64(bounds[row] + offsets[1])
        for i in range(places):
            totals[i] = tables[0, words[first + np.uint64(i)]] + tables[1, words[second + np.uint64(i)]]
        for part in range(2, len(offsets)):
            later = np.uint64(bounds[row] + offsets[part])
            for i in range(places):
                totals[i] += tables[part, words[later + np.uint64(i)]]
        top = NO_SITE << 16
        for i in range(places):
            reverse = int(np.int32(totals[i]))
            forward = (totals[i] - reverse) >> 32
            top = max(top, forward << 16 | i << 1, reverse << 16 | i << 1 | 1)
        best[row] = top


@jit
def _count(bases: Bases, starts: Ints, reverse: Mask, weights: Floats, counts: Floats) -> None:
    width = len(counts)
    for site in range(len(starts)):
        start, flipped, weight = starts[site], reverse[site], weights[site]
        for i in range(max(0, -start), min(width, len(bases) - start)):
            base = bases[start + i]
            if base != N:
                counts[width - 1 - i if flipped else i, 3 - base if flipped else base] += weight
