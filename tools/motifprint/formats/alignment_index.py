"""The index of a BAM or CRAM file, which lets workers share it."""

import gzip
import struct
import zlib
from pathlib import Path

from motifprint.formats.files import GZIP_MAGIC

LAST_BIN = 37450


def find_index(path: Path) -> Path | None:
    """One that is whole and no older than the file. Others would lose reads, or crash htslib."""
    names = (f"{stem}.{kind}" for kind in ("csi", "bai", "crai") for stem in (path.name, path.stem))
    indexes = (index for name in names if (index := path.with_name(name)).is_file())
    return next((i for i in indexes if i.stat().st_mtime >= path.stat().st_mtime and _is_whole(i)), None)


def _is_whole(index: Path) -> bool:
    try:
        data = index.read_bytes()
        return bool(gzip.decompress(data)) if data.startswith(GZIP_MAGIC) else _is_whole_bai(data)
    except (EOFError, OSError, struct.error, zlib.error):
        return False


def _is_whole_bai(data: bytes) -> bool:
    """Follow its counts to the end (SAM specification, section 5.2)."""
    magic, contigs = struct.unpack_from("<4sI", data)
    at = 8
    for _ in range(contigs):
        (count,), at, bins = struct.unpack_from("<I", data, at), at + 4, set()
        for _ in range(count):
            number, chunks = struct.unpack_from("<2I", data, at)
            if number in bins or number > LAST_BIN or not chunks:
                return False
            bins.add(number)
            at += 8 + 16 * chunks
        at += 4 + 8 * struct.unpack_from("<I", data, at)[0]
    return magic == b"BAI\1" and len(data) - at in (0, 8)  # last may come the count of unplaced reads
