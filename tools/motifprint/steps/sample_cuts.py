"""From a sample's reads to its cuts in given regions, with a model of them."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints
from motifprint.core.cut_model import CutModel, fit_cut_model
from motifprint.core.cuts import MARGIN, Cuts, count_at, into_batches
from motifprint.core.intervals import CONTIG_ROOM, Intervals
from motifprint.core.parallel import Workers
from motifprint.core.read_ends import LONGEST_FRAGMENT, ReadCounts, ReadEnds
from motifprint.core.tn5_shift import UNSHIFTED, find_shift, moves_to_cuts
from motifprint.errors import InputError
from motifprint.formats.alignments import is_alignment, read_alignments
from motifprint.formats.ends import read_ends
from motifprint.formats.fragments import read_fragments
from motifprint.formats.genome import Genome
from motifprint.formats.hdf5 import is_hdf5
from motifprint.settings.call_footprints import ReadSettings, Shift

log = logging.getLogger(__name__)

TRAINING_BATCHES = 32  # the shift and the model are learned from about 3 Mb, spread over the genome
MOST_PAST_END = 0.01  # share of a file's reads
HELD = 500  # reads for each batch, before they are stored: every chunk of an unsorted file touches them all
STORED = np.dtype([("place", np.int64), ("size", np.int16)])


@dataclass(frozen=True)
class Batch:
    """Regions whose read ends wait in temporary files, so that memory does not grow with the depth."""

    regions: Intervals
    stem: Path
    shifts: dict[int, Shift]  # by the number of the file of reads

    def store(self, file: int, strand: int) -> Path:
        return Path(f"{self.stem}.{file}.{strand}")

    def ends(self) -> Iterator[tuple[int, Ints, Ints]]:
        """For each file and strand: the strand, and the reads' places and fragment sizes before any shift."""
        for file, shift in self.shifts.items():
            for strand in (0, 1):
                if (store := self.store(file, strand)).exists():
                    rows = np.fromfile(store, STORED)
                    sizes = (rows["size"] + shift.start - shift.end).clip(1, LONGEST_FRAGMENT)
                    yield strand, rows["place"] - shift[strand], sizes * (rows["size"] > 0)

    def load(self, genome: Genome) -> Cuts:
        return self.count(genome.bases(self.regions.widened(MARGIN)))

    def count(self, bases: Bases, weigh: Callable[[int, Ints, Ints], Floats] | None = None) -> Cuts:
        """`weigh` tells from what `ends` gives how much each cut counts for."""
        counts = np.zeros((2, len(bases)), np.float32)
        for strand, places, sizes in self.ends():
            weights = weigh(strand, places, sizes) if weigh else None
            counts[strand] += count_at(self.regions, places + moves_to_cuts(UNSHIFTED)[strand], weights)
        return Cuts(self.regions, bases, counts)


@dataclass(frozen=True)
class StoredCuts:
    batches: list[Batch]  # in the genome's order
    reads: ReadCounts
    shifts: list[Shift]  # of each file

    def training_batches(self) -> list[Batch]:
        return _spread(self.batches, dict(enumerate(self.shifts)))

    def ends(self) -> Iterator[tuple[int, Ints, Ints]]:
        """As `Batch.ends`, with each read once, though the margins of neighbouring batches overlap."""
        given = np.int64(-CONTIG_ROOM)
        for batch in self.batches:
            for file, shift in batch.shifts.items():
                for strand, places, sizes in replace(batch, shifts={file: shift}).ends():
                    new = places + shift[strand] >= given
                    yield strand, places[new], sizes[new]
            given = batch.regions.along_genome(batch.regions.end)[-1] + MARGIN


@dataclass(frozen=True)
class SampleCuts(StoredCuts):
    training: list[Cuts]
    model: CutModel


@contextmanager
def sample_cuts(
    reads: Sequence[Path], regions: Intervals, genome: Genome, settings: ReadSettings, workers: Workers
) -> Iterator[SampleCuts]:
    """As `stored_cuts`, with a model of them."""
    with stored_cuts(reads, regions, genome, settings, workers) as stored:
        training = [batch.load(genome) for batch in stored.training_batches()]
        yield SampleCuts(stored.batches, stored.reads, stored.shifts, training, fit_cut_model(training))


def open_reads(
    path: Path, regions: Intervals, genome: Genome, settings: ReadSettings, workers: Workers
) -> Iterator[ReadEnds]:
    """Check the file's header, if it has one. Its reads come later."""
    if is_hdf5(path):
        return read_ends(path, regions, genome)
    if is_alignment(path):
        return read_alignments(path, genome, settings.min_mapq, workers)
    return read_fragments(path, genome, workers)


