"""Measuring sites on a sample's footprint track, a batch of regions at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, Mask, groups
from motifprint.core.cuts import MARGIN, Cuts
from motifprint.core.dna import N
from motifprint.core.intervals import Intervals
from motifprint.core.motif import Motif
from motifprint.core.protection import (
    DEPTH_RADIUS,
    SCORE_RADIUS,
    Evidence,
    Places,
    Profile,
    Protection,
    call_sites,
    judge_motifs,
    matched_ranks,
    window_sums,
)
from motifprint.core.regions import Regions
from motifprint.core.scanning import Sites
from motifprint.core.tn5_bias import learn_bias
from motifprint.errors import InputError
from motifprint.formats.bigwig import Track
from motifprint.formats.genome import Genome
from motifprint.settings.scan_motifs import ScanSettings

BATCH = 1 << 21  # bp
BACKGROUND_PLACES = 500_000


@dataclass(frozen=True)
class Tracks:
    genome: Genome
    scores: Track
    cuts: Track | None

    def read(self, track: Track, places: Intervals) -> Floats:
        """The values over the places, end to end, each with MARGIN bp on both sides. A gap is 0."""
        values: Floats = np.nan_to_num(track.values(places.widened(MARGIN)), copy=False, posinf=0, neginf=0)
        if track is self.cuts and values.min() < 0:
            raise InputError(f"{track.path} has negative values. Give --cuts the count of cuts at each base.")
        return values


@dataclass(frozen=True)
class Measured:
    scores: Floats  # of every site, motif after motif
    calls: Ints
    motifs: list[Protection]
    protected_sites: list[int]
    profiles: list[Floats]  # of the cuts, or failing those of the scores
    deep_share: float  # of the regions' positions


def measure_sites(
    tracks: Tracks, regions: Regions, motifs: Sequence[Motif], sites: Sequence[Sites], settings: ScanSettings
) -> Measured:
    """Organelles have no chromatin and far more reads, so their sites are scored but count for no motif."""
    bases = regions.sequences.bases
    grid = np.arange(0, len(bases), 1 + len(bases) // BACKGROUND_PLACES)
    organelle = tracks.genome.is_organelle[regions.contig]
    grid = grid[(bases[grid] != N) & ~organelle[regions.sequences.locate(grid)[0]]]
    counted = [
        found.distinct(motif.width) & ~organelle[regions.sequences.locate(found.position)[0]]
        for motif, found in zip(motifs, sites, strict=True)
    ]
    centres = (found.position + motif.width // 2 for motif, found in zip(motifs, sites, strict=True))
    measured, profiles = _measure(tracks, regions, motifs, sites, counted, np.concatenate([*centres, grid]))
    bounds = np.cumsum([0, *map(len, sites)])
    places, background = measured[: bounds[-1]], measured[bounds[-1] :]
    if not background.depth.any():
        paths = " with ".join(str(track.path) for track in (tracks.scores, tracks.cuts) if track)
        raise InputError(
            f"{paths} has no signal in the regions, organelles apart. Are the files of one sample?"
        )

    ranks = matched_ranks(bases, places, background[background.depth > 0])
    least = settings.fewest_cuts if tracks.cuts else np.finfo(np.float32).tiny
    deep = places.depth >= least
    calls = call_sites(ranks, deep)
    samples, protected = [], []
    for found, wanted, (first, end) in zip(sites, counted, pairwise(bounds), strict=True):
        kept = np.flatnonzero(wanted & (places.depth[first:end] > 0))
        samples.append(
            Evidence(places.centre[first + kept], found.p[kept], ranks[first + kept], deep[first + kept])
        )
        protected.append(int(np.sum(calls[first + kept] == 0)))
    deep_share = float(np.mean(background.depth >= least))
    return Measured(places.score, calls, judge_motifs(samples), protected, profiles, deep_share)


def _measure(
    tracks: Tracks,
    regions: Regions,
    motifs: Sequence[Motif],
    sites: Sequence[Sites],
    counted: Sequence[Mask],
    centres: Ints,
) -> tuple[Places, list[Floats]]:
    """What the tracks show at the centres, and the profile of each motif's counted sites."""
    sequences, order = regions.sequences, np.argsort(centres, kind="stable")
    values = np.empty((3, len(centres)), np.float32)
    profiles = [Profile() for _ in motifs]
    bias = None
    everywhere = Intervals.plain(regions.contig, regions.start, regions.start + sequences.lengths)
    for rows in groups((sequences.bounds[:-1] + 2 * MARGIN * np.arange(len(sequences))) // BATCH):
        places = everywhere[rows]
        first, end = sequences.bounds[[rows.start, rows.stop]]
        scores = tracks.read(tracks.scores, places)
        cuts = tracks.read(tracks.cuts, places) if tracks.cuts else None
        # For each position of the batch, where it lies in what was read.
        shifts = MARGIN + (2 * MARGIN - 1) * np.arange(len(places))
        in_track = np.arange(end - first) + np.repeat(shifts, sequences.lengths[rows] + 1)

        own = order[slice(*np.searchsorted(centres, [first, end], sorter=order))]
        at = in_track[centres[own] - first]
        signal = window_sums(np.abs(scores), at, DEPTH_RADIUS)
        values[0, own] = window_sums(scores, at, SCORE_RADIUS) / (2 * SCORE_RADIUS + 1)
        values[1, own] = signal if cuts is None else window_sums(cuts, at, DEPTH_RADIUS) * (signal > 0)
        values[2, own] = window_sums(scores, at, DEPTH_RADIUS)
        profiled, rates = scores, None
        if cuts is not None:
            batch = _as_cuts(places, sequences.bases[first:end], in_track, cuts)
            if bias is None and cuts.any():  # one batch has cuts enough
                bias = learn_bias([batch])
            rates = bias.predict(batch.bases).sum(axis=0) if bias else np.zeros_like(cuts)
            profiled = cuts * (rates > 0)
        for profile, motif, found, kept in zip(profiles, motifs, sites, counted, strict=True):
            low, high = np.searchsorted(found.position, [first, end])
            shown = found[low + np.flatnonzero(kept[low:high])]
            middle = shown.centres(motif.width)
            profile.add(profiled, in_track[middle - first], shown.reverse, rates)
    return Places(centres, *values), [profile.mean() for profile in profiles]


def _as_cuts(places: Intervals, known: Bases, in_track: Ints, cuts: Floats) -> Cuts:
    """A track has no strands, so each gets half. The margins stay unknown: a track may have no cuts there."""
    bases = np.full(len(cuts), N, np.uint8)
    bases[in_track] = known
    return Cuts(places, bases, np.array([cuts, cuts]) / 2)
