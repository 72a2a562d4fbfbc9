"""The DNA to scan: a file of sequences, or intervals of a genome."""

from pathlib import Path

import numpy as np

from motifprint.core.arrays import groups
from motifprint.core.dna import Sequences
from motifprint.core.intervals import Intervals
from motifprint.core.regions import Regions
from motifprint.errors import InputError
from motifprint.formats.genome import Genome
from motifprint.formats.sequences import gather, read_records

FETCHED_AT_ONCE = 1 << 22  # bp: on their way from text to codes they are held five times


def read_regions(path: Path) -> Regions:
    """Sequences of any length, placed by their ids where those are coordinates."""
    sample = gather(read_records(path))
    return Regions.from_ids(sample.ids, sample.sequences)


def fetch_regions(intervals: Intervals, genome: Genome) -> Regions:
    """Overlapping intervals are joined, so that no site is found twice."""
    merged = intervals.merged()
    parts = groups(np.cumsum(merged.end - merged.start) // FETCHED_AT_ONCE)
    sequences = Sequences.join(Sequences.from_text(genome.texts(merged[rows])) for rows in parts)
    return Regions(sequences, genome.names, merged.contig, merged.start)


def sequence_intervals(path: Path, genome: Genome) -> Intervals:
    """Where on the genome the sequences of a file were cut from."""
    regions = read_regions(path)
    numbers = genome.match_contigs(path, regions.contigs)
    contig = np.array([numbers.get(name, -1) for name in regions.contigs])[regions.contig]
    end = regions.start + regions.sequences.lengths
    if (contig < 0).any() or (end > genome.lengths[contig]).any():
        raise InputError(
            f"not every id of {path} is a place in {genome.source}, written as contig:start-end."
        )
    return Intervals.plain(contig, regions.start, end)
