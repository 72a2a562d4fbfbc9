"""From footprints and peaks to windows of one width."""

import numpy as np

from motifprint.core.arrays import Floats, Ints, spans
from motifprint.core.intervals import NO_SUMMIT, Intervals

FOOTPRINT_RADIUS = 10  # bp: how far a maximum of a score track must stand clear, and how far it reaches
NEARBY = 2000  # bp: in a very wide peak, how far a control may lie from the nearest window


def local_maxima(values: Floats) -> Ints:
    """Where a track is positive and highest within a footprint's radius. A flat top counts at its centre."""
    values = np.pad(np.nan_to_num(values), FOOTPRINT_RADIUS)
    steps = np.flatnonzero(values[1:] != values[:-1]) + 1
    starts, ends = steps[:-1], steps[1:]
    heights = values[starts]
    rises = (heights > 0) & (heights > values[starts - 1]) & (heights > values[ends])
    starts, ends, heights = starts[rises], ends[rises], heights[rises]
    around = np.arange(FOOTPRINT_RADIUS)
    left, right = values[starts[:, None] - 1 - around].max(1), values[ends[:, None] + around].max(1)
    centres: Ints = (starts + ends) // 2 - FOOTPRINT_RADIUS
    return centres.compress((heights > left) & (heights >= right))


def maxima_within(pieces: Intervals, wide: Intervals, values: Floats) -> Intervals:
    """The local maxima in `pieces`, as single bases. `values` are those of `wide` stretches around them."""
    at, ends = local_maxima(values), np.cumsum(wide.end - wide.start)
    rows = np.searchsorted(ends, at, "right")
    summit = np.add(at, (wide.end - ends)[rows])
    tops = Intervals(wide.contig[rows], summit, summit + 1, values[at].astype(float), summit)
    return tops[(pieces.start[rows] <= summit) & (summit < pieces.end[rows])]


def best_first(intervals: Intervals) -> Intervals:
    # Ties fall in an order that depends on place alone, yet favours no part of the genome.
    scatter = intervals.along_genome(intervals.centre).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return intervals[np.lexsort((scatter, -intervals.score))]


def tile(peaks: Intervals, width: int) -> Intervals:
    """Give each peak without a summit as many as it has room for windows, side by side around its middle."""
    counts = np.where(peaks.summit == NO_SUMMIT, np.maximum(1, (peaks.end - peaks.start) // width), 1)
    tiles = peaks[np.repeat(np.arange(len(peaks)), counts)]
    shifts = spans(np.zeros_like(counts), counts) * width - np.repeat((counts - 1) * width // 2, counts)
    return Intervals(tiles.contig, tiles.start, tiles.end, tiles.score, tiles.centre + shifts)


def centred_windows(intervals: Intervals, width: int) -> Intervals:
    start = intervals.centre - width // 2
    return Intervals(intervals.contig, start, start + width, intervals.score, intervals.centre)


def free_windows(peaks: Intervals, windows: Intervals, footprints: Intervals, width: int) -> Intervals:
    """As many windows as fit beside `windows`, in the same peaks, clear of them and of `footprints`."""
    peaks = peaks.merged()
    far = peaks.without(windows.widened(NEARBY))
    free = peaks[peaks.overlaps(windows)].without(Intervals.join([far, windows, footprints]))
    return centred_windows(tile(free[free.end - free.start >= width], width), width)


def without_overlaps(windows: Intervals, most: int) -> Intervals:
    """The first `most` of equally wide windows that overlap no earlier one that was kept."""
    width = int(np.max(windows.end - windows.start, initial=1))
    kept: list[int] = []
    start_by_bin: dict[int, int] = {}  # a bin as wide as a window holds at most one start
    for row, start in enumerate(windows.along_genome(windows.start).data):
        nearby = (start_by_bin.get(start // width + step) for step in (-1, 0, 1))
        if all(other is None or abs(other - start) >= width for other in nearby):
            start_by_bin[start // width] = start
            kept.append(row)
            if len(kept) == most:
                break
    return windows[np.array(kept, int)]
