"""Families of factors. A motif cannot tell GATA1 from GATA3, so it is named for all that it resembles."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from motifprint.core.likeness import likenesses
from motifprint.core.motif import Motif

ALIKE = 0.85  # the likeness from which two motifs are taken for one family's

_STEM = re.compile(r"[A-Za-z]{2,}(?=\d)")
_SERIAL = re.compile(r"Z[BFKNS].*|CG|AT|MA|MOTIF|Y[A-P][LR]")  # stems that number genes of no one kind


@dataclass(frozen=True)
class Family:
    members: tuple[str, ...]  # the factors' names, the closest first

    @classmethod
    def of(cls, labels: Iterable[str]) -> "Family":
        """Databases hold several motifs of a factor, and spell the mouse's Gata1 and the human GATA1."""
        distinct: dict[str, str] = {}
        for label in labels:
            distinct.setdefault(label.upper(), label)
        return cls(tuple(distinct.values()))

    @property
    def name(self) -> str:
        """`GATA family` for GATA2 with GATA4, `REB1-like` for REB1 with NSI1, and `ABF1` for ABF1 alone."""
        closest, *others = self.members
        if any(namesakes(closest, other) for other in others):
            return f"{_stem(closest)} family"
        return f"{closest}-like" if others else closest


def families_within(motifs: Sequence[Motif]) -> list[Family]:
    """For each motif of a database, its own factor and those whose motifs are alike."""
    families = []
    for motif, row in zip(motifs, likenesses(motifs), strict=True):
        alike = np.argsort(-row, kind="stable")[: np.sum(row >= ALIKE)]
        families.append(Family.of([motif.label, *(motifs[other].label for other in alike)]))
    return families


def namesakes(one: str, other: str) -> bool:
    """Whether two factors' names differ only from their numbers on, as those of paralogues do."""
    return _stem(one) == _stem(other) != ""


def _stem(label: str) -> str:
    found = _STEM.match(label.upper())
    return found[0] if found and not _SERIAL.fullmatch(found[0]) else ""
