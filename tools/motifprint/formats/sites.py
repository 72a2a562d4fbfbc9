"""What scan-motifs writes: sites as BED, and the summary of each motif."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import getitem
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Floats, Ints
from motifprint.core.intervals import along_genome, on_contigs
from motifprint.core.motif import Motif
from motifprint.core.protection import Call
from motifprint.core.regions import Regions
from motifprint.core.scan_tables import MotifSummary
from motifprint.core.scanning import Sites
from motifprint.formats.tables import write_table

BATCH = 200_000  # sites that are merged and written at a time, about
SAMPLED = 100  # one site in so many tells where to end the batches


def write_sites(
    path: Path,
    regions: Regions,
    motifs: Sequence[Motif],
    sites: Sequence[Sites],
    footprints: tuple[Floats, Ints] | None = None,
) -> int:
    """BED6 and the p-value, in the order of `sort -k1,1 -k2,2n`. Returns the number of lines.

    `footprints` has a score and a call for every site, motif after motif, and adds them as two columns.
    """
    if not any(sites):
        path.write_text("")
        return 0
    alphabetical = sorted(range(len(regions.contigs)), key=regions.contigs.__getitem__)
    ranked = replace(regions, contig=np.argsort(alphabetical)[regions.contig])
    contigs, calls = np.array(regions.contigs, object)[alphabetical], np.array(list(map(str, Call)), object)
    names, widths = np.array([m.name for m in motifs], object), np.array([m.width for m in motifs])
    line = "%s\t%d\t%d\t%s\t%.2f\t%s\t%.3g" + ("\t%.4g\t%s\n" if footprints else "\n")
    firsts, count = np.cumsum([0, *map(len, sites)]), 0
    with path.open("w", encoding="utf-8") as file:
        for place, motif, row, found in _in_order(ranked, sites):
            contig, start = on_contigs(place)
            strand = np.where(found.reverse, "-", "+")
            columns = [
                contigs[contig],
                start,
                start + widths[motif],
                names[motif],
                found.score,
                strand,
                found.p,
            ]
            if footprints:
                columns += [footprints[0][firsts[motif] + row], calls[footprints[1][firsts[motif] + row]]]
            file.writelines(map(line.__mod__, zip(*(column.tolist() for column in columns), strict=True)))
            count += len(place)
    return count


def write_summary(path: Path, rows: Sequence[MotifSummary], measured: bool) -> None:
    width = len(MotifSummary._fields) - (0 if measured else len(MotifSummary._field_defaults))
    write_table(path, MotifSummary._fields[:width], (row[:width] for row in rows))


def _in_order(regions: Regions, sites: Sequence[Sites]) -> Iterator[tuple[Ints, Ints, Ints, Sites]]:
    """Batches of sites along the genome: their places, their motifs, their rows there, and themselves."""
    places, rows = zip(*(_once_in_order(regions, found) for found in sites), strict=True)
    edges = np.sort(np.concatenate([own[::SAMPLED] for own in places]))[:: BATCH // SAMPLED]
    bounds = np.array([[*np.searchsorted(own, edges), len(own)] for own in places])
    for first, end in pairwise(bounds.T):
        parts = list(map(slice, first.tolist(), end.tolist()))
        place, row = (np.concatenate(list(map(getitem, column, parts))) for column in (places, rows))
        found = Sites.join([own[kept[part]] for own, kept, part in zip(sites, rows, parts, strict=True)])
        order = np.argsort(place, kind="stable")
        yield place[order], np.repeat(np.arange(len(sites)), end - first)[order], row[order], found[order]


def _once_in_order(regions: Regions, sites: Sites) -> tuple[Ints, Ints]:
    """The places of a motif's sites, and their rows. Sequences that overlap hold some sites twice."""
    place = along_genome(*regions.place(sites.position))
    rows = np.lexsort((sites.reverse, place))
    rows = rows[(np.diff(place[rows], prepend=-1) != 0) | np.diff(sites.reverse[rows], prepend=False)]
    return place[rows], rows.astype(np.int32)
