"""Seeds: words, whole or with a gap, that are enriched and that the model relies on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, Mask
from motifprint.core.dna import N
from motifprint.core.finder.contrast import Contrast
from motifprint.core.jit import jit
from motifprint.core.kmers import Vocabulary, kmer_codes

BEST_OF_SHAPE = 40
CONSENSUS_WEIGHT = 0.75  # of a seed's base in its first matrix; the rest is background


@dataclass(frozen=True)
class Shape:
    left: int
    gap: int
    right: int


# The gaps reach to the half-sites of dimers, such as Abf1's TCAnnnnnnACG.
SHAPES = (Shape(4, 0, 3), *(Shape(3, gap, 3) for gap in range(12)))
HALVES = 3, 4  # bp
ONE_EACH = np.empty(0, np.float32)  # in place of values; None would make numba compile the loop twice


class Words:
    """Counts the words of any shape in some bases."""

    def __init__(self, bases: Bases) -> None:
        self.halves = {k: kmer_codes(bases.astype(np.uint16), k) for k in HALVES}

    def tally(self, shape: Shape, values: Floats = ONE_EACH) -> Floats:
        """For each word of the shape's vocabulary, the sum of the values at the places where it starts."""
        table = np.zeros(((N + 1) ** shape.left, (N + 1) ** shape.right), np.float32)
        _add(self.halves[shape.left], self.halves[shape.right][shape.left + shape.gap :], values, table)
        return np.bincount(_vocabulary(shape.left + shape.right).node_by_code, table.ravel())[:-1].astype("f")


def ranked_seeds(contrast: Contrast, attribution: Floats | None) -> Iterator[Bases]:
    """The best words first, with N in their gaps. `attribution` runs along the positives' bases."""
    bases, others = contrast.unexplained()
    positives, negatives = Words(bases), Words(others)
    halves = {} if attribution is None else _above_average(attribution, bases != N)
    words, merits = [], []
    for shape in SHAPES:
        count, chance = positives.tally(shape), negatives.tally(shape)
        ratio = contrast.ratio(shape.left + shape.gap + shape.right)
        merit = (count - chance / ratio) / np.sqrt((count + chance) / ratio + 2)
        if halves:
            # Times 0 to 2, by how the word's mean attribution stands among those of all places.
            right = halves[shape.right][shape.left + shape.gap :]
            values = halves[shape.left][: len(right)] + right
            spread = np.sqrt(values @ values / max(count.sum(), 1)) or 1
            merit *= 1 + np.tanh(positives.tally(shape, values) / (count + 2) / spread)
        best = np.argpartition(-merit, BEST_OF_SHAPE)[:BEST_OF_SHAPE]
        kmers = _vocabulary(shape.left + shape.right).kmers
        words += list(np.insert(kmers[best], [shape.left] * shape.gap, N, axis=1))
        merits += merit[best].tolist()
    return (words[index] for index in np.argsort(np.negative(merits), kind="stable") if merits[index] > 0)


def seed_matrix(word: Bases, background: Floats) -> Floats:
    letters = np.vstack([np.eye(4), background])[word]
    return CONSENSUS_WEIGHT * letters + (1 - CONSENSUS_WEIGHT) * background


def _above_average(attribution: Floats, known: Mask) -> dict[int, Floats]:
    """By a half's length: how far its attribution at each place exceeds that of as many average bases."""
    centred = ((attribution - attribution @ known / max(known.sum(), 1)) * known).astype(np.float32)
    return {k: np.convolve(centred, np.ones(k, np.float32))[k - 1 :] for k in HALVES}


@cache
def _vocabulary(k: int) -> Vocabulary:
    return Vocabulary(k, both_strands=True)


@jit
def _add(lefts: Ints, rights: Ints, values: Floats, table: Floats) -> None:
    for i in range(len(rights)):
        table[lefts[i], rights[i]] += values[i] if len(values) else np.float32(1)
