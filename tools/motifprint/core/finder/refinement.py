"""From a seed to a matrix: align its sites, count their bases, choose the width, and again."""

import numpy as np

from motifprint.core.arrays import Floats, shares
from motifprint.core.finder.contrast import NARROWEST, Candidate, Contrast

FLANK = 6  # columns by which a matrix may grow on each side in a step
PSEUDOCOUNT = 4
COLUMN_BITS = 0.1  # what a column must hold to be worth its place
COLUMN_NOISE = 5.8  # and the bits, times the sites, that it may hold by chance (chi-squared of 8)
MOST_FALSE = 0.9
PATIENCE = 2


def refine(candidate: Candidate, contrast: Contrast, steps: int, widest: int) -> Candidate:
    """The best matrix that the steps lead to. The start is not among them: a seed has no true width."""
    path: list[Candidate] = []
    while len(path) < steps and len(candidate.bound):
        candidate = contrast.evaluate(realigned(candidate, contrast, widest))
        path.append(candidate)
        if np.argmax([step.evidence for step in path]) < len(path) - PATIENCE:
            break
    return max(path, key=lambda step: step.evidence, default=candidate)


def realigned(candidate: Candidate, contrast: Contrast, widest: int) -> Floats:
    """The matrix of the candidate's sites, less those that chance explains.

    A threshold picks words that resemble the matrix out of any DNA. Counted in, they would confirm whatever
    the matrix already says, so the negatives' sites show what to take away.
    """
    width, background = len(candidate.matrix), contrast.background
    bound = contrast.positives.count_bases(candidate.bound, width, FLANK) + 0.01 * background
    chance = contrast.negatives.count_bases(candidate.chance, width, FLANK) + shares(bound)

    total, hits, expected = len(contrast.positives), len(candidate.bound), candidate.expected
    false = min(expected * (total - hits + 1) / max(total - expected + 1, 1), MOST_FALSE * hits)
    truth = shares(np.maximum(shares(bound) * hits - shares(chance) * false, 0))
    # As many clean sites as would give shares this certain.
    worth = (hits - false) ** 2 / (hits + false**2 / max(len(candidate.chance), 1))
    matrix = shares(truth * worth + PSEUDOCOUNT * background)

    flanks = bound[:FLANK].sum(0) + bound[-FLANK:].sum(0) + 20 * background
    return informative(matrix, shares(flanks + flanks[::-1]), worth, widest)


def informative(matrix: Floats, surroundings: Floats, sites: float, widest: int) -> Floats:
    """The columns that differ from the surroundings by more than so many sites would by chance."""
    bits = np.sum(matrix * np.log2(matrix / surroundings), axis=1)
    return matrix[best_stretch(bits - COLUMN_BITS - COLUMN_NOISE / sites, NARROWEST, widest)]


def best_stretch(gains: Floats, narrowest: int, widest: int) -> slice:
    """The columns, side by side, with the highest sum. It may span a gap, if what lies beyond pays for it."""
    running = np.r_[0, np.cumsum(gains)]
    widths = np.arange(len(running)) - np.arange(len(running))[:, None]
    sums = np.where((widths >= narrowest) & (widths <= widest), running - running[:, None], -np.inf)
    return slice(*divmod(int(sums.argmax()), len(running)))
