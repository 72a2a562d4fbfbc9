"""Tn5's preference for sequences, learned from a sample's own cuts.

For each strand it is the ratio of two second-order Markov models: one of the bases around the cuts,
offset by offset, and one of the bases near them, which were as accessible but were not cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, moving_mean, shares
from motifprint.core.cuts import LOCAL, Cuts
from motifprint.core.dna import N

RADIUS = 12  # bp on each side of a cut
CONTEXT = 2  # earlier bases that a base's chance depends on
GROUP = 5  # offsets that one look-up covers
PRIOR = 200  # cuts' worth of belief that the context makes no difference, which steadies shallow samples
OFFSETS, WORDS = 2 * RADIUS + 1, 4 ** (CONTEXT + 1)


@dataclass(frozen=True)
class Bias:
    log_ratios: Floats  # [strand, offset, the word that ends there]

    def predict(self, bases: Bases) -> Floats:
        """[strand, base]: the rate of cuts in naked DNA, about 1 on average; 0 near an unknown base."""
        words = _words(np.pad(bases, RADIUS), CONTEXT + GROUP)
        logarithm = np.zeros((2, len(bases)), np.float32)
        for row, tables in zip(logarithm, self._tables, strict=True):
            for first, table in zip(range(0, OFFSETS, GROUP), tables, strict=True):
                row += table.take(words[first + GROUP - 1 :][: len(bases)])
        known = moving_mean(bases == N, RADIUS + CONTEXT) == 0
        rates: Floats = np.exp(logarithm) * known
        return rates

    @cached_property
    def _tables(self) -> Floats:
        """[strand, group of offsets, the longer word that ends with the group]: sums of the log ratios."""
        within = np.arange(4 ** (CONTEXT + GROUP)) >> 2 * np.arange(GROUP)[::-1, None] & WORDS - 1
        return np.asarray(sum(self.log_ratios[:, step::GROUP].take(within[step], 2) for step in range(GROUP)))


def learn_bias(batches: Sequence[Cuts]) -> Bias:
    cut, near = np.zeros((2, OFFSETS, WORDS)), np.ones(WORDS)
    for cuts in batches:
        words, evened = _words(cuts.bases, CONTEXT + 1), cuts.evened()
        near += np.bincount(words, moving_mean(evened.sum(axis=0), LOCAL) * (cuts.bases != N), WORDS)
        for table, weights in zip(cut, evened, strict=True):
            at = np.flatnonzero(weights)
            weights = weights[at].astype(float)
            for offset, row in enumerate(table, -RADIUS):
                row += np.bincount(words[at + offset], weights, WORDS)

    cut, near = cut.reshape(2, OFFSETS, -1, 4), near.reshape(-1, 4)
    background = shares(near)
    by_base = (cut.sum(axis=2) + 1) / (cut.sum(axis=3) @ background + 1)
    foreground = shares(cut + PRIOR * shares(background * by_base[:, :, None]))
    return Bias(np.log(foreground / background).reshape(2, OFFSETS, WORDS).astype(np.float32))


def _words(bases: Bases, length: int) -> Ints:
    """The word that ends at each base, as a number. Unknown bases count as A."""
    digits = np.pad(bases & 3, (length - 1, 0)).astype(np.uint16)
    words = np.zeros(len(bases), np.uint16)
    for first in range(length):
        words = words * 4 + digits[first : first + len(bases)]
    return words.astype(np.intp)
