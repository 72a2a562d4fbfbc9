"""From a part of a long motif to the whole.

Eight bases of CTCF's motif match far more places than CTCF's sites, so the rest of the motif drowns in the
counts of their flanks. But the true sites' flanks resemble each other, and that picks them out.
"""

import numpy as np

from motifprint.core.arrays import Floats, shares
from motifprint.core.dna import N, reverse_complement
from motifprint.core.finder.contrast import Candidate, Contrast
from motifprint.core.finder.refinement import PSEUDOCOUNT, informative, refine

REACH = 12  # bp on each side
FEWEST_SITES, MOST_SITES = 8, 300
SHARP = 8  # the enrichment from which the sites are true ones, and refinement finds the width by itself
LEAST_GROWTH = 3  # bp
LONGEST = 26  # bp: sites that resemble each other for longer are copies of a repeat
LOCAL_PRIOR = 40  # bases of all flanks, added to those of one to tell its composition
SORTING_STEPS, REFINING_STEPS = 10, 3
LEAST_GAIN = 0.65  # in log likelihood, for each kindred site: chance resemblances give nearly that
BETTER = 1.3  # times the merit that the longer motif must have
BENEFIT_OF_DOUBT = 1.7  # times as many sites are assumed, since refinement will cut back what is chance


def extended(candidate: Candidate, contrast: Contrast, widest: int) -> Candidate:
    """A longer motif that holds the candidate and has clearly more merit, or else the candidate."""
    if len(candidate.bound) < FEWEST_SITES or candidate.enrichment > SHARP:
        return candidate
    windows = aligned_windows(candidate, contrast)
    flanks = np.delete(windows, np.s_[REACH:-REACH], axis=1)
    one_strand = flanks.sum(axis=1)
    counts = one_strand + one_strand[:, ::-1]
    surroundings = shares(counts.sum(axis=0) + 1)
    members, gain = kinship(flanks, shares(counts + LOCAL_PRIOR * surroundings))

    matrix = shares(np.tensordot(members, windows, 1) + PSEUDOCOUNT * contrast.null.background)
    matrix = informative(matrix, surroundings, BENEFIT_OF_DOUBT * (members.sum() + 1), widest)
    widths = range(len(candidate.matrix) + LEAST_GROWTH, LONGEST + 1)
    if len(matrix) < widths.start or gain < LEAST_GAIN * members.sum():
        return candidate
    longer = refine(contrast.evaluate(matrix), contrast, REFINING_STEPS, widest)
    return longer if len(longer.matrix) in widths and longer.merit > BETTER * candidate.merit else candidate


def aligned_windows(candidate: Candidate, contrast: Contrast) -> Floats:
    """[sites, places, 4]: the best sites and their flanks, one-hot, each on its own strand."""
    sites, bases = candidate.bound, contrast.positives.sequences.bases
    best = np.argsort(-sites.score, kind="stable")[:MOST_SITES, None]
    windows = bases.take(sites.start[best] + np.arange(-REACH, len(candidate.matrix) + REACH), mode="clip")
    return np.eye(N + 1, N)[np.where(sites.reverse[best], reverse_complement(windows), windows)]


def kinship(flanks: Floats, compositions: Floats) -> tuple[Floats, float]:
    """Each site's probability that its flanks follow a common matrix, and the log likelihood that this gains.

    By expectation maximisation, against each site's own composition. A site is judged by the matrix of the
    others, or it would vouch for itself.
    """
    letters, known = flanks.argmax(axis=2), flanks.any(axis=2)
    chance = np.take_along_axis(compositions, letters, axis=1)
    cells, flat = letters + N * np.arange(letters.shape[1]), flanks.reshape(len(flanks), -1)
    members = np.full(len(flanks), 0.5)
    for _ in range(SORTING_STEPS):
        counts, own = members @ flat, members[:, None]
        others, all_others = counts[cells] - own, counts.reshape(-1, N).sum(axis=1) - own
        odds = ((others / chance + PSEUDOCOUNT) / (all_others + PSEUDOCOUNT)).prod(axis=1, where=known)
        share = members.mean()
        members = share * odds / (share * odds + 1 - share)
    return members, float(np.log(share * odds + 1 - share).sum())
