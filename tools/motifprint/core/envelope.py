"""A track from scored intervals that may overlap: at each base, the highest score."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from motifprint.core.arrays import Floats, spans
from motifprint.core.intervals import Intervals

BATCH = 5000  # intervals that are spread out over their bases at a time


def envelope(parts: Iterable[Intervals]) -> Iterator[tuple[Intervals, Floats]]:
    """Stretches in the genome's order, and their values end to end. No part starts before the last did."""
    waiting: list[Intervals] = []
    for batch in _in_order(parts):
        rows = Intervals.join([*waiting, batch])
        # Later batches cannot change what lies before this one's last start.
        edge = np.where(rows.contig == batch.contig[-1], batch.start[-1], rows.end)
        if done := replace(rows, end=np.minimum(rows.end, edge))[rows.start < edge]:
            yield _highest(done)
        waiting = [replace(rows, start=np.maximum(rows.start, edge))[rows.end > edge]]
    yield from map(_highest, waiting)


def _in_order(parts: Iterable[Intervals]) -> Iterator[Intervals]:
    def batches(rows: Intervals) -> Iterator[Intervals]:
        return (rows[first : first + BATCH] for first in range(0, len(rows), BATCH))

    waiting: list[Intervals] = []
    for part in parts:
        rows = Intervals.join([*waiting, part]).sorted()
        settled = rows.along_genome(rows.start) < part.along_genome(part.start).min()
        yield from batches(rows[settled])
        waiting = [rows[~settled]]
    for rows in waiting:
        yield from batches(rows)


def _highest(rows: Intervals) -> tuple[Intervals, Floats]:
    stretches, lengths = rows.merged(), rows.end - rows.start
    sizes = stretches.end - stretches.start
    host = (
        np.searchsorted(stretches.along_genome(stretches.start), rows.along_genome(rows.start), "right") - 1
    )
    firsts = (np.cumsum(sizes) - sizes - stretches.start)[host] + rows.start
    values = np.full(sizes.sum(), -np.inf)
    np.maximum.at(values, spans(firsts, lengths), np.repeat(rows.score, lengths))
    return stretches, values
