"""Protection and accessibility of each motif's sites in each sample, against like places of the peaks.

Both are a ratio of two sums over the sites: cuts that were seen, and cuts that were expected. Whatever is
not linear in the cuts (the weight of a site, its background, the cutting down of piles) is taken from the
pooled samples and is the same for each. That is why depth changes a measure's noise but not its mean.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from motifprint.core.arrays import Floats, Ints, MovingSums
from motifprint.core.cut_model import TINY, expect
from motifprint.core.cuts import Cuts
from motifprint.core.dna import is_strong
from motifprint.core.protection import window_sums
from motifprint.core.study.results import MEASURES
from motifprint.core.study.sites import FOLDS, StudySites
from motifprint.core.tn5_bias import Bias

# bp from a site's centre: where its footprint ends, its flanks start and end, and its surroundings end.
CENTRE, GAP, FLANK, AROUND = 9, 15, 50, 100
BACKGROUND_STEP = 10  # bp between the places of the background
FEWEST_FOLDS = 10  # with cuts at a motif's sites, to measure it


class Tally(NamedTuple):
    """Sums, which add up over batches. A cell is a motif in a fold."""

    cuts: Floats  # [sample, measure, seen or expected, cell]
    traits: Floats  # [trait, cell]: of its sites
    gram: Floats  # [sample, measure, trait, trait]: with `moments`, the regression of the background
    moments: Floats  # [sample, measure, trait]


class Measures(NamedTuple):
    values: Floats  # [measure, motif, sample]: NaN for a motif with too few sites or cuts
    parts: Floats  # [measure, motif, sample, fold]: how far each fold moves the value
    folds: Ints  # [motif]: those with cuts at its sites


def tally(
    pooled: Cuts,
    bias: Bias,
    samples: Iterable[tuple[Cuts, Bias]],
    sites: StudySites,
    motifs: int,
    depth: float,
) -> Tally:
    """Of one batch. `depth` is the pooled cuts per base in all peaks; samples are drawn one at a time."""
    expectation = expect(pooled, bias)
    kept = expectation.observed.sum(axis=0) / np.maximum(pooled.counts.sum(axis=0), TINY)
    places = np.r_[pooled.indices(sites.place), np.flatnonzero(pooled.inside)[::BACKGROUND_STEP]]
    own, background = slice(len(sites.place)), slice(len(sites.place), None)
    centre, _, around = _windows(expectation.observed.sum(axis=0), expectation.bias.sum(axis=0), places)
    # A place's weight falls as its cuts rise, so that the deepest peaks do not speak for all.
    weights = 1 / (centre[0] + around[0] + depth * 2 * AROUND)
    traits = _traits(pooled, places, 1 - weights * depth * 2 * AROUND)
    weights[own] *= sites.weight
    cells = sites.motif.astype(np.intp) * FOLDS + sites.fold

    def by_cell(rows: Floats) -> Floats:
        sums = [np.bincount(cells, row[own], motifs * FOLDS) for row in rows.reshape(-1, len(places))]
        return np.array(sums, np.float32).reshape(*rows.shape[:-1], -1)

    sums, grams, moments, usual = [], [], [], traits[:, background]
    for cuts, own_bias in samples:
        rates = own_bias.predict(cuts.bases).sum(axis=0)
        inner, flanks, outer = _windows(cuts.counts.sum(axis=0) * kept, rates, places)
        protection = [inner[0], flanks[0] * inner[1] / (flanks[1] + TINY)]
        accessibility = [outer[0], around[0] * outer[1] / (around[1] + TINY)]
        pairs = weights * np.array([protection, accessibility])
        sums.append(by_cell(pairs))
        grams.append(usual * pairs[:, 1, None, background] @ usual.T)
        moments.append(pairs[:, 0, background] @ usual.T)
    return Tally(np.array(sums), by_cell(traits * weights * around[0]), np.array(grams), np.array(moments))


def _windows(cuts: Floats, bias: Floats, places: Ints) -> tuple[Floats, Floats, Floats]:
    """[cuts or bias, place]: the sums over the centre, over the flanks, and over flanks and surroundings."""
    sums = MovingSums(np.array([cuts, bias]), AROUND)
    centre, gap, flank, around = (
        sums.before(places + radius + 1) - sums.before(places - radius)
        for radius in (CENTRE, GAP, FLANK, AROUND)
    )
    return centre, np.maximum(flank - gap, 0), np.maximum(around - gap, 0)


def _traits(cuts: Cuts, places: Ints, openness: Floats) -> Floats:
    """[trait, place]: a cubic in GC content and openness, and the GC content nearer to the place.

    GC-rich promoters move together in many studies, and a library's signal-to-noise ratio acts by openness.
    """
    strong = is_strong(cuts.bases).astype(np.float32)
    *nearer, gc = (window_sums(strong, places, r) / (2 * r + 1) - 0.5 for r in (CENTRE, FLANK, AROUND))
    factors = (np.ones(len(places)), 4 * gc, 2 * openness - 1)
    return np.array([*(a * b * c for a, b, c in combinations_with_replacement(factors, 3)), *nearer])


def measure(total: Tally) -> Measures:
    """Protection is the share of the expected cuts that is missing, and accessibility a log2 ratio."""
    samples, count = len(total.cuts), len(total.traits)
    traits = total.traits / np.maximum(total.traits[0], TINY)  # the first is 1 at every place
    folds = np.count_nonzero(total.traits[0].reshape(-1, FOLDS), axis=1)
    values = np.empty((len(MEASURES), len(folds), samples))
    parts = np.empty((*values.shape, FOLDS), np.float32)
    for sample in range(samples):
        effects = np.linalg.solve(total.gram[sample] + TINY * np.eye(count), total.moments[sample, ..., None])
        seen, expected = total.cuts[sample].swapaxes(0, 1)
        expected = expected * np.maximum(effects[..., 0] @ traits, 0)
        seen, expected = (cells.reshape(len(MEASURES), -1, FOLDS) for cells in (seen, expected))
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio = seen.sum(axis=2) / expected.sum(axis=2)
            moves = (seen - ratio[..., None] * expected) / expected.sum(axis=2, keepdims=True)
            values[..., sample] = 1 - ratio[0], np.log2(ratio[1])
            parts[:, :, sample] = -moves[0], moves[1] / (ratio[1, :, None] * np.log(2))
    values[:, (folds < FEWEST_FOLDS) | ~np.isfinite(values).all(axis=(0, 2))] = np.nan
    return Measures(values, parts, folds)
