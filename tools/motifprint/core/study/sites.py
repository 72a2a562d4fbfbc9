"""The sites that every sample is measured at."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motifprint.core.arrays import Columns, Floats, Ints
from motifprint.core.intervals import along_genome
from motifprint.core.protection import match_weights
from motifprint.core.regions import Regions
from motifprint.core.scanning import Sites, scan
from motifprint.core.study.motifs import StudyMotif
from motifprint.settings.scan_motifs import ScanSettings

FOLDS = 32  # groups of peaks, between which a change must hold up


@dataclass(frozen=True)
class StudySites(Columns):
    """Of all motifs, in the genome's order. A human study has tens of millions, so the types are small."""

    place: Ints  # of the centre, along the genome
    motif: Ints
    fold: Ints
    weight: Floats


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
