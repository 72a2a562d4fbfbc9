"""A genome in FASTA, and the matching of other files' contigs to it."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pysam

from motifprint.core.arrays import Bases, Mask
from motifprint.core.dna import encode
from motifprint.core.intervals import Intervals
from motifprint.errors import InputError
from motifprint.formats.fasta_index import has_index, indexed_copy, unfit_index
from motifprint.formats.text import excerpt

log = logging.getLogger(__name__)

MITOCHONDRION = ("m", "mt", "mito", "mitochondria", "mitochondrion", "mitochondrion_genome", "mtdna")
PLASTID = ("c", "cp", "pt", "pltd", "chloroplast", "plastid")
# RefSeq's mitochondria of human, mouse, zebrafish, fly, worm and yeast, and both of Arabidopsis.
ACCESSIONS = ("012920", "005089", "002333", "024511", "001328", "001224", "037304", "000932")
LONGEST_LETTERED = 400_000  # bp: some fungi letter their chromosomes, and have a nuclear C or M


class Genome:
    """Random access to an indexed FASTA file. `open_genome` makes one of any FASTA file."""

    def __init__(self, indexed: Path, source: Path) -> None:
        self.indexed = indexed  # has its .fai beside it, so other processes and htslib can open it too
        self.source = source
        self.fasta = pysam.FastaFile(str(indexed))
        self.names = list(self.fasta.references)
        self.lengths = np.array(self.fasta.lengths, np.int64)

    def __reduce__(self) -> tuple[Callable[[Path, Path], "Genome"], tuple[Path, Path]]:
        """Another process gets a file handle of its own."""
        return _reopened, (self.indexed, self.source)

    @cached_property
    def is_organelle(self) -> Mask:
        """By contig. Organelles have no chromatin, and so many reads that they would top any ranking."""
        return np.array(list(map(_is_organelle, self.names, self.lengths.tolist())))

    def fetch(self, contig: int, start: int, end: int) -> str:
        try:
            return self.fasta.fetch(self.names[contig], start, end)
        except (OSError, ValueError):
            raise unfit_index(self.source) from None

    def texts(self, intervals: Intervals) -> Iterator[str]:
        return (self.fetch(*place).upper() for place in _places(intervals))

    def bases(self, intervals: Intervals) -> Bases:
        """The intervals' bases end to end, with N where they pass an end of their contig."""
        pieces = (
            ("N" * -start + self.fetch(contig, max(0, start), end)).ljust(end - start, "N")
            for contig, start, end in _places(intervals)
        )
        return encode("".join(pieces))

    def ids(self, intervals: Intervals) -> Iterator[str]:
        return (f"{self.names[contig]}:{start}-{end}" for contig, start, end in _places(intervals))

    def number(self, name: str) -> int:
        """The contig of this or else of a kindred name, or -1."""
        exact, kindred = self._numbers
        return exact.get(name, kindred.get(_plain(name), -1))

    @cached_property
    def _numbers(self) -> tuple[dict[str, int], dict[str, int]]:
        exact = {name: number for number, name in enumerate(self.names)}
        return exact, {_plain(name): number for name, number in reversed(exact.items())}

    def match_contigs(self, path: Path, names: Iterable[str]) -> dict[str, int]:
        """The genome's number for each of another file's contigs that it has."""
        names = list(names)
        matched = {name: number for name in names if (number := self.number(name)) >= 0}
        if not matched:
            raise InputError(
                f"{path} ({_some(names)}) and {self.source} ({_some(self.names)}) have no contig in common. "
                "Give files of one assembly."
            )
        if renamed := next((name for name in matched if name != self.names[matched[name]]), None):
            ours = self.names[matched[renamed]]
            log.warning("%s: contigs take the genome's names, such as %r for %r.", path, ours, renamed)
        return matched

    def match_header(self, path: Path, lengths: Mapping[str, int]) -> dict[str, int]:
        """As `match_contigs`, for a file that states its contigs' lengths, which must be the genome's."""
        matched = self.match_contigs(path, lengths)
        self.check_lengths(path, {name: lengths[name] for name in matched})
        return matched

    def check_lengths(self, path: Path, lengths: Mapping[str, int]) -> None:
        for name, length in lengths.items():
            if length != (ours := self.lengths[self.number(name)]):
                raise InputError(
                    f"{excerpt(name)} has {length:,} bp in {path} but {ours:,} bp "
                    f"in {self.source}. Give files of one assembly."
                )


@contextmanager
def open_genome(path: Path) -> Iterator[Genome]:
    """Use the file's own index if it has a current one. Otherwise index a copy in the temporary folder."""
    with tempfile.TemporaryDirectory(prefix="motifprint-") as folder:
        indexed = path if has_index(path) else indexed_copy(path, Path(folder) / "genome.fa")
        try:
            genome = Genome(indexed.absolute(), path)  # htslib would fetch a path that starts like a URL
        except (OSError, ValueError):
            raise unfit_index(path) from None
        with genome.fasta:
            yield genome


@lru_cache(1)
def _reopened(indexed: Path, source: Path) -> Genome:
    """A worker gets the genome with every task, and an index of many contigs takes long to read."""
    return Genome(indexed, source)


def _places(intervals: Intervals) -> Iterator[tuple[int, int, int]]:
    return zip(map(int, intervals.contig), map(int, intervals.start), map(int, intervals.end), strict=True)


def _plain(name: str) -> str:
    name = name.lower().removeprefix("chr")
    return MITOCHONDRION[0] if name in MITOCHONDRION else name


def _is_organelle(name: str, length: int) -> bool:
    name = name.lower().removeprefix("chr")
    if name.startswith("nc_"):
        return name[3:].partition(".")[0] in ACCESSIONS
    return name in MITOCHONDRION + PLASTID and (len(name) > 1 or length <= LONGEST_LETTERED)


def _some(names: list[str]) -> str:
    return ", ".join(map(excerpt, names[:3])) + (", ..." if len(names) > 3 else "")
