"""Tn5 cuts base by base, over batches of regions that are small enough to work on as whole arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, Mask, groups, moving_mean, spans
from motifprint.core.intervals import Intervals

MARGIN = 128  # bp kept on each side of a region: more than any calculation at one of its bases reaches
LOCAL = 50  # bp on each side of a base, over which accessibility is taken to be even
BATCH = 100_000  # bp, about: arrays of this size stay in the processor's cache


def into_batches(regions: Intervals) -> list[Intervals]:
    """The stretches that `regions` cover, in the genome's order. Long ones are cut into pieces."""
    pieces, _ = regions.merged().pieces(BATCH)
    return [pieces[rows] for rows in groups(np.cumsum(pieces.end - pieces.start + 2 * MARGIN) // BATCH)]


def count_at(regions: Intervals, places: Ints, weights: Floats | None = None) -> Floats:
    """How often each base of the regions and their margins is among `places` along the genome."""
    wide, order = regions.widened(MARGIN), np.argsort(places, kind="stable")
    places = places[order]
    starts, lengths = wide.along_genome(wide.start), wide.end - wide.start
    first, last = np.searchsorted(places, [starts, starts + lengths])
    moves = np.repeat(np.cumsum(lengths) - lengths - starts, last - first)
    rows = spans(first, last - first)
    weights = None if weights is None else weights[order[rows]]
    return np.bincount(places[rows] + moves, weights, lengths.sum()).astype(np.float32)


@dataclass(frozen=True)
class Cuts:
    """A batch of regions, laid end to end with their margins."""

    regions: Intervals
    bases: Bases
    counts: Floats  # [strand, base]: of the fragments that lie to the right of the cut, and to the left

    @cached_property
    def firsts(self) -> Ints:
        """Where each region starts in the arrays."""
        lengths = self.regions.end - self.regions.start + 2 * MARGIN
        firsts: Ints = np.cumsum(lengths) - lengths + MARGIN
        return firsts

    @cached_property
    def inside(self) -> Mask:
        """The bases that are not of a margin."""
        lengths = self.regions.end - self.regions.start
        parts = np.c_[np.full(len(lengths), MARGIN), lengths, np.full(len(lengths), MARGIN)]
        return np.repeat(np.tile([False, True, False], len(lengths)), parts.ravel())

    def locate(self, indices: Ints) -> tuple[Ints, Ints]:
        """The contig and the position of bases inside the regions."""
        rows = np.searchsorted(self.firsts, indices, side="right") - 1
        return self.regions.contig[rows], self.regions.start[rows] + indices - self.firsts[rows]

    def indices(self, places: Ints) -> Ints:
        """Where places along the genome, inside the regions, are in the arrays."""
        starts = self.regions.along_genome(self.regions.start)
        rows = np.searchsorted(starts, places, side="right") - 1
        return self.firsts[rows] + places - starts[rows]

    def evened(self) -> Floats:
        """The counts inside the regions, scaled so that no pile and no deep peak outweighs the rest."""
        evened: Floats = self.counts * self.inside / (1 + moving_mean(self.counts.sum(axis=0), LOCAL))
        return evened
