"""The motifs of a study: one for each family, since a hundred homeobox motifs are one question."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from motifprint.core.families import ALIKE, Family, namesakes
from motifprint.core.likeness import likenesses
from motifprint.core.matching import Name
from motifprint.core.motif import Motif


class StudyMotif(NamedTuple):
    motif: Motif
    family: Family | None  # the known factors that it stands for
    discovered: bool
    members: Sequence[Motif]  # itself, and the motifs that it has taken in

    @property
    def title(self) -> str:
        return self.family.name if self.family else self.motif.name


def join_motifs(
    discovered: Sequence[Motif], known: Sequence[Motif], names: Mapping[str, Name]
) -> list[StudyMotif]:
    """Each motif that is kept takes in those like it. `names` are the discovered motifs' matches.

    Discovered motifs choose first, in their order. Then come the known ones, those that resemble most
    others first, so that a family is represented by its centre.
    """
    motifs, new = [*discovered, *known], len(discovered)
    similarity = likenesses(motifs)
    np.fill_diagonal(similarity, 2)  # first in its own family, also beside a copy
    support = np.where(similarity >= ALIKE, similarity, 0)[new:, new:].sum(axis=1)
    free, kept = np.ones(len(motifs), bool), []
    for number in [*range(new), *(new + np.argsort(-support, kind="stable")).tolist()]:
        if not free[number]:
            continue
        closest = np.argsort(-similarity[number], kind="stable")
        taken = closest[free[closest] & (similarity[number, closest] >= ALIKE)]
        free[taken] = False
        name = names.get(motifs[number].name) if number < new else None
        labels = [*(name.family.members if name else ()), *(motifs[n].label for n in taken if n >= new)]
        if number >= new:  # the centre of AP-1's motifs is BNC2's, but a biologist looks for FOSL
            labels = sorted(labels, key=lambda label: -sum(namesakes(label, other) for other in labels))
        family = Family.of(labels) if labels else None
        kept.append(StudyMotif(motifs[number], family, number < new, [motifs[n] for n in taken]))
    return kept
