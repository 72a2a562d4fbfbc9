"""Aligned reads: BAM, CRAM and SAM."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pysam

from motifprint.core.arrays import Ints
from motifprint.core.parallel import Workers
from motifprint.core.read_ends import ReadEnds, ReadFilter
from motifprint.errors import InputError
from motifprint.formats.files import GZIP_MAGIC, damaged, starts_with
from motifprint.formats.genome import Genome

MAGIC = (b"BAM\1", b"CRAM", b"@HD\t", b"@SQ\t")
FLAG_RULES = {
    "unmapped": pysam.FUNMAP,
    "secondary": pysam.FSECONDARY | pysam.FSUPPLEMENTARY,
    "failed_qc": pysam.FQCFAIL,
    "duplicate": pysam.FDUP,
}
# FLAG, RNAME, POS, MAPQ, CIGAR and PNEXT. Asked for neither the bases nor TLEN, htslib needs no reference.
# It still works out TLEN for the mates that are stored together, which most are.
CRAM_FIELDS = "required_fields=0xbe"
CHUNK = 100_000  # reads
PART = 15_000_000  # bytes of the file, about, that a worker reads at a time

Region = tuple[str, int, int]


def is_alignment(path: Path) -> bool:
    if starts_with(path, GZIP_MAGIC):
        with suppress(OSError, EOFError, zlib.error), gzip.open(path) as file:
            return file.read(4) in MAGIC
    return starts_with(path, *MAGIC)


def read_alignments(path: Path, genome: Genome, min_mapq: int, workers: Workers) -> Iterator[ReadEnds]:
    """Check the header now, and read later. An index lets workers share the file, but none is needed."""
    with _open(path) as file:
        lengths, indexed = dict(zip(file.references, file.lengths, strict=True)), file.has_index()
    if not lengths:
        raise InputError(f"{path} names no contig. Align the reads to the genome first.")
    matched = genome.match_header(path, lengths)
    contigs = np.array([*(matched.get(name, -1) for name in lengths), -1])
    reader = _Reader(path, contigs, ReadFilter(genome.lengths, genome.is_organelle), min_mapq)
    if workers.count == 1 or not indexed or _has_older_index(path):
        return reader.whole()
    parts = _split(lengths, max(4 * workers.count, path.stat().st_size // PART))
    return (ends for part in workers.map(reader.part, parts) for ends in part)


@dataclass(frozen=True)
class _Reader:
    path: Path
    contigs: Ints  # the genome's number for each of the file's
    filter: ReadFilter
    min_mapq: int

    def whole(self) -> Iterator[ReadEnds]:
        with _open(self.path) as file:
            yield from self._ends(file.fetch(until_eof=True))

    def part(self, regions: list[Region]) -> list[ReadEnds]:
        """The reads that start in the regions. Without regions, those that have no place."""
        with _open(self.path) as file:
            if not regions:
                return list(self._ends(file.fetch("*")))
            return [ends for region in regions for ends in self._ends(file.fetch(*region), region[1])]

    def _ends(self, reads: Iterable[pysam.AlignedSegment], first: int = -1) -> Iterator[ReadEnds]:
        while True:
            cells: list[int] = []
            for read in islice(reads, CHUNK):
                cells += (
                    read.reference_id,
                    read.reference_start,
                    read.reference_end or 0,
                    read.flag,
                    read.mapping_quality,
                    read.template_length,
                )
            rows = np.fromiter(cells, np.int64, len(cells)).reshape(-1, 6)
            contig, start, end, flag, mapq, size = rows[rows[:, 1] >= first].T
            failed = {rule: flag & bits != 0 for rule, bits in FLAG_RULES.items()}
            failed["low_mapq"] = mapq < self.min_mapq
            reverse = flag & pysam.FREVERSE != 0
            yield self.filter.apply(
                self.contigs[contig], np.where(reverse, end - 1, start), reverse, size, failed
            )
            if len(rows) < CHUNK:
                return


@contextmanager
def _open(path: Path) -> Iterator[pysam.AlignmentFile]:
    verbosity = pysam.set_verbosity(0)
    options = [CRAM_FIELDS.encode()] if starts_with(path, b"CRAM") else []
    try:
        # An absolute path, since htslib would fetch one that starts like a URL.
        with pysam.AlignmentFile(str(path.absolute()), check_sq=False, format_options=options) as file:  # type: ignore[arg-type]
            yield file
    except (OSError, ValueError):
        raise damaged(path) from None
    finally:
        pysam.set_verbosity(verbosity)


def _has_older_index(path: Path) -> bool:
    """Such an index may be of an earlier file, and would then lose reads."""
    names = (f"{stem}.{kind}" for stem in (path.name, path.stem) for kind in ("bai", "csi", "crai"))
    indexes = (index for name in names if (index := path.with_name(name)).exists())
    return any(index.stat().st_mtime < path.stat().st_mtime for index in indexes)


def _split(lengths: dict[str, int], count: int) -> list[list[Region]]:
    """Parts that cover about as much of the genome each, and an empty one."""
    size, covered = sum(lengths.values()) // count + 1, 0
    parts: dict[int, list[Region]] = {-1: []}
    for name, length in lengths.items():
        for start in range(0, length, size):
            parts.setdefault((covered + start) // size, []).append((name, start, min(start + size, length)))
        covered += length
    return list(parts.values())
