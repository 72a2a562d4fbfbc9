"""The footprints of call-footprints: BED6 and three more columns, under a header."""

import re
from itertools import chain, islice
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Floats
from motifprint.core.intervals import Intervals
from motifprint.core.statistics import scientific
from motifprint.formats.bed import parse_bed, write_bed
from motifprint.formats.genome import Genome
from motifprint.formats.text import limited_blocks, numbered_lines
from motifprint.settings.limits import MOST_LINES

HEADER = ("#chrom", "start", "end", "name", "score", "strand", "width", "p_value", "q_value")
HEAD = 100  # lines that show whose file it is
# From the name to the q-value. Rows tell the file too, since `sort` moves the header and bedtools drops it.
OUR_ROW = re.compile(r':\d+-\d+"?[ \t]+\S+[ \t]+"?\."?[ \t]+\d+([ \t]+\d[-+.\deE]*){2}[ \t]*$', re.MULTILINE)


def write_footprints(path: Path, footprints: Intervals, log_p: Floats, log_q: Floats, genome: Genome) -> None:
    p_values, q_values = ([scientific(value, 2) for value in logs.tolist()] for logs in (log_p, log_q))
    widths = np.subtract(footprints.end, footprints.start).tolist()
    write_bed(path, footprints, genome, widths, p_values, q_values, header=HEADER)


def read_footprints(path: Path, genome: Genome, scored: bool = False) -> tuple[Intervals, bool]:
    """Any caller's footprints, and whether call-footprints tested them. Only its file may list none."""
    blocks = limited_blocks(path, MOST_LINES)
    head = next(blocks)
    headers = [tuple(line.split()) == HEADER for _, line in islice(numbered_lines([head]), HEAD)]
    if all(headers):
        return Intervals.plain(*np.empty((3, 0), int)), True
    tested = headers[0] or OUR_ROW.search(head.text, 0, 100 * HEAD) is not None
    return parse_bed(path, chain([head], blocks), genome, scored), tested
