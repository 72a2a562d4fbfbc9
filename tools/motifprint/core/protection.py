"""Whether a motif's sites are protected from Tn5: their footprint scores against those of like places.

Scores grow with depth, rise towards the middle of a peak and follow the sequence. So a site is ranked among
the places of the scanned regions that have the same depth and the same scores around them, and its rank is
corrected for its dinucleotides.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from motifprint.core.arrays import Bases, Columns, Floats, Ints, Mask
from motifprint.core.dna import COMPLEMENT
from motifprint.core.statistics import q_values
from motifprint.settings.scan_motifs import FALSE_DISCOVERY_RATE

SCORE_RADIUS, DEPTH_RADIUS, PROFILE_RADIUS = 5, 50, 60  # bp on each side of a centre
SEQUENCE_RADII = (5, 15)
MOST_CLASSES, SMALLEST_CLASS = 10, 1000  # classes of depth, and as many of level; places in each of both
FITTED_PLACES = 100_000
PROTECTED_SITE = 0.95  # the rank from which a single site is called; one place in twenty gets there by chance
PROTECTED_MOTIF = 0.55  # the least protection; thousands of sites would make any remnant of bias significant
FEWEST_SITES, LEAST_DEEP_SHARE = 10, 0.25  # sites deep enough, to say that a motif has no footprint
NEIGHBOURHOOD = 200  # bp within which sites share their reads, and so count as one observation


class Call(StrEnum):
    PROTECTED = "protected"
    NO_FOOTPRINT = "no footprint detected"
    TOO_SHALLOW = "too shallow to tell"


@dataclass(frozen=True)
class Places(Columns):
    """What is measured at each of some positions."""

    centre: Ints
    score: Floats
    depth: Floats  # cuts around it, or failing those the sum of absolute scores; 0 where nothing is known
    level: Floats  # the sum of the scores around it


class Evidence(NamedTuple):
    """The sites of one motif, in order of position."""

    centre: Ints
    p: Floats  # of the match to the motif
    rank: Floats
    deep: Mask


class Protection(NamedTuple):
    """Of one motif."""

    protection: float  # the chance that a site outscores a like place: 0.5 is none, 1 the most
    p_value: float
    q_value: float
    call: Call


def window_sums(values: Floats, centres: Ints, radius: int) -> Floats:
    totals = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
    sums: Floats = totals.take(centres + radius + 1, mode="clip") - totals.take(centres - radius, mode="clip")
    return sums.astype(np.float32)


def matched_ranks(bases: Bases, sites: Places, background: Places) -> Floats:
    """The share of like places that score below each site. Ties count half."""
    classes = int(np.clip(np.sqrt(len(background.score) / SMALLEST_CLASS), 1, MOST_CLASSES))
    ranks, usual = np.empty(len(sites.score), np.float32), np.empty(len(background.score), np.float32)
    for own, others in _classes(sites.depth, background.depth, classes):
        for inner, alike in _classes(sites.level[own], background.level[others], classes):
            known = background.score[others[alike]]
            ranks[own[inner]], usual[others[alike]] = (
                _ranks(sites.score[own[inner]], known),
                _ranks(known, known),
            )
    # No model of Tn5's preference is perfect, and what it leaves would pass for footprints of poly-A or CGG.
    some = slice(None, None, 1 + len(usual) // FITTED_PLACES)
    effects = np.linalg.lstsq(_composition(bases, background.centre[some]), usual[some], rcond=1e-5)[0]
    for values, centres in ((ranks, sites.centre), (usual, background.centre)):
        for first in range(0, len(values), FITTED_PLACES):
            batch = slice(first, first + FITTED_PLACES)
            values[batch] -= _composition(bases, centres[batch]) @ effects
    return _ranks(ranks.round(4), usual.round(4))  # rounded, so that ties stay ties


def _composition(bases: Bases, centres: Ints) -> Floats:
    """[place, feature]: the counts of each dinucleotide, on either strand, within each of two radii."""
    distances = np.arange(-max(SEQUENCE_RADII), max(SEQUENCE_RADII) + 1)
    window = bases.take(centres[:, None] + distances, mode="clip")
    forward, reverse = (
        5 * window[:, :-1] + window[:, 1:],
        COMPLEMENT[window[:, :-1]] + 5 * COMPLEMENT[window[:, 1:]],
    )
    outer = np.abs(distances[:-1] + 0.5) > min(SEQUENCE_RADII)
    cells = 50 * np.arange(len(centres))[:, None] + 25 * outer + np.minimum(forward, reverse)
    return np.bincount(cells.ravel(), minlength=50 * len(centres)).reshape(-1, 50).astype(np.float32)


def _ranks(values: Floats, among: Floats) -> Floats:
    """The share of `among` that is below each value. Ties count half."""
    levels, counts = np.unique(among, return_counts=True)
    below, ranks = np.r_[0, np.cumsum(counts)], np.empty(len(values), np.float32)
    for first in range(0, len(values), FITTED_PLACES):
        batch = values[first : first + FITTED_PLACES]
        at = np.searchsorted(levels, batch)
        tied = levels.take(at, mode="clip") == batch
        ranks[first : first + FITTED_PLACES] = (below[at] + below[at + tied]) / (2 * len(among))
    return ranks


def _classes(values: Floats, background: Floats, count: int) -> list[tuple[Ints, Ints]]:
    """The rows of each array that fall in each quantile of the background. None is without background."""
    edges = np.unique(np.quantile(background, np.arange(count) / count, method="lower"))[1:]
    own, others = np.searchsorted(edges, values, "right"), np.searchsorted(edges, background, "right")
    return [(np.flatnonzero(own == i), np.flatnonzero(others == i)) for i in range(len(edges) + 1)]


def call_sites(ranks: Floats, deep: Mask) -> Ints:
    """For each site, the number of its call in `Call`."""
    return np.where(deep, ranks < PROTECTED_SITE, 2).astype(np.uint8)


def judge_motifs(samples: Sequence[Evidence]) -> list[Protection]:
    """A one-sided test of each motif's mean rank against 0.5."""
    excess, error = np.array([_mean_excess(sample) for sample in samples]).reshape(-1, 2).T
    p = np.array([max(math.erfc(z / math.sqrt(2)) / 2, 1e-300) for z in excess / error])
    p[np.isinf(error)] = 1
    q = q_values(p)
    # As near to 0.5 as the data allow, so that a motif with a few lucky sites does not lead the list.
    protection = 0.5 + excess - np.clip(excess, -2 * error, 2 * error)
    verdicts = []
    for row, sample in enumerate(samples):
        enough = sample.deep.sum() >= max(FEWEST_SITES, LEAST_DEEP_SHARE * len(sample.deep))
        call = Call.NO_FOOTPRINT if enough else Call.TOO_SHALLOW
        if protection[row] >= PROTECTED_MOTIF and q[row] <= FALSE_DISCOVERY_RATE:
            call = Call.PROTECTED
        verdicts.append(Protection(float(protection[row]), float(p[row]), float(q[row]), call))
    return verdicts


