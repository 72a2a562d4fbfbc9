"""Intervals on a genome, as columns."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from motifprint.core.arrays import Columns, Floats, Ints, Mask, spans

NO_SUMMIT = -1
SUMMIT_REACH = 100  # bp scanned on each side of a peak that is only a summit
CONTIG_ROOM = 1 << 40  # bp from the start of one contig to that of the next, along the genome


def along_genome(contigs: Ints, positions: Ints) -> Ints:
    """Positions on one line, on which contigs lie far apart."""
    return contigs.astype(np.int64) * CONTIG_ROOM + positions


def on_contigs(places: Ints) -> tuple[Ints, Ints]:
    """The inverse of `along_genome`, also for a place a little before its contig's start."""
    contigs = (places + CONTIG_ROOM // 2) // CONTIG_ROOM
    return contigs, places - contigs * CONTIG_ROOM


@dataclass(frozen=True)
class Intervals(Columns):
    """Zero-based and half-open, as in BED."""

    contig: Ints  # the contig's number in the genome
    start: Ints
    end: Ints
    score: Floats  # higher is better; 0 where there is none
    summit: Ints  # a position on the contig, or NO_SUMMIT

    @classmethod
    def plain(cls, contig: Ints, start: Ints, end: Ints) -> Self:
        return cls(contig, start, end, np.zeros(len(start)), np.full(len(start), NO_SUMMIT))

    @property
    def centre(self) -> Ints:
        return np.where(self.summit == NO_SUMMIT, (self.start + self.end) // 2, self.summit)

    def along_genome(self, positions: Ints) -> Ints:
        return along_genome(self.contig, positions)

    def sorted(self) -> Self:
        return self[np.lexsort((self.end, self.start, self.contig))]

    def merged(self, gap: int = 0) -> "Intervals":
        """The stretches that the intervals cover, in order. Those at most `gap` apart are joined."""
        rows = self.sorted()
        reach = np.r_[-CONTIG_ROOM, np.maximum.accumulate(rows.along_genome(rows.end))[:-1]]
        firsts = np.flatnonzero(rows.along_genome(rows.start) > reach + gap)
        return Intervals.plain(rows.contig[firsts], rows.start[firsts], np.maximum.reduceat(rows.end, firsts))

    def pieces(self, longest: int) -> tuple["Intervals", Ints]:
        """The intervals with the long ones cut up, and the row that each piece is of."""
        counts = -(-(self.end - self.start) // longest)
        rows = np.repeat(np.arange(len(self)), counts)
        start = self.start[rows] + longest * spans(np.zeros_like(counts), counts)
        return Intervals.plain(self.contig[rows], start, np.minimum(start + longest, self.end[rows])), rows

    def widened(self, margin: int | Ints) -> Self:
        return replace(self, start=self.start - margin, end=self.end + margin)

    def with_summits_widened(self, lengths: Ints) -> Self:
        """Intervals of 1 bp stand for peaks around them. `lengths` are those of the contigs."""
        wide = self.widened(SUMMIT_REACH * (self.end - self.start == 1))
        return replace(wide, start=wide.start.clip(0), end=wide.end.clip(0, lengths[wide.contig]))

    def without(self, others: "Intervals") -> "Intervals":
        """The stretches that the intervals cover and `others` do not, in order."""
        both = self.merged(), others.merged()
        edges = [np.sort(part.along_genome(np.array([part.start, part.end])), axis=None) for part in both]
        points = np.union1d(*edges)
        ours, theirs = (np.searchsorted(part, points, side="right") % 2 == 1 for part in edges)
        first = np.flatnonzero(ours & ~theirs)
        contig, start = on_contigs(points[first])
        return Intervals.plain(contig, start, start + points[first + 1] - points[first])

    def overlaps(self, others: "Intervals") -> Mask:
        """Whether each interval shares a base with any of `others`."""
        others = others.sorted()
        reach = np.r_[-CONTIG_ROOM, np.maximum.accumulate(others.along_genome(others.end))]
        begun = np.searchsorted(others.along_genome(others.start), self.along_genome(self.end))
        overlapping: Mask = reach[begun] > self.along_genome(self.start)
        return overlapping
