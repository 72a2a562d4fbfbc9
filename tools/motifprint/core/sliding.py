"""Windows that slide along sequences longer than a model's own."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from motifprint.core.arrays import Floats, Ints, spans
from motifprint.core.dna import Sequences

PART_BASES = 2_000_000  # of windows that are cut at a time


@dataclass(frozen=True)
class Windows:
    """Those of each sequence in turn. A sequence that fits in a window is its own, only one."""

    starts: Ints  # within the sequence
    widths: Ints
    bounds: Ints  # where each sequence's windows begin, and last their number

    @classmethod
    def along(cls, lengths: Ints, width: int, step: int) -> "Windows":
        """The last window of a sequence ends with it, and no base is left out."""
        step, slack = min(step, width), np.maximum(lengths - width, 0)
        counts = -(-slack // step) + 1
        starts = np.minimum(spans(np.zeros_like(counts), counts) * step, np.repeat(slack, counts))
        return cls(starts, np.repeat(lengths - slack, counts), np.r_[0, np.cumsum(counts)])

    def cut(self, sequences: Sequences) -> Iterator[Sequences]:
        """The windows' bases, a part at a time."""
        if len(self.starts) == len(sequences):
            yield sequences
            return
        starts = np.repeat(sequences.bounds[:-1], np.diff(self.bounds)) + self.starts
        size = max(1, PART_BASES // int(self.widths.max()))
        for first in range(0, len(starts), size):
            part = zip(starts[first : first + size], self.widths[first : first + size], strict=True)
            yield Sequences.from_arrays(sequences.bases[start : start + width] for start, width in part)

    def best(self, scores: Floats) -> Floats:
        """For each sequence, the highest of its windows' scores."""
        return np.maximum.reduceat(scores, self.bounds[:-1])

    def nearest(self) -> Ints:
        """[start or end, window]: the bases of its sequence to which its centre is the nearest."""
        edges = np.array([self.starts, self.starts + self.widths])
        (joined,) = self.starts.nonzero()  # with the window before
        edges[0, joined] = edges[1, joined - 1] = (edges[1, joined - 1] + self.starts[joined]) // 2
        return edges
