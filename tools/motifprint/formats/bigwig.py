"""Reading bigWig tracks (Kent et al. 2010, supplementary tables).

pyBigWig searches all contigs for the name in every call, which is quadratic in a genome of scaffolds, and
it cannot say where a track has values but by giving every base of the genome.
"""

import logging
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifprint.core.arrays import Floats, Ints, spans
from motifprint.core.intervals import Intervals, along_genome
from motifprint.errors import InputError
from motifprint.formats.files import damaged, require_file, starts_with
from motifprint.formats.genome import Genome

log = logging.getLogger(__name__)

Records = NDArray[Any]

MAGIC, CONTIG_TREE, BLOCK_TREE = b"\x26\xfc\x8f\x88", 0x78CA8C91, 0x2468ACE0
HEADER, CONTIGS_HEADER, INDEX_HEADER = map(struct.Struct, ("<4sHHQQQHHQQIQ", "<4I2Q", "<IIQ4IQII"))
NODE, SECTION = struct.Struct("<?xH"), struct.Struct("<5IBxH")
BOUNDS = np.dtype([(name, "<u4") for name in ("contig", "start", "last_contig", "end")])
LEAF = np.dtype([("key", BOUNDS), ("offset", "<u8"), ("size", "<u8")])
BEDGRAPH, VARIABLE_STEP, FIXED_STEP = 1, 2, 3  # the kinds of section
ITEMS = {
    BEDGRAPH: np.dtype([("start", "<u4"), ("end", "<u4"), ("value", "<f4")]),
    VARIABLE_STEP: np.dtype([("start", "<u4"), ("value", "<f4")]),
    FIXED_STEP: np.dtype([("value", "<f4")]),
}
LARGEST_SECTION = SECTION.size + 0xFFFF * ITEMS[BEDGRAPH].itemsize
SMALL_GAP = 50  # bp without a value that do not end a peak: TOBIAS leaves zeros out of its track


def is_bigwig(path: Path) -> bool:
    return starts_with(path, MAGIC)