def match_weights(p: Floats, weakest: float) -> Floats:
    """Weak matches are mostly chance, so a site gains weight with the logarithm of its p-value."""
    weights: Floats = 1 + np.log(np.maximum(weakest / p, 1))
    return weights


def _mean_excess(sample: Evidence) -> tuple[float, float]:
    """The mean rank less 0.5 and its standard error, with neighbouring sites as one observation."""
    if not len(sample.p):
        return 0, math.inf
    weights = match_weights(sample.p, sample.p.max())
    firsts = np.flatnonzero(np.diff(sample.centre // NEIGHBOURHOOD, prepend=-1))
    excess = np.add.reduceat(weights * (sample.rank - 0.5), firsts) / weights.sum()
    return float(excess.sum()), float(np.linalg.norm(excess)) or math.inf


class Profile:
    """A track around sites, in the motif's direction: its mean, or that of cuts against their expectation."""

    def __init__(self) -> None:
        self.observed, self.expected = np.zeros((2, 2 * PROFILE_RADIUS + 1))

    def add(
        self,
        values: Floats,
        centres: Ints,
        reverse: Mask,
        bias: Floats | None = None,
        worth: Floats | float = 1,
    ) -> None:
        """With Tn5's `bias` the values are cuts. Deep sites then weigh the same, so no pile takes over."""
        windows = self._windows(values, centres, reverse)
        if bias is None:
            self.observed += windows.sum(axis=0)
            self.expected += len(centres)
            return
        cuts, rates = windows.sum(axis=1), self._windows(bias, centres, reverse)
        weights = worth / (cuts + len(self.observed))
        self.observed += weights @ windows
        self.expected += (weights * cuts / np.maximum(rates.sum(axis=1), 1e-9)) @ rates

    def mean(self) -> Floats:
        return self.observed / np.where(self.expected > 0, self.expected, np.inf)

    def _windows(self, values: Floats, centres: Ints, reverse: Mask) -> Floats:
        windows = np.lib.stride_tricks.sliding_window_view(values, len(self.observed))[
            centres - PROFILE_RADIUS
        ]
        windows[reverse] = windows[reverse, ::-1]
        return windows
