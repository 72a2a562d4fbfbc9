"""What a file's first and last bytes tell: its format, and whether it is whole."""

import re
from pathlib import Path

from motifprint.errors import InputError

GZIP_MAGIC = b"\x1f\x8b"
BGZIP_BLOCK = re.compile(rb"\x1f\x8b\x08\x04.{6}\x06\0BC\x02\0(..)", re.DOTALL)  # and its size, less 1
BGZIP_END = 28  # bytes of the empty block that closes a file


def starts_with(path: Path, *magic: bytes) -> bool:
    """Tell a format by its content. A pipe is none of them, since looking would use its first bytes up."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16).startswith(magic)


def last_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - count))
        return file.read()


def is_cut_bgzip(path: Path) -> bool:
    """A bgzip writer that was killed leaves whole blocks, in which gzip finds no fault."""
    tail = last_bytes(path, 1 << 16) if starts_with(path, GZIP_MAGIC) else b""
    sizes = ((block.start(), int.from_bytes(block[1], "little") + 1) for block in BGZIP_BLOCK.finditer(tail))
    return any(start + size == len(tail) and size > BGZIP_END for start, size in sizes)


def require_file(path: Path) -> None:
    """For the formats that are not read from start to end."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a pipe or a device, and only text can come that way. Give a file.")


def damaged(path: Path) -> InputError:
    return InputError(f"{path} is cut short or damaged. Copy or download it again.")
