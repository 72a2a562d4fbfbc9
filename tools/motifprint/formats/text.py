"""Text files, plain or gzipped, in blocks of whole lines."""

import gzip
import io
import math
import re
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from motifprint.errors import InputError
from motifprint.formats.files import GZIP_MAGIC, damaged, is_cut_bgzip
from motifprint.settings.limits import LONGEST_LINE

BLOCK = 2_000_000  # characters
MISSING = ("", "NA", "NaN", "nan", "#N/A")  # as R, pandas and spreadsheets write it
WHOLE = re.compile(r"[0-9]{1,15}(\.0)?|[0-9](?:\.([0-9]{1,30}))?[eE]\+([0-9]{2})")

Line = tuple[int, str]


class Block(NamedTuple):
    first: int  # the number of its first line
    text: str


def read_blocks(path: Path, longest_line: int = LONGEST_LINE) -> Iterator[Block]:
    """Line ends become \\n. Byte order marks go, of which files joined by `cat` have one at each seam."""
    number, blank = 1, True
    with _open(path) as file:
        while text := _without_zeros(path, file.read(BLOCK)):
            room = longest_line - (len(text) - text.rfind("\n") - 1)
            rest = _without_zeros(path, file.readline(room + 1))
            if len(rest) - rest.endswith("\n") > room:
                problem = f"the line is longer than the limit of {longest_line:,} characters. Check the file."
                raise bad_line(path, number + text.count("\n"), problem)
            text = (text + rest).replace("\ufeff", "")
            if text and not text.isspace():
                blank = False
                yield Block(number, text)
            number += text.count("\n")
    if blank:
        raise InputError(f"{path} is empty. Check the step that made it.")


def limited_blocks(
    path: Path, lines: float = math.inf, characters: float = math.inf, longest_line: int = LONGEST_LINE
) -> Iterator[Block]:
    """A file is measured before it is parsed, which takes far longer. A pipe is measured as it goes."""

    def measured() -> Iterator[Block]:
        total = 0
        for block in read_blocks(path, longest_line):
            total += len(block.text)
            if total > characters:
                raise _too_large(path, "characters", characters)
            if lines < math.inf and block.first + block.text.count("\n", 0, -1) > lines:
                raise _too_large(path, "lines", lines)
            yield block

    if path.is_file() and min(lines, characters) < math.inf:
        deque(measured(), maxlen=0)
    return measured()


def whole_rows(path: Path, blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks of a tab-separated file, unless it stops partway through a row."""
    for block in blocks:
        if not block.text.endswith("\n"):
            *above, last = block.text.rsplit("\n", 10)[-10:]
            tabs = [line.rstrip().count("\t") for line in above if line.strip() and line[0] != "#"]
            if last.strip() and last[0] != "#" and len(tabs) > 1 and last.count("\t") < min(tabs):
                problem = "the last row has no line end and too few columns. Is the file cut short?"
                raise bad_line(path, block.first + block.text.count("\n"), problem)
        yield block


def numbered_lines(blocks: Iterable[Block]) -> Iterator[Line]:
    """The lines that are not blank."""
    for first, text in blocks:
        yield from (line for line in enumerate(text.split("\n"), first) if line[1].strip())


def whole_number(text: str) -> int | None:
    """Also pandas's 100.0 and R's 1e+05, but not 1.000, nor what awk or Excel has rounded (1.23457e+08)."""
    if not (found := WHOLE.fullmatch(text)):
        return None
    value, digits = float(text), int(found[3] or 0) + 1
    # numpy writes every digit. R leaves out only zeros, and only where that saves room.
    is_exact = len(found[2] or "") + 1 >= digits or ("e" in text and (not found[2] or len(text) <= digits))
    return int(value) if value.is_integer() and is_exact else None


def bad_line(path: Path, number: int, problem: str) -> InputError:
    return InputError(f"{path}, line {number}: {problem}")


def joined_rows(path: Path, number: int) -> InputError:
    return bad_line(path, number, "two rows run together. End each file with a newline before joining them.")


def excerpt(text: str) -> str:
    """A user's text, made short and harmless for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


@contextmanager
def _open(path: Path) -> Iterator[io.TextIOWrapper]:
    if is_cut_bgzip(path):
        raise damaged(path)
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
            yield io.TextIOWrapper(stream, encoding="utf-8")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise damaged(path) from None
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 12) : error.start + 12].decode(errors="replace")
        raise _not_text(path, f"near {excerpt(near)}") from None


def _without_zeros(path: Path, text: str) -> str:
    if "\0" in text:
        raise _not_text(path, "as it holds zero bytes")
    return text


def _too_large(path: Path, unit: str, limit: float) -> InputError:
    return InputError(
        f"{path} has more {unit} than the limit of {limit:,}. Is it the right file? If so, give a part."
    )


def _not_text(path: Path, detail: str) -> InputError:
    remedy = (
        "Check that it is the right file, and save it as UTF-8, plain or gzipped."
        if path.is_file()
        else "Only text can come through a pipe: give BAM, CRAM and bigWig as files."
    )
    return InputError(f"{path} is not UTF-8 text, {detail}. {remedy}")
