"""Names for the kinds of array that the package passes around, and the handling of ragged ones."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Bases = NDArray[np.uint8]  # A, C, G, T and N as 0 to 4
Mask = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Columns:
    """A table whose fields are arrays of one length. Indexing it takes rows."""

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, c.name) for part in parts]) for c in fields(cls)))

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, rows: Ints | Mask | slice) -> Self:
        return type(self)(*(getattr(self, column.name)[rows] for column in fields(self)))


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges from each start, of each length, end to end."""
    positions: Ints = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return positions


def runs(mask: Mask) -> tuple[Ints, Ints]:
    """The starts and the ends of the stretches in which `mask` is true."""
    inner = np.flatnonzero(mask[1:] != mask[:-1]) + 1
    edges = np.concatenate([np.flatnonzero(mask[:1]), inner, np.flatnonzero(mask[-1:]) + len(mask)])
    return edges[::2], edges[1::2]


def groups(keys: Ints) -> list[slice]:
    """The stretches of equal keys."""
    firsts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1)).tolist()
    return [slice(first, end) for first, end in pairwise([*firsts, len(keys)])]


class MovingSums:
    """Sums along the last axis over windows that reach at most `reach` from each position."""

    def __init__(self, values: Floats | Mask, reach: int) -> None:
        self.size, self.reach = values.shape[-1], reach
        self.totals = np.zeros((*values.shape[:-1], self.size + 2 * reach + 1))
        np.cumsum(values, axis=-1, dtype=np.float64, out=self.totals[..., reach + 1 : reach + 1 + self.size])
        self.totals[..., reach + 1 + self.size :] = self.totals[..., reach + self.size, None]

    def over(self, first: int, last: int) -> Floats:
        """For each position, the sum from `first` to `last` positions after it, both included."""
        low, high = self.reach + first, self.reach + last + 1
        return (self.totals[..., high : high + self.size] - self.totals[..., low : low + self.size]).astype(
            "f"
        )

    def before(self, positions: Ints) -> Floats:
        """The sums of all that comes before each of `positions`."""
        return self.totals.take(positions + self.reach, axis=-1)


def moving_mean(values: Floats | Mask, radius: int) -> Floats:
    return MovingSums(values, radius).over(-radius, radius) / (2 * radius + 1)


def shares(counts: Floats) -> Floats:
    """Divided by their sum along the last axis."""
    result: Floats = counts / counts.sum(axis=-1, keepdims=True)
    return result


def keep_freed_memory() -> None:
    """Once it has freed a block this large, glibc keeps the memory of one batch for the next."""
    np.empty(31 << 20, np.uint8)
