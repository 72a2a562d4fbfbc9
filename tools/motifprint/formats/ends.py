"""The ends of a sample's reads near its peaks, as HDF5: a small file that stands in for the reads."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Ints
from motifprint.core.intervals import Intervals, along_genome, on_contigs
from motifprint.core.read_ends import ReadCounts, ReadEnds
from motifprint.errors import InputError
from motifprint.formats.genome import Genome
from motifprint.formats.hdf5 import create_hdf5, open_hdf5
from motifprint.formats.versions import Format

ENDS = Format("motifprint file of read ends", 1, "call-footprints --ends")
ROW = np.dtype([("contig", "<i4"), ("position", "<i8"), ("size", "<u2"), ("strand", "u1")])
CHUNK = 1 << 17  # rows


def write_ends(
    path: Path, ends: Iterable[tuple[int, Ints, Ints]], regions: Intervals, counts: ReadCounts, genome: Genome
) -> None:
    """`ends` has, in any order and number, a strand with its unshifted places and their fragments' sizes."""
    with create_hdf5(path, ENDS) as file:
        file.attrs.update(used=counts.used, dropped=json.dumps(counts.dropped))
        file["contigs/names"] = genome.names
        file["contigs/lengths"], file["fragment_sizes"] = genome.lengths, counts.sizes
        file["regions"] = np.array([regions.contig, regions.start, regions.end])
        table = file.create_dataset(
            "ends",
            (0,),
            ROW,
            maxshape=(None,),
            chunks=(CHUNK // 8,),
            shuffle=True,
            compression=1,
            fletcher32=True,
        )
        for strand, places, sizes in ends:
            rows = np.empty(len(places), ROW)
            rows["contig"], rows["position"] = on_contigs(places)
            rows["size"], rows["strand"] = sizes, strand
            table.resize(len(table) + len(rows), 0)
            table[len(table) - len(rows) :] = rows


def read_ends(path: Path, regions: Intervals, genome: Genome) -> Iterator[ReadEnds]:
    """Check now that the file covers the regions, and read later."""
    with open_hdf5(path, ENDS) as file:
        lengths = dict(zip(file["contigs/names"].asstr()[:], file["contigs/lengths"][:], strict=True))
        matched = genome.match_header(path, lengths)
        contigs = np.array([matched.get(name, -1) for name in lengths])
        contig, start, end = file["regions"][:]
        dropped = Counter(json.loads(file.attrs["dropped"]))
        counts = ReadCounts(int(file.attrs["used"]), dropped, file["fragment_sizes"][:])
    if missing := regions.without(Intervals.plain(contigs[contig], start, end)):
        raise InputError(
            f"{path} was made for other peaks, and lacks {next(genome.ids(missing))}. "
            "Give the same peaks and blacklist throughout, or the reads themselves."
        )
    return _chunks(path, contigs, counts)


def _chunks(path: Path, contigs: Ints, counts: ReadCounts) -> Iterator[ReadEnds]:
    with open_hdf5(path, ENDS) as file:
        for first in range(0, len(file["ends"]) or 1, CHUNK):
            rows = file["ends"][first : first + CHUNK]
            places, sizes = along_genome(contigs[rows["contig"]], rows["position"]), rows["size"]
            reverse = rows["strand"] == 1
            strands = (places[~reverse], places[reverse])
            yield ReadEnds(strands, (sizes[~reverse], sizes[reverse]), ReadCounts() if first else counts)
