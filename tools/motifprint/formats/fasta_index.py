"""The .fai index of a genome: its own if that fits the file, or else that of a copy."""

import gzip
import zlib
from pathlib import Path

import numpy as np

from motifprint.errors import InputError
from motifprint.formats.files import GZIP_MAGIC, starts_with
from motifprint.formats.sequences import read_records
from motifprint.formats.text import excerpt
from motifprint.settings.limits import MOST_CONTIGS

NEARBY = 1 << 14  # bytes around a contig in which its header and the next are sought
CHECKED = 30  # contigs, spread from the first to the last


def has_index(path: Path) -> bool:
    """htslib trusts any index, and one of another file would give other bases without a word."""
    suffixes = [".fai", ".gzi"] if starts_with(path, GZIP_MAGIC) else [".fai"]
    indexes = [Path(f"{path}{suffix}") for suffix in suffixes]
    if not all(index.is_file() and index.stat().st_mtime >= path.stat().st_mtime for index in indexes):
        return False
    try:
        rows = [line.split(b"\t") for line in indexes[0].read_bytes().splitlines()]
        _check_count(path, len(rows))
        chosen = np.unique(np.linspace(0, len(rows) - 1, CHECKED).astype(int))
        if all(_fits(path, rows[row], last=row == len(rows) - 1) for row in chosen):
            return True
    except (EOFError, IndexError, OSError, OverflowError, ValueError, ZeroDivisionError, zlib.error):
        pass
    raise unfit_index(path)


def unfit_index(path: Path) -> InputError:
    return InputError(
        f"{path} is cut short, or its index is damaged or of another file. "
        f"Check the genome, and delete {path}.fai."
    )


def indexed_copy(path: Path, copy: Path) -> Path:
    """htslib cannot index plain gzip, ragged lines or a byte order mark, so each contig becomes one line."""
    index: dict[str, str] = {}
    with copy.open("wb") as file:
        for name, text, _ in read_records(path):
            if name in index:
                raise InputError(f"{path} has two contigs named {excerpt(name)}. Give each its own name.")
            file.write(f">{name}\n".encode())
            index[name] = f"{name}\t{len(text)}\t{file.tell()}\t{len(text)}\t{len(text) + 1}\n"
            file.writelines([text.encode(), b"\n"])
            _check_count(path, len(index))
    Path(f"{copy}.fai").write_text("".join(index.values()), encoding="utf-8")
    return copy


def _check_count(path: Path, count: int) -> None:
    if count > MOST_CONTIGS:
        raise InputError(f"{path} has more contigs than the limit of {MOST_CONTIGS:,}. Is it a genome?")


def _fits(path: Path, row: list[bytes], last: bool) -> bool:
    """Whether the contig's header comes just before its first base, and the next just after its last."""
    length, offset, line_bases, line_bytes = map(int, row[1:])
    following = b"" if last else b">"
    header = _bytes_at(path, max(0, offset - NEARBY), min(offset, NEARBY))
    title = header.rstrip().rpartition(b"\n")[2]
    if not header.endswith(b"\n") or (title[1:].split()[:1] != row[:1] and len(title) < NEARBY - 2):
        return False
    if not length:
        return _bytes_at(path, offset, NEARBY).lstrip()[:1] == following
    lines, column = divmod(length - 1, line_bases)
    end = _bytes_at(path, offset + lines * line_bytes + column, NEARBY)
    return bool(end[:1].strip()) and end[1:].lstrip()[:1] == following


def _bytes_at(path: Path, offset: int, count: int) -> bytes:
    """A .gzi file lists, after their count, where each bgzip block starts in the file and in the text."""
    with path.open("rb") as file:
        if not starts_with(path, GZIP_MAGIC):
            file.seek(offset)
            return file.read(count)
        listed = np.fromfile(f"{path}.gzi", "<i8")
        starts = np.r_[0, 0, listed[1:]].reshape(listed[0] + 1, 2)
        packed, plain = starts[np.searchsorted(starts[:, 1], offset, side="right") - 1].tolist()
        file.seek(packed)
        with gzip.GzipFile(fileobj=file) as text:
            text.seek(offset - plain)
            return text.read(count)
