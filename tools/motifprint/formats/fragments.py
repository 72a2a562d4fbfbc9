"""Fragment files: a contig, a start and an end on each row. Further columns, such as 10x's, are ignored."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count, dropwhile
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Ints
from motifprint.core.intervals import CONTIG_ROOM
from motifprint.core.parallel import Workers
from motifprint.core.read_ends import ReadEnds, ReadFilter
from motifprint.errors import InputError
from motifprint.formats.bed_rows import Layout, bed_rows, open_bed
from motifprint.formats.genome import Genome
from motifprint.formats.text import Block, read_blocks

SLACK = 9  # bp by which the start may be past the end: a Tn5 shift does that to the shortest fragments
MATES = re.compile(r"(\S+)\t\d+\t\d+\t\1\t\d+\t\d+\t")  # a row of `bedtools bamtobed -bedpe`

Columns = tuple[list[str], Ints]  # the contigs' names, and rows of a number among them, a start and an end


def read_fragments(path: Path, genome: Genome, workers: Workers) -> Iterator[ReadEnds]:
    """Each row counts as two reads. The file need not be sorted."""
    keep, seen = ReadFilter(genome.lengths, genome.is_organelle), dict[str, None]()
    layout, blocks = open_bed(path, read_blocks(path))
    for names, rows in workers.map(partial(_parse, path, layout), blocks):
        name, start, end = rows.T
        seen |= dict.fromkeys(names)
        contig = np.array([genome.number(name) for name in names], int)[name]
        reverse = np.repeat([False, True], len(start))
        yield keep.apply(np.tile(contig, 2), np.r_[start, end - 1], reverse, np.tile(end - start, 2), {})
    if not seen:
        raise InputError(f"{path} holds no fragment. Check the step that made it.")
    genome.match_contigs(path, seen)


def _parse(path: Path, layout: Layout, block: Block) -> Columns:
    if block.text.startswith(("@HD\t", "@SQ\t")):
        raise InputError(f"{path} is SAM, but in a pipe or with a byte order mark. Give the aligner's file.")
    if MATES.match(block.text):
        raise InputError(
            f"{path} has two reads on each row (BEDPE). Give its columns 1, 2 and 6, or the BAM."
        )
    if clean := _parse_clean(block.text, layout):
        return clean
    # The BED reader is several times slower, but knows headers, and can say what is wrong where.
    names: dict[str, int] = {}
    found = bed_rows(path, block, layout, SLACK)
    rows = [(names.setdefault(cells[0], len(names)), start, end) for _, cells, start, end in found]
    return list(names), np.array(rows, np.int64).reshape(-1, 3)


def _parse_clean(text: str, layout: Layout) -> Columns | None:
    """None unless all rows are intervals, with as many columns as each other and no quotes."""
    names: dict[str, int] = defaultdict(count().__next__)
    lines = list(dropwhile(lambda line: line.startswith("#"), text.split("\n")))
    last = next((line for line in reversed(lines) if line), "")
    used = range(layout.first, layout.first + 3)
    if '"' in text or (width := len(last.split())) < used.stop:
        return None
    # Naming the unused columns too makes numpy check that every row has them.
    columns = [(str(column), "i8" if column in used else "S1") for column in range(width)]
    try:
        with warnings.catch_warnings(action="error"):  # of a block with no row, or of a fraction
            table = np.loadtxt(
                lines, columns, converters={layout.first: names.__getitem__}, comments=None, ndmin=1
            )
    except (ValueError, Warning):
        return None
    rows = np.array([table[str(column)] for column in used]).T
    in_range = np.all((rows >= 0) & (rows < CONTIG_ROOM)) and np.all(rows[:, 1] <= rows[:, 2] + SLACK)
    has_comments = "#" in text and any(line.lstrip().startswith("#") for line in lines)
    return (list(names), rows) if in_range and not has_comments else None