@contextmanager
def stored_cuts(
    reads: Sequence[Path], regions: Intervals, genome: Genome, settings: ReadSettings, workers: Workers
) -> Iterator[StoredCuts]:
    """Read each file once, and pool the cuts. Any process can load a batch until the block ends."""
    streams = [open_reads(path, regions, genome, settings, workers) for path in reads]
    with tempfile.TemporaryDirectory(prefix="motifprint-") as folder:
        batches = [Batch(part, Path(folder, str(n)), {}) for n, part in enumerate(into_batches(regions))]
        total, shifts = ReadCounts(), []
        for file, (path, stream) in enumerate(zip(reads, streams, strict=True)):
            counts = _store(stream, batches, file)
            total.add(counts)
            if is_hdf5(path):  # read ends were checked, and their shift undone, when the file was made
                shifts.append(UNSHIFTED)
                continue
            _check_reads(path, counts, genome)
            shifts.append(
                settings.given_shift
                or _shift(path, [b.load(genome) for b in _spread(batches, {file: UNSHIFTED})])
            )
        yield StoredCuts([replace(batch, shifts=dict(enumerate(shifts))) for batch in batches], total, shifts)


def _store(stream: Iterable[ReadEnds], batches: list[Batch], file: int) -> ReadCounts:
    wide = [batch.regions.widened(MARGIN) for batch in batches]
    spans = np.array([(part.along_genome(part.start)[0], part.along_genome(part.end)[-1]) for part in wide])
    wanted = Intervals.join(wide).merged()
    edges = np.c_[wanted.along_genome(wanted.start), wanted.along_genome(wanted.end)].ravel()
    counts, held = ReadCounts(), ([np.empty(0, STORED)], [np.empty(0, STORED)])

    def spill(strand: int) -> None:
        rows = np.concatenate(held[strand])
        del held[strand][1:]
        rows = rows.take(np.argsort(rows["place"], kind="stable"))
        first, last = np.searchsorted(rows["place"], spans).T
        for number in np.flatnonzero(last > first):
            with batches[number].store(file, strand).open("ab") as store:
                store.write(rows[first[number] : last[number]].data)

    for ends in stream:
        counts.add(ends.counts)
        for strand, (places, sizes) in enumerate(zip(ends.strands, ends.sizes, strict=True)):
            order = np.argsort(places, kind="stable")  # the fastest on what is nearly sorted
            order = order[np.searchsorted(edges, places[order], side="right") % 2 == 1]
            rows = np.empty(len(order), STORED)
            rows["place"], rows["size"] = places[order], sizes[order]
            held[strand].append(rows)
            if sum(map(len, held[strand])) >= HELD * len(batches):
                spill(strand)
    spill(0)
    spill(1)
    return counts


def _spread(batches: list[Batch], shifts: dict[int, Shift]) -> list[Batch]:
    """An even choice among the batches that have cuts of those files."""
    filled = [
        b for b in batches if any(b.store(file, s).exists() for file in shifts for s in (0, 1))
    ] or batches
    rows = np.linspace(0, len(filled) - 1, min(len(filled), TRAINING_BATCHES)).astype(int)
    return [replace(filled[row], shifts=shifts) for row in rows]


def _shift(path: Path, training: list[Cuts]) -> Shift:
    if shift := find_shift(training):
        log.info(
            "%s: the reads are %s.", path, "not shifted" if shift == UNSHIFTED else f"shifted by {shift}"
        )
        return shift
    log.warning(
        "%s: the reads show no Tn5 pattern, so they are taken as not shifted. "
        "Are they very few, not ATAC-seq, or of another assembly? If they are shifted, give --shift.",
        path,
    )
    return UNSHIFTED


def _check_reads(path: Path, counts: ReadCounts, genome: Genome) -> None:
    dropped = ", ".join(f"{number:,} {rule}" for rule, number in counts.dropped.most_common()) or "none"
    if counts.dropped["past_contig_end"] > MOST_PAST_END * counts.used:
        raise InputError(
            f"{counts.dropped['past_contig_end']:,} reads of {path} lie past the end of their contig "
            f"in {genome.source}. Give files of one assembly."
        )
    if not counts.used:
        raise InputError(f"{path} has no read to use (dropped: {dropped}). Check the file, and --min-mapq.")
    log.info("%s: used %s reads; dropped: %s.", path, f"{counts.used:,}", dropped)
    if counts.sizes.max() > max(100, counts.sizes.sum() / 2):
        log.warning(
            "%s: most fragments are %d bp long. If its rows are reads, not fragments, give the BAM file.",
            path,
            counts.sizes.argmax(),
        )