def contig_leaf(name: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype([("key", name), ("number", "<u4"), ("length", "<u4")])


class Section(NamedTuple):
    """Values on one contig, each from a start to an end, in order."""

    starts: Ints
    ends: Ints
    values: Floats
    by_base: bool  # whether they are of consecutive single bases

    def fill(self, values: Floats, origin: int) -> None:
        """Write into the values of the bases from `origin` on."""
        first, last = self.ends.searchsorted(origin, "right"), self.starts.searchsorted(origin + len(values))
        if first < last and self.by_base:
            values[self.starts[first] - origin : self.ends[last - 1] - origin] = self.values[first:last]
        elif first < last:
            starts = np.maximum(self.starts[first:last] - origin, 0)
            lengths = np.minimum(self.ends[first:last] - origin, len(values)) - starts
            values[spans(starts, lengths)] = np.repeat(self.values[first:last], lengths)


class Track:
    def __init__(self, path: Path, file: BinaryIO, genome: Genome) -> None:
        self.path, self.file, self.lengths, self.size = path, file, genome.lengths, path.stat().st_size
        _, _, _, contigs_at, _, index_at, *_, self.compressed, _ = self._unpack(HEADER, 0)
        numbers = self._contigs(contigs_at, genome)
        blocks = np.empty(0, LEAF)
        if index_at:  # which pyBigWig leaves out of an empty track
            magic, _, count, *_ = self._unpack(INDEX_HEADER, index_at)
            blocks = self._leaves(index_at + INDEX_HEADER.size, LEAF)
            if magic != BLOCK_TREE or count != len(blocks):
                raise damaged(path)
        if not numbers.keys() >= set(blocks["key"]["contig"].tolist()):
            raise damaged(path)
        contig = np.array([numbers[number] for number in blocks["key"]["contig"].tolist()], int)
        if foreign := len(set(blocks["key"]["contig"][contig < 0].tolist())):
            log.warning("%s: skipped the values on %d contigs that are not in the genome.", path, foreign)
        order = np.lexsort((blocks["key"]["start"], contig))[np.sum(contig < 0) :]
        self.blocks, self.contig = blocks[order], contig[order]
        self.starts = along_genome(self.contig, self.blocks["key"]["start"])
        self.reach = np.maximum.accumulate(along_genome(self.contig, self.blocks["key"]["end"]))

    def values(self, intervals: Intervals) -> Floats:
        """At each base of the intervals, end to end. A gap is NaN, and so is what lies beyond a contig."""
        lengths = intervals.end - intervals.start
        values = np.full(lengths.sum(), np.nan, np.float32)
        first = np.searchsorted(self.reach, intervals.along_genome(intervals.start), "right")
        last = np.searchsorted(self.starts, intervals.along_genome(intervals.end))
        rows = np.c_[np.cumsum(lengths) - lengths, lengths, intervals.start, first, last]
        held: dict[int, Section] = {}  # one block can reach over many intervals
        for at, length, origin, *blocks in rows.tolist():
            for block in range(*blocks):
                if block not in held:
                    held = {block: self._section(block)}
                held[block].fill(values[at : at + length], origin)
        return values

    def covered(self, *, by_zeros: bool) -> Intervals:
        """The stretches that have values, over small gaps. For a footprint track those are its peaks."""
        found: list[tuple[int, int, int]] = []
        for block, contig in enumerate(self.contig.tolist()):
            starts, ends, values, by_base = self._section(block)
            kept = ~np.isnan(values) if by_zeros else np.abs(values) > 0
            if by_base and 0 < np.count_nonzero(kept) == len(kept):
                found.append((contig, starts[0], ends[-1]))
            elif len(starts := starts[kept]):
                ends = ends[kept]
                (gaps,) = (starts[1:] - ends[:-1] > SMALL_GAP).nonzero()
                edges = [starts[0], *starts[gaps + 1].tolist()], [*ends[gaps].tolist(), ends[-1]]
                found += [(contig, start, end) for start, end in zip(*edges, strict=True)]
        contigs, starts, ends = np.array(found, int).reshape(-1, 3).T
        ends = np.minimum(ends, self.lengths[contigs])
        return Intervals.plain(contigs, starts, ends)[starts < ends].merged(SMALL_GAP)

    def _section(self, block: int) -> Section:
        bounds, offset, size = self.blocks[block].item()
        data = self._read(offset, size)
        try:
            if self.compressed:
                stream = zlib.decompressobj()
                data = stream.decompress(data, LARGEST_SECTION + 1)
                if not stream.eof:  # where the checksum is
                    raise damaged(self.path)
            contig, start, end, step, span, kind, count = SECTION.unpack_from(data)
            items = np.frombuffer(data, ITEMS[kind], count, SECTION.size)
        except (zlib.error, struct.error, KeyError, ValueError):
            raise damaged(self.path) from None
        starts = start + step * np.arange(count) if kind == FIXED_STEP else items["start"].astype(int)
        ends = items["end"].astype(int) if kind == BEDGRAPH else starts + span
        if bounds != (contig, start, contig, end) or (kind != FIXED_STEP and not _in_order(starts, ends)):
            raise damaged(self.path)
        values = np.where(np.isinf(items["value"]), np.nan, items["value"])  # as a ratio to 0 gives
        return Section(starts, ends, values, kind == FIXED_STEP and step == span == 1)

    def _contigs(self, offset: int, genome: Genome) -> dict[int, int]:
        """The genome's number, or -1, for each of the file's."""
        magic, _, width, *_ = self._unpack(CONTIGS_HEADER, offset)
        if magic != CONTIG_TREE or not 0 < width <= 0xFFFF:
            raise damaged(self.path)
        leaves = self._leaves(offset + CONTIGS_HEADER.size, contig_leaf(np.dtype(f"S{width}")))
        names = [name.decode(errors="replace") for name in leaves["key"].tolist()]
        if not len(set(names)) == len(set(leaves["number"].tolist())) == len(leaves):
            raise damaged(self.path)
        matched = genome.match_header(self.path, dict(zip(names, leaves["length"].tolist(), strict=True)))
        return dict(zip(leaves["number"].tolist(), (matched.get(name, -1) for name in names), strict=True))

    def _leaves(self, root: int, leaf: np.dtype[Any]) -> Records:
        branch = np.dtype([("key", leaf["key"]), ("offset", "<u8")])
        leaves, waiting, unread = [np.empty(0, leaf)], [root], self.size
        while waiting:
            is_leaf, count = self._unpack(NODE, offset := waiting.pop())
            kind = leaf if is_leaf else branch
            if (unread := unread - NODE.size - count * kind.itemsize) < 0:  # the tree has a loop
                raise damaged(self.path)
            items = np.frombuffer(self._read(offset + NODE.size, count * kind.itemsize), kind)
            if is_leaf:
                leaves.append(items)
            else:
                waiting += items["offset"].tolist()
        return np.concatenate(leaves)

    def _unpack(self, layout: struct.Struct, offset: int) -> tuple[Any, ...]:
        return layout.unpack(self._read(offset, layout.size))

    def _read(self, offset: int, size: int) -> bytes:
        if offset + size > self.size:
            raise damaged(self.path)
        self.file.seek(offset)
        return self.file.read(size)


@contextmanager
def open_track(path: Path, genome: Genome) -> Iterator[Track]:
    require_file(path)
    if not is_bigwig(path):
        raise InputError(f"{path} is not a bigWig file. Give a score track.")
    with path.open("rb") as file:
        yield Track(path, file, genome)


def _in_order(starts: Ints, ends: Ints) -> bool:
    return bool(np.all(starts <= ends) and np.all(np.diff([starts, ends]) >= 0))
