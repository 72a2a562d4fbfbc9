"""BED and its kin: BED3 to BED12, bedGraph, narrowPeak and broadPeak."""

import logging
import math
import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from motifprint.core.intervals import NO_SUMMIT, Intervals
from motifprint.errors import InputError
from motifprint.formats.bed_rows import STRANDS, Layout, bed_rows, open_bed
from motifprint.formats.genome import Genome
from motifprint.formats.tables import write_table
from motifprint.formats.text import MISSING, Block, bad_line, excerpt, limited_blocks, whole_number
from motifprint.settings.limits import MOST_LINES

log = logging.getLogger(__name__)

DECIMAL_COMMA = re.compile(r"-?\d+,\d+([eE][-+]?\d+)?")


def read_bed(path: Path, genome: Genome, scored: bool = False) -> Intervals:
    """The intervals that lie on the genome, in the file's order. With `scored`, they must have scores."""
    return parse_bed(path, limited_blocks(path, MOST_LINES), genome, scored)


def parse_bed(path: Path, text: Iterable[Block], genome: Genome, scored: bool) -> Intervals:
    names: dict[str, int] = {}
    places, scores = array("q"), array("d")
    layout, blocks = open_bed(path, text)
    for block in blocks:
        for number, cells, start, end in bed_rows(path, block, layout):
            summit = _summit(cells, start, end) if len(cells) >= 10 else NO_SUMMIT
            places.extend((names.setdefault(cells[0], len(names)), start, max(end, start + 1), summit))
            scores.append(_score(path, number, cells, layout, scored))
    if not names:
        raise InputError(f"{path} holds no interval. Check the step that made it.")

    if 0 < (unscored := np.isnan(scores).sum()) < len(scores):
        log.warning("%s: %d of %d intervals have no score, which counts as 0.", path, unscored, len(scores))

    matched = genome.match_contigs(path, names)
    name, start, end, summit = np.array(places).reshape(-1, 4).T
    contig = np.array([matched.get(name, -1) for name in names])[name]
    length = np.where(contig < 0, 0, genome.lengths[contig])
    kept = start < length
    if not kept.any():
        raise InputError(
            f"every interval of {path} lies past its contig's end in {genome.source}. Is it another assembly?"
        )
    if (end > length).any():
        skipped, clipped = np.sum(~kept), np.sum(kept & (end > length))
        log.warning(
            "%s: skipped %d intervals that are not on the genome, and clipped %d.", path, skipped, clipped
        )
    return Intervals(contig, start, np.minimum(end, length), np.nan_to_num(scores), summit)[kept]


@lru_cache(1)
def read_blacklist(path: Path, genome: Genome) -> Intervals:
    """Once for each opened genome: some steps need it twice, and a pipe can be read only once."""
    return read_bed(path, genome)


def drop_blacklisted(intervals: Intervals, blacklist: Path | None, genome: Genome, what: str) -> Intervals:
    if blacklist is None:
        return intervals
    listed = intervals.overlaps(read_blacklist(blacklist, genome))
    log.info("The blacklist removed %d of %d %s.", listed.sum(), len(intervals), what)
    return intervals[~listed]


def write_bed(
    path: Path, intervals: Intervals, genome: Genome, *extra: Sequence[object], header: Sequence[str] = ()
) -> None:
    """BED6 with the coordinates as the name, and then any `extra` columns."""
    contigs = (genome.names[contig] for contig in intervals.contig)
    columns = (
        intervals.start.tolist(),
        intervals.end.tolist(),
        genome.ids(intervals),
        intervals.score.tolist(),
    )
    write_table(path, header, zip(contigs, *columns, "." * len(intervals), *extra, strict=True))


def _score(path: Path, number: int, cells: list[str], layout: Layout, needed: bool) -> float:
    if layout.score:
        column = layout.score
    elif len(cells) >= 10 and cells[6] == cells[0] and cells[5] in ("+", "-"):
        # TOBIAS's BINDetect: a site, its peak and last the footprint score. Column 5 scores the motif.
        column = len(cells) - 1
    else:
        column = 3 if len(cells) == 4 else 4  # bedGraph has no names
    text = cells[column] if column < len(cells) else None
    if text and not math.isnan(score := _number(text)):
        return score
    if text and DECIMAL_COMMA.fullmatch(text) and (needed or column != 3):
        raise bad_line(path, number, f"the score is {excerpt(text)}. Write it with a decimal point.")
    if needed and not (text in MISSING or (text == "." and column != 3)):
        raise bad_line(path, number, "there is no score. Give it as a number in the fifth column.")
    return math.nan


def _summit(cells: list[str], start: int, end: int) -> int:
    """narrowPeak's, also where IDR or bedtools added columns. BED12 and tables of counts have none."""
    offset = whole_number(cells[9])
    if offset is None or offset > end - start or cells[5] not in (*STRANDS, *MISSING):
        return NO_SUMMIT
    figures = cells[6:9]
    if len(cells) == 10:
        is_narrow_peak = figures[0] in (".", *MISSING) or not math.isnan(_number(figures[0]))
    else:
        is_narrow_peak = all(_number(cell) >= -1 for cell in figures) and None in map(whole_number, figures)
    return start + offset if is_narrow_peak else NO_SUMMIT


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
