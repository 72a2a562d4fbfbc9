"""The changes as rows, the surest first."""

import math
from collections.abc import Sequence

import numpy as np

from motifprint.core.arrays import Floats, spans
from motifprint.core.artefacts import artefact
from motifprint.core.study.changes import Changes
from motifprint.core.study.design import Design
from motifprint.core.study.measures import CENTRE
from motifprint.core.study.motifs import StudyMotif
from motifprint.core.study.results import SHARES_SITES, MotifChange
from motifprint.core.study.sites import StudySites
from motifprint.settings.compare_samples import CHANGE_LEVEL

TOO_FEW = "too few sites or cuts"
SHARED = 0.2  # of a motif's sites, by weight. Unrelated motifs share a few in a hundred.


def ranked_changes(
    motifs: Sequence[StudyMotif], sites: StudySites, changes: Changes, design: Design
) -> tuple[list[int], list[MotifChange]]:
    """The motifs' numbers in order, and a row for each motif and condition.

    The smaller p-value ranks a row. But a factor shows in every motif that its sites resemble, so among
    the motifs that changed, those that follow another come last.
    """
    counts = sites.totals(len(motifs), weighted=False)
    rows, keys = list[MotifChange](), []
    for other, condition in enumerate(design.others):
        own = Changes(*(values[..., other] for values in changes))
        leaders = find_leaders(sites, own)
        surest = np.nan_to_num(np.fmax(own.p, own.between_peaks).min(axis=0), nan=2).tolist()
        figures = np.stack([own.change, own.p, own.q], axis=1).reshape(-1, len(motifs)).T.tolist()
        for number, (motif, family, discovered, _) in enumerate(motifs):
            notes = [
                TOO_FEW if math.isnan(figures[number][0]) else "",
                f"{SHARES_SITES} {motifs[leaders[number]].title}" if number in leaders else "",
                artefact(motif) if discovered else "",
            ]
            row = MotifChange._make(
                (
                    *(motif.name, family.name if family else "", condition, design.reference),
                    *(None if math.isnan(figure) else figure for figure in figures[number]),
                    int(counts[number]),
                    "discovered" if discovered else "database",
                    ", ".join(family.members) if family else "",
                    "; ".join(filter(None, notes)),
                )
            )
            keys.append((not row.changed, number in leaders, surest[number], number, len(rows)))
            rows.append(row)
    keys.sort()
    return list(dict.fromkeys(key[-2] for key in keys)), [rows[key[-1]] for key in keys]


def find_leaders(sites: StudySites, changes: Changes) -> dict[int, int]:
    """For each changed motif that shares its sites with one whose like change is clearer, that one.

    Donors move all of them alike, so it is the test between peaks that tells whose sites fit best.
    """
    called = changes.q < CHANGE_LEVEL
    evidence = np.where(called, changes.between_peaks, np.inf)
    measure, waiting = evidence.argmin(axis=0), np.isfinite(evidence.min(axis=0))
    weights = sites.totals(len(waiting), weighted=True)
    numbers, leaders = np.arange(len(waiting)), dict[int, int]()
    for leader in np.argsort(evidence.min(axis=0), kind="stable").tolist():
        if waiting[leader]:
            waiting[leader] = False
            alike = changes.change[measure, numbers] * changes.change[measure, leader] > 0
            follows = waiting & alike & (_weight_near(sites, leader, len(waiting)) >= SHARED * weights)
            leaders |= dict.fromkeys(numbers[follows].tolist(), leader)
            waiting &= ~follows
    return leaders


def _weight_near(sites: StudySites, motif: int, motifs: int) -> Floats:
    """For each motif, the weight of its sites that lie in the footprints of `motif`."""
    places = sites.place[sites.motif == motif]
    first, end = np.searchsorted(sites.place, [places - CENTRE, places + CENTRE + 1])
    return sites[np.unique(spans(first, end - first))].totals(motifs, weighted=True)
