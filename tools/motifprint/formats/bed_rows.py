"""The rows of BED text, which intervals and fragments share."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from motifprint.core.intervals import CONTIG_ROOM
from motifprint.errors import InputError
from motifprint.formats.text import (
    Block,
    bad_line,
    excerpt,
    joined_rows,
    numbered_lines,
    whole_number,
    whole_rows,
)

STRANDS = ("+", "-", ".", "*")
HEAD = 20  # rows that show a file's layout
CONTIG_TITLE = re.compile(r"chr|chrom\w*|contig|scaffold|seq[a-z_]*|[vx]1")
WORD = re.compile(r'(?:"[^"]*"|\S)+')


class Layout(NamedTuple):
    first: int = 0  # the contig's column, which is 1 after the row names of R or pandas
    score: int | None = None  # counted from there, if a header names it


def open_bed(path: Path, blocks: Iterable[Block]) -> tuple[Layout, Iterator[Block]]:
    blocks = whole_rows(path, blocks)
    head = next(blocks)
    return _layout(path, head), chain([head], blocks)


def bed_rows(
    path: Path, block: Block, layout: Layout, slack: int = 0
) -> Iterator[tuple[int, list[str], int, int]]:
    """Of the lines that hold an interval: the number, the cells, the start and the end."""
    above: tuple[int, list[str]] = (0, [])
    for number, line in numbered_lines([block]):
        row = _cells(line)
        if not row or row[0].startswith("#"):
            continue
        cells = row[layout.first :]
        start, end = (_position(cells[1]), _position(cells[2])) if len(cells) > 2 else (None, None)
        if start is None or end is None:
            if row[0] in ("track", "browser") or _is_header(row) or _is_browser_line(line):
                continue
            raise bad_line(path, number, _problem(line, cells))
        if start > end + slack:
            raise bad_line(path, number, f"the start ({start}) is past the end ({end}).")
        if above[1] and len(cells) != len(above[1]):
            (_, narrow), (at, wide) = sorted([above, (number, cells)], key=lambda row: len(row[1]))
            if _holds_two_rows(wide, len(narrow), layout):
                raise joined_rows(path, at)
        above = number, cells
        yield number, cells, start, end


def _cells(line: str) -> list[str]:
    """Tabs separate cells, which may then hold spaces or be empty. Otherwise any white space does."""
    if '"' not in line and (cells := line.split("\t")) == line.split():
        return cells
    cells = [cell.strip() for cell in line.replace('"', "").strip().split("\t")]
    if len(cells) > 2 and all(len(cell.split()) == 1 for cell in cells[:3]):
        return cells
    return [word.replace('"', "") for word in WORD.findall(line) if word != '""']


def _position(text: str) -> int | None:
    value = int(text) if text.isdecimal() and len(text) < 16 else whole_number(text)
    return value if value is not None and value < CONTIG_ROOM else None


def _is_interval(cells: list[str], start: int) -> bool:
    edges = [_position(cell) for cell in cells[start : start + 2]]
    return len(edges) == 2 and edges[0] is not None and edges[1] is not None and edges[0] <= edges[1]


def _is_browser_line(line: str) -> bool:
    return line.lstrip('" ').startswith(("track ", "browser "))


def _is_header(cells: list[str]) -> bool:
    if len(cells) < 3 or not (cells[1][:1].isalpha() and cells[2][:1].isalpha()):
        return False
    return "start" in cells[1].lower() or CONTIG_TITLE.fullmatch(cells[0].lower()) is not None


def _problem(line: str, cells: list[str]) -> str:
    if len(cells) < 3:
        return f"{excerpt(line)} is not BED. Give a contig, a start and an end, with tabs."
    wrong = next(cell for cell in cells[1:3] if _position(cell) is None)
    return f"{excerpt(wrong)} is no position. Give a contig, then a start and an end in plain digits."


def _holds_two_rows(cells: list[str], width: int, layout: Layout) -> bool:
    """Whether a second interval follows `width` cells, as when `cat` joins a file with no last newline.

    Files of different kinds may be joined too, so a wider row is no fault by itself.
    """
    is_bed6 = width <= 6 and len(cells) > 5 and cells[5] in STRANDS
    return _is_interval(cells, width + layout.first) and not is_bed6


def _layout(path: Path, head: Block) -> Layout:
    titles: list[str] = []
    rows: list[list[str]] = []
    for _, line in numbered_lines([head]):
        if _is_header(cells := _cells(line.lstrip("# "))):
            titles = titles if rows else [cell.lower() for cell in cells]
        elif not line.lstrip().startswith("#") and not _is_browser_line(line) and len(cells) > 2:
            rows.append(cells)
        if len(rows) == HEAD:
            break
    if not rows:
        return Layout()
    numbered = len({row[0] for row in rows if row[0].isdecimal()}) == len(rows) > 2
    untitled = len(titles) + 1 in map(len, rows)
    first = int(bool(numbered or untitled) and all(_is_interval(row, 2) for row in rows))
    if titles[3:4] in (["width"], ["length"]) and all(_counts_from_1(row[first:]) for row in rows):
        raise InputError(
            f"{path} counts from 1, as tables of GRanges and MACS's .xls do. "
            "Give BED, such as rtracklayer's export or the narrowPeak file."
        )
    return Layout(first, titles.index("score") if "score" in titles[3:] else None)


def _counts_from_1(cells: list[str]) -> bool:
    start, end, width = (_position(cell) for cell in [*cells, "", ""][1:4])
    return start is not None and end is not None and width == end - start + 1
