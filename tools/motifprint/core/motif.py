"""A motif: the probability of each base at each position of a binding site."""

import re
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from motifprint.core.arrays import Floats

UNIFORM = np.full(4, 0.25)
UNKNOWN_SITES = 20  # what the MEME format assumes of a motif that does not say

_IUPAC = np.array(list("NACMGRSVTWYHKDBN"))  # by the sum of A = 1, C = 2, G = 4 and T = 8
_HOCOMOCO_SUFFIX = re.compile(r"(?<=.)(_HUMAN|_MOUSE)?\.H\d\d[A-Z]+\..*")


@dataclass(frozen=True, eq=False)
class Motif:
    name: str
    matrix: Floats  # [width, 4]: probabilities of A, C, G and T
    alt_name: str = ""
    sites: int = UNKNOWN_SITES
    log_e: float | None = None  # the E-value's natural logarithm, since it can be too small for a float
    family: str = ""  # of the factor, where the database tells it

    @property
    def width(self) -> int:
        return len(self.matrix)

    @property
    def label(self) -> str:
        """What a biologist calls it: GATA1 for both `MA0035.5 GATA1` and `GATA1_HUMAN.H11MO.1.A`."""
        return readable(self.alt_name or self.name)

    @property
    def consensus(self) -> str:
        """In IUPAC letters, each of which stands for the bases at least half as likely as the best."""
        likely = self.matrix >= self.matrix.max(axis=1, keepdims=True) / 2
        return "".join(_IUPAC[likely @ (1, 2, 4, 8)])

    @property
    def information(self) -> Floats:
        """Bits at each position, from 0 to 2."""
        entropy = -np.sum(self.matrix * np.log2(np.where(self.matrix > 0, self.matrix, 1)), axis=1)
        bits: Floats = np.maximum(2 - entropy, 0)
        return bits

    def reverse_complement(self) -> Self:
        return replace(self, matrix=self.matrix[::-1, ::-1])

    def smoothed(self, pseudocount: float, background: Floats = UNIFORM) -> Floats:
        """The matrix as if `pseudocount` more sites had been drawn from the background."""
        return (self.matrix * self.sites + pseudocount * background) / (self.sites + pseudocount)


def from_iupac(letters: str) -> Floats:
    """A matrix in which the bases that each letter stands for are equally likely."""
    sets = np.array([_IUPAC[1:].tolist().index(letter) + 1 for letter in letters])
    allowed = sets[:, None] >> np.arange(4) & 1
    matrix: Floats = allowed / allowed.sum(axis=1, keepdims=True)
    return matrix


def readable(name: str) -> str:
    return _HOCOMOCO_SUFFIX.sub("", name)
