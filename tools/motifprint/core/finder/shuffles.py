"""Bound sequences against their own shuffles, in which the sites of known motifs stay in place.

So a known motif is no longer enriched, but a longer one that holds it still is, by what it adds. Erasing the
sites would hide that one.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from motifprint.core.arrays import Bases, Floats, Mask, spans
from motifprint.core.dna import N, Sequences
from motifprint.core.finder.centres import centres, cropped
from motifprint.core.finder.contrast import Contrast, Scores
from motifprint.core.finder.sites import Searchable, best_sites, site_mask
from motifprint.core.shuffling import shuffled
from motifprint.settings.dataset import Shuffle

ENOUGH_SHUFFLED_BASES = 4_000_000  # a large sample needs fewer shuffles of each sequence


@dataclass(frozen=True)
class Shuffler:
    keep: Shuffle
    rng: np.random.Generator

    def __call__(self, sequences: Sequences, fixed: Mask, copies: int) -> Sequences:
        """So many copies of all, one after the other, shuffled between the `fixed` bases."""
        result = shuffled(Sequences.join([sequences.masked(fixed)] * copies), self.keep, self.rng)
        result.bases.reshape(copies, -1)[:, fixed] = sequences.bases[fixed]
        return result


@dataclass(frozen=True, kw_only=True)
class AgainstShuffles(Contrast):
    shuffler: Shuffler
    explained: Mask  # along the positives' bases

    @staticmethod
    def of(positives: Sequences, background: Floats, shuffler: Shuffler, most: int) -> "AgainstShuffles":
        explained = np.zeros(len(positives.bases), np.bool_)
        negatives = shuffler(positives, explained, _enough_copies(positives, most))
        return AgainstShuffles(
            Searchable(positives), Searchable(negatives), background, shuffler=shuffler, explained=explained
        )

    @property
    def copies(self) -> int:
        return len(self.negatives) // len(self.positives)

    def reshuffled(self, most: int) -> "AgainstShuffles":
        return self._with(self.positives, self.explained, _enough_copies(self.positives.sequences, most))

    def masked(self, unknown: Mask) -> "AgainstShuffles":
        return self._with(Searchable(self.positives.sequences.masked(unknown)), self.explained, self.copies)

    @cached_property
    def _centres(self) -> "AgainstShuffles":
        whole = self.positives.sequences
        part = self._with(Searchable(cropped(whole)), self.explained[centres(whole)], self.copies)
        return replace(part, central=True)

    def _with(self, positives: Searchable, explained: Mask, copies: int) -> "AgainstShuffles":
        negatives = Searchable(self.shuffler(positives.sequences, explained, copies))
        return replace(self, positives=positives, negatives=negatives, explained=explained)

    def ratio(self, width: int) -> float:
        return self.copies

    def scores(self, weights: Floats) -> Scores:
        bound, chance = best_sites(weights, self.positives, self.negatives)
        first, middle, last = (
            self.explained.take(bound.start + column, mode="clip")
            for column in (0, len(weights) // 2, len(weights) - 1)
        )
        lowest = np.minimum(bound.score, chance.score.reshape(self.copies, -1).min(axis=0))
        return Scores(bound, chance, np.where(first | middle | last, lowest, -np.inf))

    def unexplained(self) -> tuple[Bases, Bases]:
        unknown = self.explained * np.uint8(N)
        positives, negatives = super().unexplained()
        return np.maximum(positives, unknown), np.maximum(negatives.reshape(self.copies, -1), unknown).ravel()

    def without(self, weights: Floats, threshold: float) -> "AgainstShuffles":
        positives, old = self.positives.sequences, self.negatives.sequences
        sites, changed = site_mask(self.positives, weights, threshold)
        explained = self.explained | sites
        places = spans(positives.bounds[changed], positives.lengths[changed] + 1)
        fresh = self.shuffler(positives.take(changed), explained[places], self.copies)
        bases = old.bases.reshape(self.copies, -1).copy()
        bases[:, places] = fresh.bases.reshape(self.copies, -1)
        return replace(self, negatives=Searchable(Sequences(bases.ravel(), old.bounds)), explained=explained)


def _enough_copies(positives: Sequences, most: int) -> int:
    return min(most, -(-ENOUGH_SHUFFLED_BASES // len(positives.bases)))
