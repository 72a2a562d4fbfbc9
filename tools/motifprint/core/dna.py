"""DNA as arrays of base codes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from motifprint.core.arrays import Bases, Ints, Mask

LETTERS = "ACGTN"
N = 4  # any unknown base
COMPLEMENT = np.array([3, 2, 1, 0, N], np.uint8)
PART_ROWS = 100_000  # copied at a time, since a view of a row takes more memory than the row

_CODES = bytes(
    "ACGT".index(c) if c in "ACGT" else N for c in (chr(i).upper().replace("U", "T") for i in range(256))
)
_TEXT = np.frombuffer(LETTERS.encode(), np.uint8)


def encode(text: str) -> Bases:
    """Letters as codes. Case is ignored, U is T, and any other letter is N."""
    return np.frombuffer(bytearray(text.encode().translate(_CODES)), np.uint8)


def decode(bases: Bases) -> str:
    return _TEXT[bases].tobytes().decode()


def reverse_complement(bases: Bases) -> Bases:
    """The other strand, along the last axis."""
    return COMPLEMENT[bases[..., ::-1]]


def is_strong(bases: Bases) -> Mask:
    """Whether each base is G or C."""
    strong: Mask = (bases == 1) | (bases == 2)
    return strong


@dataclass(frozen=True)
class Sequences:
    """Sequences of any lengths in one array.

    An N follows each, so code that skips unknown bases can run over `bases` with no thought of the ends.
    """

    bases: Bases
    bounds: Ints  # where each sequence starts in `bases`, and last the length of `bases`

    @classmethod
    def from_text(cls, texts: Iterable[str]) -> "Sequences":
        texts = list(texts)
        return cls(encode("N".join([*texts, ""])), np.cumsum([0, *(len(text) + 1 for text in texts)]))

    @classmethod
    def from_arrays(cls, arrays: Iterable[Bases]) -> "Sequences":
        pieces = [array.tobytes() for array in arrays]
        bases = np.frombuffer(bytearray([N]).join([*pieces, b""]), np.uint8)
        return cls(bases, np.cumsum([0, *(len(piece) + 1 for piece in pieces)]))

    @classmethod
    def join(cls, parts: Iterable["Sequences"]) -> "Sequences":
        parts = list(parts)
        sizes = np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])
        return cls(np.concatenate([part.bases for part in parts]), np.cumsum(sizes))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, row: int) -> Bases:
        return self.bases[self.bounds[row] : self.bounds[row + 1] - 1]

    def __iter__(self) -> Iterator[Bases]:
        return (self.bases[start : end - 1] for start, end in pairwise(self.bounds.tolist()))

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.bounds) - 1

    def take(self, rows: Ints) -> "Sequences":
        starts, ends = self.bounds[rows], self.bounds[rows + 1]
        view, joined = memoryview(self.bases.data), bytearray()
        for part in (slice(first, first + PART_ROWS) for first in range(0, len(rows), PART_ROWS)):
            places = zip(starts[part].tolist(), ends[part].tolist(), strict=True)
            joined += b"".join([view[start:end] for start, end in places])
        return Sequences(np.frombuffer(joined, np.uint8), np.concatenate([[0], np.cumsum(ends - starts)]))

    def masked(self, unknown: Mask) -> "Sequences":
        """With N wherever `unknown`, which runs along `bases`, is true."""
        return Sequences(np.where(unknown, np.uint8(N), self.bases), self.bounds)

    def padded(self, rows: Ints) -> Bases:
        """Those sequences as the rows of a matrix, the shorter ones filled up with N."""
        lengths = self.lengths[rows, None]
        return self.bases[self.bounds[rows, None] + np.minimum(np.arange(lengths.max()), lengths)]

    def locate(self, positions: Ints) -> tuple[Ints, Ints]:
        """For positions in `bases`, the sequence that each lies in and its place there."""
        rows = np.searchsorted(self.bounds, positions, side="right") - 1
        return rows, positions - self.bounds[rows]

    def fingerprints(self) -> NDArray[np.int64]:
        """A hash of each sequence, the same for both of its strands."""
        strands = (min(bases.tobytes(), reverse_complement(bases).tobytes()) for bases in self)
        digests = (int.from_bytes(blake2b(s, digest_size=8).digest(), signed=True) for s in strands)
        return np.fromiter(digests, np.int64, len(self))
