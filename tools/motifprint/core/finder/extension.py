"""From a part of a long motif to the whole.

Eight bases of CTCF's motif match far more places than CTCF's sites, so the rest of the motif drowns in the
counts of their flanks. But the true sites' flanks resemble each other, and that picks them out.
"""

import math

import numpy as np

from motifprint.core.arrays import Bases, Floats, shares
from motifprint.core.dna import N
from motifprint.core.finder.contrast import Candidate, Contrast
from motifprint.core.finder.refinement import informative, refine
from motifprint.core.jit import jit

REACH = 10  # bp on each side
FEWEST_SITES, MOST_SITES = 8, 150
SHARP = 8  # the enrichment from which the sites are true ones, and refinement finds the width by itself
LEAST_GROWTH = 3  # bp
LONGEST = 26  # bp: sites that resemble each other for longer are copies of a repeat
LOCAL_PRIOR = 20  # bases of all flanks, added to those of one to tell its composition
PSEUDOCOUNT = 2  # half of refinement's: a dozen kindred sites must be able to outweigh it
SORTING_STEPS, REFINING_STEPS = 10, 3
LEAST_GAIN = 0.65  # in log likelihood, for each kindred site: chance resemblances give nearly that
BETTER = 1.3  # times the merit that the longer motif must have
BENEFIT_OF_DOUBT = 2.5  # times as many sites are assumed, since refinement will cut back what is chance


def extended(candidate: Candidate, contrast: Contrast, widest: int) -> Candidate:
    """A longer motif that holds the candidate and has clearly more merit, or else the candidate."""
    if len(candidate.bound) < FEWEST_SITES or candidate.enrichment > SHARP:
        return candidate
    windows = contrast.positives.windows(candidate.bound, len(candidate.matrix), REACH, MOST_SITES)
    flanks = np.delete(windows, np.s_[REACH:-REACH], axis=1)
    one_strand = base_counts(flanks.T, np.ones(2 * REACH))
    counts = one_strand + one_strand[:, ::-1]
    surroundings = shares(counts.sum(axis=0) + 1)
    members = np.full(len(flanks), 0.5)
    gain = kinship(np.ascontiguousarray(flanks), shares(counts + LOCAL_PRIOR * surroundings), members)

    matrix = shares(base_counts(windows, members) + PSEUDOCOUNT * contrast.background)
    matrix = informative(matrix, surroundings, BENEFIT_OF_DOUBT * (members.sum() + 1), widest)
    widths = range(len(candidate.matrix) + LEAST_GROWTH, LONGEST + 1)
    if len(matrix) < widths.start or gain < LEAST_GAIN * members.sum():
        return candidate
    longer = refine(contrast.evaluate(matrix), contrast, REFINING_STEPS, widest)
    return longer if len(longer.matrix) in widths and longer.merit > BETTER * candidate.merit else candidate


def base_counts(windows: Bases, weights: Floats) -> Floats:
    """[places, 4], with a weight for each window."""
    places = windows.shape[1]
    cells = windows + (N + 1) * np.arange(places)
    counts: Floats = np.bincount(cells.ravel(), weights.repeat(places), (N + 1) * places).astype(float)
    return counts.reshape(places, -1)[:, :N]


@jit
def kinship(flanks: Bases, compositions: Floats, members: Floats) -> float:
    """The log likelihood that the flanks gain if some of them follow a common matrix.

    `members`, each site's probability of that, is fitted in place: by expectation maximisation, against each
    site's own composition. A site is judged by the matrix of the others, or it would vouch for itself.
    """
    sites, places = flanks.shape
    for _ in range(SORTING_STEPS):
        counts, totals, share, gain = np.zeros((places, N + 1)), np.zeros(places), 0.0, 0.0
        for site in range(sites):
            share += members[site] / sites
            for place in range(places):
                counts[place, flanks[site, place]] += members[site]
        for place in range(places):
            totals[place] = share * sites - counts[place, N]
        for site in range(sites):
            own, kindred, alone = members[site], 1.0, 1.0
            for place in range(places):
                base = flanks[site, place]
                if base != N:
                    chance = compositions[site, base]
                    kindred *= counts[place, base] - own + PSEUDOCOUNT * chance
                    alone *= (totals[place] - own + PSEUDOCOUNT) * chance
            mixed = share * kindred / alone + 1 - share
            members[site] = 1 - (1 - share) / mixed
            gain += math.log(mixed)
    return gain
