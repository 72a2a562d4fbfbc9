"""Reading bigWig tracks."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyBigWig

from motifprint.core.arrays import Floats
from motifprint.errors import InputError
from motifprint.formats.files import damaged, starts_with
from motifprint.formats.genome import Genome

MAGIC = b"\x26\xfc\x8f\x88"


def is_bigwig(path: Path) -> bool:
    return starts_with(path, MAGIC)


class Track:
    def __init__(self, path: Path, file: Any, genome: Genome) -> None:
        self.path, self.file = path, file
        self.names = {number: name for name, number in genome.match_header(path, file.chroms()).items()}

    def values(self, contig: int, start: int, end: int) -> Floats:
        """The value at each base, by the genome's contig number. A gap is NaN."""
        if contig not in self.names:
            return np.full(end - start, np.nan, np.float32)
        try:
            return np.asarray(self.file.values(self.names[contig], start, end, numpy=True))
        except RuntimeError:
            raise damaged(self.path) from None


@contextmanager
def open_track(path: Path, genome: Genome) -> Iterator[Track]:
    if not is_bigwig(path):
        raise InputError(f"{path} is not a bigWig file. Give a score track.")
    try:
        # An absolute path, since the library would fetch one that starts like a URL.
        file = pyBigWig.open(str(path.absolute()))
    except RuntimeError:
        raise damaged(path) from None
    with closing(file):
        yield Track(path, file, genome)
