"""Aligned reads: BAM, CRAM and SAM."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pysam

from motifprint.core.arrays import Ints
from motifprint.core.parallel import Workers
from motifprint.core.read_ends import ReadEnds, ReadFilter
from motifprint.errors import InputError
from motifprint.formats.alignment_index import find_index
from motifprint.formats.files import GZIP_MAGIC, damaged, last_bytes, starts_with
from motifprint.formats.genome import Genome

MAGIC = (b"BAM\1", b"CRAM", b"@HD\t", b"@SQ\t", b"@RG\t", b"@PG\t", b"@CO\t")
FLAG_RULES = {
    "unmapped": pysam.FUNMAP,
    "secondary": pysam.FSECONDARY | pysam.FSUPPLEMENTARY,
    "failed_qc": pysam.FQCFAIL,
    "duplicate": pysam.FDUP,
}
# FLAG, RNAME, POS, MAPQ, CIGAR and PNEXT. Asked for neither the bases nor TLEN, htslib needs no reference.
# It still works out TLEN for the mates that are stored together, which most are.
CRAM_FIELDS = "required_fields=0xbe"
CRAM_END = 38  # bytes of the container that closes a file, which holds the word EOF
CHUNK = 100_000  # reads
PART = 15_000_000  # bytes of the file, about, that a worker reads at a time

Region = tuple[str, int, int | None]


def is_alignment(path: Path) -> bool:
    if starts_with(path, GZIP_MAGIC):
        with suppress(OSError, EOFError, zlib.error), gzip.open(path) as file:
            return file.read(4) in MAGIC
    return starts_with(path, *MAGIC)


def read_alignments(path: Path, genome: Genome, min_mapq: int, workers: Workers) -> Iterator[ReadEnds]:
    """Check the header now, and read later. An index lets workers share the file, but none is needed."""
    with _open(path) as file:
        names, lengths = file.references, dict(zip(file.references, file.lengths, strict=True))
        index = find_index(path) if workers.count > 1 and not file.is_sam else None
    if not lengths:
        raise InputError(f"{path} names no contig. Align the reads to the genome first.")
    matched = genome.match_header(path, lengths)
    contigs = np.array([*(matched.get(name, -1) for name in names), -1])
    reader = _Reader(path, index, contigs, ReadFilter(genome.lengths, genome.is_organelle), min_mapq)
    if not index:
        return reader.whole()
    return reader.shared(_split(lengths, max(4 * workers.count, path.stat().st_size // PART)), workers)


@dataclass(frozen=True)
class _Reader:
    path: Path
    index: Path | None
    contigs: Ints  # the genome's number for each of the file's
    filter: ReadFilter
    min_mapq: int

    def whole(self) -> Iterator[ReadEnds]:
        with _open(self.path) as file:
            yield from self._ends(file.fetch(until_eof=True))

    def shared(self, parts: list[list[Region]], workers: Workers) -> Iterator[ReadEnds]:
        with _open(self.path, self.index) as file:
            listed = sum(contig.total for contig in file.get_index_statistics())  # CRAM's index lists none
        found = 0
        for regions, part in zip(parts, workers.map(self.part, parts), strict=True):
            found += sum(ends.counts.used + ends.counts.dropped.total() for ends in part if regions)
            yield from part
        if listed and found != listed:
            raise _unfit_index(self.path, self.index)

    def part(self, regions: list[Region]) -> list[ReadEnds]:
        """The reads that start in the regions. Without regions, those that have no place."""
        with _open(self.path, self.index) as file:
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
            failed["unmapped"] |= end == 0  # without a CIGAR, a read has no end
            failed["low_mapq"] = mapq < self.min_mapq
            reverse = flag & pysam.FREVERSE != 0
            yield self.filter.apply(
                self.contigs[contig], np.where(reverse, end - 1, start), reverse, size, failed
            )
            if len(rows) < CHUNK:
                return


@contextmanager
def _open(path: Path, index: Path | None = None) -> Iterator[pysam.AlignmentFile]:
    is_cram = starts_with(path, b"CRAM")
    if is_cram and b"EOF" not in last_bytes(path, CRAM_END):  # htslib would only warn
        raise damaged(path)
    verbosity = pysam.set_verbosity(0)
    try:
        with path.open("rb") as stream:
            # pysam prints a traceback of its own if the header is damaged.
            with redirect_stderr(io.StringIO()):
                # Given a name, htslib loads any index beside it, and would fetch one that starts like a URL.
                file = pysam.AlignmentFile(
                    str(path.absolute()) if index else stream.fileno(),
                    index_filename=str(index.absolute()) if index else None,
                    check_sq=False,
                    format_options=[CRAM_FIELDS.encode()] if is_cram else [],  # type: ignore[list-item]
                )
            with file:
                yield file
    except (NotImplementedError, OSError, ValueError):
        raise (_unfit_index(path, index) if index else damaged(path)) from None
    finally:
        pysam.set_verbosity(verbosity)


def _unfit_index(path: Path, index: Path | None) -> InputError:
    return InputError(f"{path} is damaged, or {index} is not its index. Index it again to find out which.")


def _split(lengths: dict[str, int], count: int) -> list[list[Region]]:
    """Parts that cover about as much of the genome each, and an empty one."""
    size, covered = sum(lengths.values()) // count + 1, 0
    parts: dict[int, list[Region]] = {-1: []}
    for name, length in lengths.items():
        for start in range(0, length, size):
            parts.setdefault((covered + start) // size, []).append(
                (name, start, start + size if start + size < length else None)
            )
        covered += length
    return list(parts.values())
