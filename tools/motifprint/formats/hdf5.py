"""HDF5 files that carry the name and the version of their format."""

import io
import mmap
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from motifprint.formats.files import last_bytes, require_file, starts_with
from motifprint.formats.versions import Format

SEAL = b"motifprint crc32"  # and then that of all before it. HDF5 ignores what follows its end.
SEAL_SIZE = len(SEAL) + 4
HEAP = b"GCOL\1\0\0\0"  # starts each collection of texts
HEAP_ITEM = struct.Struct("<H6xQ")  # its number and its size


class _LateFailingFile(io.FileIO):
    """Keeps its first error for later, since HDF5 may crash the process once a write has failed."""

    error: OSError | None = None

    def write(self, data: Any) -> int:
        rest = whole = memoryview(data).cast("B")
        try:
            while rest and not self.error:
                rest = rest[super().write(rest) :]
        except OSError as error:
            self.error = error
        return len(whole)

    def truncate(self, size: int | None = None) -> int:
        try:
            return super().truncate(size)
        except OSError as error:
            self.error = self.error or error
            return 0


def is_hdf5(path: Path) -> bool:
    return starts_with(path, b"\x89HDF")


@contextmanager
def create_hdf5(path: Path, kind: Format) -> Iterator[Any]:
    import h5py  # slow to load, and most commands do without

    with _LateFailingFile(path, "w+") as stream:
        try:
            with h5py.File(stream, "w") as file:
                file.attrs.update(kind.header())
                yield file
            seal = _seal(stream, stream.seek(0, io.SEEK_END))
            stream.write(seal)
        finally:
            if stream.error:
                raise stream.error


@contextmanager
def open_hdf5(path: Path, kind: Format) -> Iterator[Any]:
    import h5py

    require_file(path)
    if not (is_hdf5(path) and _is_whole(path)):
        raise kind.foreign(path)
    try:
        with h5py.File(path, locking=False) as file:  # many network file systems have no locks
            kind.check(path, file.attrs)
            yield file
    except (AttributeError, LookupError, OSError, RuntimeError, TypeError, ValueError):
        raise kind.foreign(path) from None


def _is_whole(path: Path) -> bool:
    """HDF5 has no checksum of texts, and loops for ever where their heap is damaged.

    Files of the first release have no seal, and saving a file with another program removes it.
    """
    with path.open("rb") as stream:
        if (seal := last_bytes(path, SEAL_SIZE)).startswith(SEAL):
            return seal == _seal(stream, path.stat().st_size - SEAL_SIZE)
        with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return all(_is_whole_heap(data, found.start()) for found in re.finditer(HEAP, data))


def _is_whole_heap(data: mmap.mmap, start: int) -> bool:
    """Whether its items fill it. Item 0 is the free space, whose size counts its own header."""
    at, end = start + HEAP_ITEM.size, start + int.from_bytes(data[start + 8 : start + 16], "little")
    while at + HEAP_ITEM.size <= end <= len(data):
        number, size = HEAP_ITEM.unpack_from(data, at)
        if not number:
            return bool(at + size == end)
        at += HEAP_ITEM.size + (size + 7) // 8 * 8
    return at <= end <= len(data)


def _seal(stream: BinaryIO, size: int) -> bytes:
    total = stream.seek(0)
    while part := stream.read(min(1 << 20, size - stream.tell())):
        total = zlib.crc32(part, total)
    return SEAL + total.to_bytes(4)
