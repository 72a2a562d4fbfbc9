"""Testing candidates on sequences that had no part in training the model or in finding them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from motifprint.core.arrays import Ints, Mask
from motifprint.core.finder.contrast import Candidate, Contrast, log_likelihood_ratio
from motifprint.core.finder.refinement import PSEUDOCOUNT
from motifprint.core.finder.shuffles import AgainstShuffles

# Words of real DNA are more or less common than in its shuffles for other reasons than binding. A test that
# ignored this would call any of them certain, given enough sequences.
SHUFFLE_SPREAD = 0.12  # in the natural logarithm of the enrichment
# A common motif has many true sites below its threshold, which would pass the test as variants of it. So its
# sites stay in the shuffles down to the score at which the odds of a true one are these.
FAINTEST_ODDS = 1 / 4


class Verdict(NamedTuple):
    log_p: float
    evidence: float  # of the search and the test together: too hopeful to test by, but steadier to rank by


def unseen_rows(family: Ints, seen: Mask, share: float, rng: np.random.Generator) -> Mask:
    """Up to that share of the sequences, in whole families of which the model has seen no member."""
    sizes = np.bincount(family)
    free = rng.permutation(np.setdiff1d(family, family[seen]))
    free = free[sizes[free] <= share * len(family) / 2]  # or one repeat would be the whole test
    return np.isin(family, free[np.cumsum(sizes[free]) <= math.ceil(share * len(family))])


def verdicts(candidates: Sequence[Candidate], unseen: Contrast, level: float) -> Iterator[Verdict]:
    """One test for each, with the matrix and the threshold that the search chose.

    The sites of one that passes `level` are set aside, so no later one can pass on the same sites.
    """
    shuffles = isinstance(unseen, AgainstShuffles)
    for found in candidates:
        part, threshold = unseen.part(found.central), found.threshold - optimism(found)
        hits, false_hits = map(len, part.scores(found.weights).above(threshold))
        size, ratio = len(part.positives), part.ratio(len(found.matrix))
        log_p = log_tail(hits, hits + false_hits, 1 / (1 + ratio), SHUFFLE_SPREAD if shuffles else 0)
        evidence = log_likelihood_ratio(np.array(hits), np.array(false_hits), size, size * ratio + 1)
        yield Verdict(log_p, found.evidence + float(evidence))
        if log_p < math.log(level):
            if shuffles:
                prior_odds = max(hits - false_hits / ratio, 1) / (2 * len(part.positives.sequences.bases))
                threshold = min(threshold, math.log2(FAINTEST_ODDS / prior_odds))
            unseen = unseen.without(found.weights, threshold)


def optimism(candidate: Candidate) -> float:
    """The bits by which the sites that made a matrix outscore new ones: its parameters over their number."""
    return 3 * len(candidate.matrix) / math.log(2) / (len(candidate.bound) + PSEUDOCOUNT)


def log_tail(least: int, trials: int, chance: float, spread: float) -> float:
    """The logarithm of the probability of at least so many successes, which may be too small for a float.

    They are beta-binomial: the log odds of the chance are uncertain by about `spread`.
    """
    steps = np.arange(trials)
    drift = steps * spread**2 * chance * (1 - chance)
    none = np.sum(np.log((1 - chance + drift) / (1 + drift)))
    ratios = np.log((trials - steps) / (steps + 1) * (chance + drift) / (1 - chance + drift[::-1]))
    return min(0.0, float(none + np.logaddexp.reduce(np.r_[0, np.cumsum(ratios)][least:])))
