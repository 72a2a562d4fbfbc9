"""Writing bigWig tracks (Kent et al. 2010, supplementary tables).

pyBigWig compresses on one thread, and reads the whole track again to make its zoom levels. That would be
a third of call-footprints' work, and none of it shared. Here any process can `encode` a part.
"""

import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from motifprint.core.arrays import Floats, spans
from motifprint.core.intervals import Intervals, along_genome
from motifprint.errors import InputError
from motifprint.formats.bigwig import (
    BLOCK_TREE,
    CONTIG_TREE,
    CONTIGS_HEADER,
    FIXED_STEP,
    HEADER,
    INDEX_HEADER,
    LEAF,
    MAGIC,
    NODE,
    SECTION,
    Records,
    contig_leaf,
)
from motifprint.formats.genome import Genome

ZOOMS = [256 * 4**level for level in range(7)]  # bp that one summary covers
BLOCK = 8192  # bytes of values or summaries that are compressed together
FANOUT = 256  # items in a node of a tree
ZOOM_HEADER, TOTALS = struct.Struct("<IIQQ"), struct.Struct("<Q4d")
SUMMARY = np.dtype(
    [(name, "<u4") for name in ("contig", "start", "end", "bases")]
    + [(name, "<f4") for name in ("low", "high", "sum", "squares")]
)


Block = tuple[tuple[int, int, int, int], bytes]  # its bounds, and its compressed values or summaries


class Encoded(NamedTuple):
    blocks: list[Block]
    summaries: Records  # of the finest zoom level


