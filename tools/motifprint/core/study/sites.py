"""The sites that every sample is measured at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from motifprint.core.arrays import Columns, Floats, Ints
from motifprint.core.intervals import along_genome
from motifprint.core.protection import match_weights
from motifprint.core.regions import Regions
from motifprint.core.scanning import Sites, scan
from motifprint.core.study.motifs import StudyMotif
from motifprint.settings.scan_motifs import ScanSettings

FOLDS = 32  # groups of peaks, between which a change must hold up
COUNTED_AT_ONCE = 1 << 20  # sites


@dataclass(frozen=True)
class StudySites(Columns):
    """Of all motifs, in the genome's order. A human study has tens of millions, so the types are small."""

    place: Ints  # of the centre, along the genome
    motif: Ints
    fold: Ints
    weight: Floats

    @classmethod
    def gather(cls, parts: Iterable[Self]) -> Self:
        """As `join`, into buffers that grow, so that no site is held twice."""
        buffers = [bytearray() for _ in fields(cls)]
        for part in parts:
            for buffer, column in zip(buffers, vars(part).values(), strict=True):
                buffer.extend(column.tobytes())
        columns = zip(buffers, vars(part).values(), strict=True)
        return cls(*(np.frombuffer(buffer, column.dtype) for buffer, column in columns))

    def totals(self, motifs: int, *, weighted: bool) -> Floats:
        """Each motif's sites, or their weight. In parts, since bincount widens both columns to 8 bytes."""
        totals = np.zeros(motifs)
        for part in (self[first : first + COUNTED_AT_ONCE] for first in range(0, len(self), COUNTED_AT_ONCE)):
            totals += np.bincount(part.motif, part.weight if weighted else None, motifs)
        return totals


def family_sites(regions: Regions, motifs: Sequence[StudyMotif], max_p_value: float) -> StudySites:
    """A motif's sites are those of all that it stands for, each place once. `regions` are in order."""
    settings = ScanSettings(max_p_value=max_p_value, short_motifs=True)
    found = iter(scan(regions.sequences.bases, [m for entry in motifs for m in entry.members], settings))
    parts = []
    for number, entry in enumerate(motifs):
        own = [(next(found), member.width) for member in entry.members]
        centres = np.concatenate([sites.centres(width) for sites, width in own])
        p = np.concatenate([sites.p for sites, _ in own])
        sites = Sites(centres, np.zeros(len(p), bool), -p, p)[np.argsort(centres, kind="stable")]
        sites = sites[sites.distinct(entry.motif.width)]
        parts.append(
            StudySites(
                place=along_genome(*regions.place(sites.position)),
                motif=np.full(len(sites), number, np.min_scalar_type(len(motifs))),
                fold=(regions.sequences.locate(sites.position)[0] % FOLDS).astype(np.uint8),
                weight=match_weights(sites.p, max_p_value).astype(np.float16),
            )
        )
    joined = StudySites.join(parts)
    return joined[np.argsort(joined.place, kind="stable")]
