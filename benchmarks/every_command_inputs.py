"""The simulated inputs of every_command.py, in each size and shape."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import get_args

import numpy as np
import pysam
from footprints_common import planted_motifs

from motifprint.core.arrays import Ints
from motifprint.core.dna import decode
from motifprint.core.intervals import Intervals
from motifprint.core.simulation.genome import SimulatedGenome, simulate_genome
from motifprint.core.simulation.reads import simulate_fragments
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.formats.bed import read_bed, write_bed
from motifprint.formats.genome import open_genome
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.motifs import write_meme
from motifprint.formats.sequences import write_fasta
from motifprint.formats.tables import write_table
from motifprint.settings.match_motifs import Taxon
from motifprint.settings.simulation import SimulationSettings
from motifprint.steps.simulate_sample import write_truth

LIBRARIES = ("control_1", "control_2", "treated_1", "treated_2")
FRAGMENTS_PER_PEAK = 200
SHARES, PROTECTIONS = [0.3] + [0.03] * 10, [0.9] + [0.7] * 10  # one dominant factor, and ten weaker ones

Fragments = Iterator[tuple[str, Ints, Ints]]  # a contig's name, and sorted starts with their ends


@dataclass(frozen=True)
class Shape:
    peaks: int = 50_000
    sequences: int = 20_000
    length: int = 101
    places: int = 100_000  # variants, and footprints of another caller
    motifs: int = 20  # known ones, to match and to report
    scaffolds: bool = False  # whether each peak is on a contig of its own
    genome_length: int = 0  # that unknown bases fill the genome up to

    def times(self, factor: float) -> "Shape":
        counts = ("peaks", "sequences", "places")
        return replace(self, **{name: round(getattr(self, name) * factor) for name in counts})


def make_sample(folder: Path, shape: Shape) -> None:
    """One sample's fragments, dealt out to four libraries: pooled they are a sample, and apart a study."""
    settings = SimulationSettings(peaks=shape.peaks, contigs=25, fragments=FRAGMENTS_PER_PEAK * shape.peaks)
    motifs = planted_motifs()
    truth = simulate_genome([motif.matrix for motif in motifs], settings, SHARES, PROTECTIONS)
    fragments = ((f"chr{n + 1}", *ends) for n, ends in enumerate(simulate_fragments(truth, settings)))
    if shape.scaffolds:
        truth, fragments = into_scaffolds(truth, fragments, settings.gap // 2)
    write_truth(folder, truth, motifs)
    if shape.genome_length:
        texts = (decode(bases).ljust(shape.genome_length // settings.contigs, "N") for bases in truth.contigs)
        write_fasta(folder / "genome.fa", (f"chr{n + 1}" for n in range(settings.contigs)), texts)
        pysam.faidx(str(folder / "genome.fa"))
    with ExitStack() as stack:
        files = [
            stack.enter_context(pysam.BGZFile(f"{folder}/{name}.bed.gz", "w1", None)) for name in LIBRARIES
        ]
        for contig, starts, ends in fragments:
            rows = np.c_[starts, ends]
            for number, file in enumerate(files):
                own = rows[number :: len(files)]
                file.write(f"{contig}\t%d\t%d\n".encode() * len(own) % tuple(own.ravel().tolist()))
    rows = [(name, name.split("_")[0], f"{name}.bed.gz") for name in LIBRARIES]
    write_table(folder / "samples.tsv", ("sample", "condition", "reads"), rows)


def into_scaffolds(
    truth: SimulatedGenome, fragments: Fragments, lead: int
) -> tuple[SimulatedGenome, Fragments]:
    """The same DNA, broken `lead` bp before each peak. Fragments across a break are lost."""
    peaks = truth.peaks
    origins = peaks.start - lead
    breaks = [[*origins[peaks.contig == n].tolist(), len(bases)] for n, bases in enumerate(truth.contigs)]
    contigs = [bases[a:b] for bases, own in zip(truth.contigs, breaks, strict=True) for a, b in pairwise(own)]

    def moved(places: Intervals) -> Intervals:
        row = np.searchsorted(peaks.along_genome(origins), places.along_genome(places.start), "right") - 1
        start, end, summit = np.array([places.start, places.end, places.summit]) - origins[row]
        return Intervals(row, start, end, places.score, summit)

    def pieces() -> Iterator[tuple[Ints, Ints]]:
        for (_, starts, ends), own in zip(fragments, breaks, strict=True):
            for (origin, end), rows in zip(
                pairwise(own), pairwise(np.searchsorted(starts, own)), strict=True
            ):
                whole = ends[slice(*rows)] <= end
                yield starts[slice(*rows)][whole] - origin, ends[slice(*rows)][whole] - origin

    named = ((f"chr{n + 1}", *ends) for n, ends in enumerate(pieces()))
    return SimulatedGenome(contigs, moved(peaks), moved(truth.sites), truth.motif), named


def make_places(folder: Path, shape: Shape) -> None:
    """Scored footprints and single-base variants, at random places of the peaks."""
    rng = np.random.default_rng(0)
    with open_genome(folder / "genome.fa") as genome:
        peaks = read_bed(folder / "peaks.narrowPeak", genome)
        hosts = peaks[np.sort(rng.integers(len(peaks), size=shape.places))]
        start = rng.integers(hosts.start, hosts.end)
        places = Intervals(hosts.contig, start, start + 1, rng.exponential(size=len(start)), start).sorted()
        write_bed(folder / "called.bed", places.widened(10), genome)
        alleles = zip(places.contig.tolist(), places.end.tolist(), genome.texts(places), strict=True)
        rows = ((genome.names[n], at, ".", ref, "CGTA"["ACGT".index(ref)]) for n, at, ref in alleles)
        write_table(folder / "variants.vcf", ("#CHROM", "POS", "ID", "REF", "ALT"), rows)


def make_sequences(folder: Path, shape: Shape) -> None:
    matrices = [motif.matrix for motif in planted_motifs()]
    for name, count in (("sequences.fa", shape.sequences), ("quarter.fa", shape.sequences // 4)):
        rng = np.random.default_rng(count)
        sequences, _ = planted_sequences(matrices, [0.08] * len(matrices), count, rng, shape.length)
        write_fasta(folder / name, map(str, range(count)), map(decode, sequences))


def make_motifs(folder: Path, shape: Shape) -> None:
    """The planted motifs, and then an even choice of the others in all of JASPAR."""
    planted = {motif.name: motif for motif in planted_motifs()}
    known = {m.name: m for taxon in get_args(Taxon) for m in read_jaspar(taxon) if m.name not in planted}
    rows = np.linspace(0, len(known) - 1, max(0, shape.motifs - len(planted))).astype(int)
    others = list(known.values())
    write_meme(folder / "known.meme", [*planted.values(), *(others[row] for row in rows)][: shape.motifs])


# Each maker, the files that it needs, and those that it writes. The last is written last.
MAKERS: list[tuple[Callable[[Path, Shape], None], list[str], list[str]]] = [
    (make_sample, [], ["genome.fa", "peaks.narrowPeak", *(f"{n}.bed.gz" for n in LIBRARIES), "samples.tsv"]),
    (make_places, ["genome.fa"], ["called.bed", "variants.vcf"]),
    (make_sequences, [], ["sequences.fa", "quarter.fa"]),
    (make_motifs, [], ["known.meme"]),
]
