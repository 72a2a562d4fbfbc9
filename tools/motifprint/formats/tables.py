"""Tables with a header, as we write them and as R, pandas or a spreadsheet saves them; and JSON."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from motifprint import __version__
from motifprint.errors import InputError
from motifprint.formats.text import MISSING, Line, bad_line, excerpt, numbered_lines, read_blocks

Row = TypeVar("Row", bound=NamedTuple)
Cells = tuple[int, list[str]]  # with the number of their line
IsHeader = Callable[[set[str]], bool]  # of titles in lower case

SEPARATORS = "\t,; "
HEAD = 1000  # lines within which a table must show its header
COMMENT = re.compile(r'\s*"?#(?!\d|N/A)')  # `#1` is a name as labs write it, and `#old` a row switched off


@dataclass(frozen=True)
class Table:
    path: Path
    line: int  # of the header
    titles: list[str]  # in lower case
    rows: Iterator[Cells]  # a row may end before the titles do

    def column(self, *names: str) -> int | None:
        """That of the first of `names` that is a title."""
        name = next((name for name in names if name in self.titles), None)
        if name and (count := self.titles.count(name)) > 1:
            raise bad_line(self.path, self.line, f"the header needs one column {name!r}, but has {count}.")
        return self.titles.index(name) if name else None


class _Header(NamedTuple):
    line: int
    titles: list[str]
    separator: str
    is_prose: bool  # perhaps: a comment with a word that happens to be a title


def read_table(path: Path, lines: Iterator[Line], is_header: IsHeader) -> Table | None:
    """Stream a table, or return None if it has no such header. A heading above the header is skipped."""
    header: _Header | None = None
    for count, (number, line) in enumerate(lines):
        if header and COMMENT.match(line):
            continue
        if found := _header(path, number, line, is_header):
            header = found  # any before it was a heading
        elif header and header.is_prose and len(line.split()) < len(header.titles):
            header = None
        elif header or count >= HEAD:
            lines = chain([(number, line)], lines)
            break
    if not header:
        return None
    number, titles, separator, _ = header
    rows = _rows(path, lines, separator, titles, is_header)
    first = list(islice(rows, HEAD))
    if all(len(cells) == len(titles) + 1 for _, cells in first) and any(cells[-1] for _, cells in first):
        titles = ["", *titles]  # R's write.table gives the rows' names no title
    return Table(path, number, titles, _no_wider(path, chain(first, rows), len(titles)))


def read_rows(path: Path, kind: type[Row], source: str, header: Sequence[str] = ()) -> Iterator[Row]:
    """A table that the command `source` wrote, as records. `header` titles the fields, if names do not.

    Columns may come in any order, and those of fields with a default may be missing.
    """
    titles = dict(zip(kind._fields, header or kind._fields, strict=True))
    required = [title for field, title in titles.items() if field not in kind._field_defaults]
    wanted = set(map(str.lower, required))
    lines = numbered_lines(read_blocks(path))
    table = read_table(path, lines, lambda found: 2 * len(found & wanted) > len(wanted))
    missing = [title for title in required if not table or table.column(title.lower()) is None]
    if missing or not table:
        raise InputError(f"{path} has no column {missing[0]!r}. Give the table that {source} wrote.")
    at = {field: table.column(title.lower()) for field, title in titles.items()}
    for number, cells in table.rows:
        try:
            values = {field: _value(kind, field, cells, i) for field, i in at.items() if i is not None}
        except (IndexError, ValueError):
            problem = (
                f"a value is out of range, is missing or is no number. Give the table as {source} wrote it."
            )
            raise bad_line(path, number, problem) from None
        yield kind(**values)  # type: ignore[call-overload]


def write_table(path: Path, header: Sequence[str] | None, rows: Iterable[Iterable[object]]) -> None:
    """Tab-separated, with floats to six significant digits. BED files have no header."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        if header:
            writer.writerow(header)
        writer.writerows([f"{cell:.6g}" if isinstance(cell, float) else cell for cell in row] for row in rows)


def write_json(path: Path, content: Mapping[str, Any]) -> None:
    """A figure that is not finite is null, since JSON has no NaN."""
    finite = json.loads(json.dumps(content), parse_constant=lambda _: None)
    path.write_text(json.dumps(finite | {"motifprint_version": __version__}, indent=2) + "\n", "utf-8")


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = dict(**json.loads("".join(block.text for block in read_blocks(path)), parse_int=_integer))
        if not all(isinstance(content.get(key, ""), str) for key in ("command", "motifprint_version")):
            raise TypeError
    except (OverflowError, RecursionError, TypeError, ValueError):
        raise InputError(f"{path} is not a whole JSON object. Give a file that --metrics wrote.") from None
    return content


def _integer(text: str) -> int:
    float(value := int(text))  # which fails if it is too large to compute with
    return value


def _header(path: Path, number: int, line: str, is_header: IsHeader) -> _Header | None:
    for separator in SEPARATORS:
        if is_header(set(titles := _cells(path, number, line.lstrip("# ").lower(), separator))):
            return _Header(number, titles, separator, separator == " " and line.startswith("#"))
    return None


def _cells(path: Path, number: int, line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.split() if separator == " " else [cell.strip() for cell in line.split(separator)]
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        problem = f"a cell is longer than the limit of {csv.field_size_limit():,} characters. Check the file."
        raise bad_line(path, number, problem) from None
    return [cell.strip() for cell in cells]


def _rows(
    path: Path, lines: Iterator[Line], separator: str, titles: list[str], is_header: IsHeader
) -> Iterator[Cells]:
    for number, line in lines:
        if COMMENT.match(line):
            continue
        if line.count('"') % 2:
            raise bad_line(path, number, "a quote is not closed. If a cell holds a line break, remove it.")
        cells = _cells(path, number, line, separator)
        if not is_header(set(map(str.lower, cells))):
            if any(cells):
                yield number, cells
        elif [cell.lower() for cell in cells if cell] != [title for title in titles if title]:
            raise bad_line(path, number, "a second header has other columns. Join only tables that agree.")


def _no_wider(path: Path, rows: Iterable[Cells], width: int) -> Iterator[Cells]:
    for number, cells in rows:
        if any(cells[width:]):
            raise bad_line(
                path,
                number,
                f"there are more cells than titles, up to {excerpt(cells[-1])}. "
                "Put a name with a separator in quotes, and each row on its own line.",
            )
        yield number, cells


def _value(kind: type[NamedTuple], field: str, cells: list[str], column: int) -> object:
    if column >= len(cells) and kind._field_defaults.get(field) == "":  # editors trim a row's last tabs
        return ""
    text = cells[column]
    if text in MISSING and field in kind._field_defaults:
        return kind._field_defaults[field]
    if kind.__annotations__[field] is str:
        return text
    value = float(text)  # also of a count, for R's 1e+05
    if field.endswith(("p_value", "q_value")) and (value < 0 or value > 1):
        raise ValueError
    if kind.__annotations__[field] is int and not value.is_integer():
        raise ValueError
    return kind.__annotations__[field](value)