def encode(regions: Intervals, values: Floats) -> Encoded:
    """`values` are those of all the regions' bases, end to end."""
    values, (pieces, _) = values.astype("<f4"), regions.pieces(BLOCK // 4)
    counts, blocks = pieces.end - pieces.start, []
    for contig, start, end, last in np.c_[
        pieces.contig, pieces.start, pieces.end, np.cumsum(counts)
    ].tolist():
        header = SECTION.pack(contig, start, end, 1, 1, FIXED_STEP, end - start)
        section = header + values[last - (end - start) : last].tobytes()
        blocks.append(((contig, start, contig, end), zlib.compress(section, 1)))
    starts = spans(pieces.start, counts)
    places = (np.repeat(pieces.contig, counts), starts, starts + 1, np.ones_like(starts))
    columns = (*places, values, values, values, values**2)
    return Encoded(blocks, _summarise(dict(zip(SUMMARY.names or (), columns, strict=True)), ZOOMS[0]))


class TrackWriter:
    """Takes the parts of a track in the genome's order."""

    def __init__(self, file: BinaryIO, genome: Genome) -> None:
        self.file, self.leaves, self.summaries = file, [np.empty(0, LEAF)], [np.empty(0, SUMMARY)]
        self.totals_at = HEADER.size + len(ZOOMS) * ZOOM_HEADER.size
        self.contigs_at = file.seek(self.totals_at + TOTALS.size)
        _write_contigs(file, genome)
        self.data_at = file.tell()
        file.write(bytes(8))

    def append(self, part: Encoded) -> None:
        self.leaves.append(_write_blocks(self.file, part.blocks))
        self.summaries.append(part.summaries)

    def finish(self) -> None:
        leaves, summaries = np.concatenate(self.leaves), np.concatenate(self.summaries)
        low, high = (summaries["low"].min(), summaries["high"].max()) if len(summaries) else (0, 0)
        sums = (summaries[name].sum(dtype=float) for name in ("sum", "squares"))
        totals = TOTALS.pack(summaries["bases"].sum(), low, high, *sums)
        index_at, zooms = _write_index(self.file, leaves), b""
        for zoom in ZOOMS:
            summaries, start = _summarise(summaries, zoom), self.file.tell()
            self.file.write(struct.pack("<I", len(summaries)))
            blocks = _write_blocks(self.file, _summary_blocks(summaries))
            zooms += ZOOM_HEADER.pack(zoom, 0, start, _write_index(self.file, blocks))
        self.file.write(MAGIC)
        self.file.seek(0)
        offsets = (self.contigs_at, self.data_at, index_at, 0, 0, 0, self.totals_at)
        self.file.write(HEADER.pack(MAGIC, 4, len(ZOOMS), *offsets, SECTION.size + BLOCK, 0) + zooms + totals)
        self.file.seek(self.data_at)
        self.file.write(struct.pack("<Q", len(leaves)))


@contextmanager
def create_track(path: Path, genome: Genome) -> Iterator[TrackWriter]:
    """Write a track with the zoom levels that genome browsers need. What is not added is a gap."""
    with path.open("wb") as file:
        if not file.seekable():
            raise InputError(f"{path} is a pipe or a terminal, but a bigWig track needs a file. Name one.")
        writer = TrackWriter(file, genome)
        yield writer
        writer.finish()


def _summarise(rows: Records | dict[str, Any], zoom: int) -> Records:
    """Join the summaries that start in one bin of `zoom` bp."""
    firsts = np.flatnonzero(np.diff(along_genome(rows["contig"], rows["start"] // zoom), prepend=-1))
    joined = np.empty(len(firsts), SUMMARY)
    joined["contig"], joined["start"] = rows["contig"][firsts], rows["start"][firsts]
    for name in ("end", "bases", "low", "high", "sum", "squares"):
        join = {"end": np.maximum, "low": np.minimum, "high": np.maximum}.get(name, np.add)
        joined[name] = join.reduceat(rows[name], firsts)
    return joined


def _summary_blocks(summaries: Records) -> Iterator[Block]:
    """Unlike a block of values, one of summaries may span contigs."""
    size = BLOCK // SUMMARY.itemsize
    for rows in (summaries[first : first + size] for first in range(0, len(summaries), size)):
        bounds = rows["contig"][0], rows["start"][0], rows["contig"][-1], rows["end"][-1]
        yield bounds, zlib.compress(rows.tobytes(), 1)


def _write_blocks(file: BinaryIO, blocks: Iterable[Block]) -> Records:
    leaves, offset = [], file.tell()
    for bounds, data in blocks:
        leaves.append((bounds, offset, len(data)))
        offset += file.write(data)
    return np.array(leaves, LEAF)


def _write_contigs(file: BinaryIO, genome: Genome) -> None:
    names = np.array([name.encode() for name in genome.names])
    leaves = np.empty(len(names), contig_leaf(names.dtype))
    leaves["key"], leaves["number"], leaves["length"] = names, np.arange(len(names)), genome.lengths
    file.write(CONTIGS_HEADER.pack(CONTIG_TREE, min(FANOUT, len(names)), names.itemsize, 8, len(names), 0))
    _write_tree(file, leaves[np.argsort(names)], lambda keys: keys[0])


def _write_index(file: BinaryIO, leaves: Records) -> int:
    def bounds(keys: Records) -> tuple[int, ...]:
        return (*keys[0].item()[:2], *keys[-1].item()[2:]) if len(keys) else (0, 0, 0, 0)

    start = file.tell()
    file.write(INDEX_HEADER.pack(BLOCK_TREE, FANOUT, len(leaves), *bounds(leaves["key"]), start, 1, 0))
    _write_tree(file, leaves, bounds)
    return start


def _write_tree(file: BinaryIO, leaves: Records, key_of: Callable[[Records], Any]) -> None:
    """Level by level from the root. `key_of` gives a node's key from those of its items."""

    def nodes(items: Records) -> list[Records]:
        return np.split(items, range(FANOUT, len(items), FANOUT))

    levels = [leaves]
    while len(levels[0]) > FANOUT:
        branches = [(key_of(node["key"]), 0) for node in nodes(levels[0])]
        levels.insert(0, np.array(branches, [("key", leaves.dtype["key"]), ("offset", "<u8")]))
    for items, below in zip(levels, [*levels[1:], None], strict=True):
        if below is not None:
            after = file.tell() + NODE.size * len(nodes(items)) + items.nbytes
            items["offset"] = after + np.arange(len(items)) * (NODE.size + FANOUT * below.itemsize)
        for node in nodes(items):
            file.write(NODE.pack(below is None, len(node)) + node.tobytes())
