"""Bound sequences against negatives, and how well a matrix tells them apart."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, Mask
from motifprint.core.finder.centres import cropped
from motifprint.core.finder.scan import STEPS
from motifprint.core.finder.sites import BestSites, Searchable, best_sites, site_mask
from motifprint.core.jit import jit

COLUMN_COST = 0.6  # the evidence that a column gains by fitting noise
NARROWEST = 8  # while searching: narrower matrices settle on the genome's common words


@dataclass(frozen=True)
class Candidate:
    matrix: Floats  # [width, 4]: probabilities
    weights: Floats  # the same as log odds, in bits
    threshold: float  # bits: where its enrichment is most significant
    evidence: float  # the log likelihood ratio of that enrichment, less the cost of its columns
    bound: BestSites  # in the bound sequences, from the threshold up
    chance: BestSites  # the same in the negatives
    expected: float  # how many of the bound sequences' sites those would make
    central: bool  # whether all this is of the sequences' centres alone

    @property
    def enrichment(self) -> float:
        return (len(self.bound) + 1) / (self.expected + 1)

    @property
    def clarity(self) -> float:
        """The share of its sites that chance does not explain."""
        return max(0, 1 - 1 / self.enrichment)

    @property
    def merit(self) -> float:
        """Evidence alone would prefer a vague matrix with many sites to the sharp ones that it blurs."""
        return self.evidence * self.clarity**2


@dataclass(frozen=True)
class Scores:
    """A matrix's best site in every sequence.

    A known motif's site is in a sequence and in all its shuffles. Hits that it alone makes would dilute the
    enrichment, so those sequences count only at thresholds above the lowest of their scores.
    """

    bound: BestSites
    chance: BestSites
    floor: Floats  # that score for each positive, or -inf; empty if the negatives were given

    def counts(self, levels: int) -> tuple[Ints, Ints]:
        """For each step of the score above 0, how many positives reach it, and how many negatives."""
        counts = np.zeros((3, levels), np.int64)
        for scores, row in zip((self.bound.score, self.chance.score, self.floor), counts, strict=True):
            _count_from(scores, row)
        return counts[0] - counts[2], counts[1] - counts[2] * (len(self.chance) // len(self.bound))

    def above(self, threshold: float) -> tuple[BestSites, BestSites]:
        bound, chance = self.bound.score >= threshold, self.chance.score >= threshold
        if len(settled := np.flatnonzero(self.floor >= threshold)):
            bound[settled] = chance.reshape(-1, len(bound))[:, settled] = False
        return self.bound.where(bound), self.chance.where(chance)


@dataclass(frozen=True)
class Contrast:
    """With negatives that were given. `shuffles.AgainstShuffles` makes its own."""

    positives: Searchable
    negatives: Searchable
    background: Floats  # the probabilities of A, C, G and T
    central: bool = False

    def reshuffled(self, most: int) -> "Contrast":
        """With up to so many new shuffles of each positive, if the negatives are shuffles."""
        return self

    def masked(self, unknown: Mask) -> "Contrast":
        """With N in place of those bases of the positives."""
        return replace(self, positives=Searchable(self.positives.sequences.masked(unknown)))

    def part(self, central: bool) -> "Contrast":
        return self._centres if central else self

    @cached_property
    def _centres(self) -> "Contrast":
        positives, negatives = (
            Searchable(cropped(side.sequences)) for side in (self.positives, self.negatives)
        )
        return Contrast(positives, negatives, self.background, central=True)

    def ratio(self, width: int) -> float:
        """Negatives with a site for each positive with one, by chance.

        With unequal lengths that depends on how common the site is, so the lowest is taken.
        """
        positives, negatives = (
            sequences.chance_hits(width) + 1e-9 for sequences in (self.positives, self.negatives)
        )
        return float(np.min(negatives / positives))

    def scores(self, weights: Floats) -> Scores:
        bound, chance = best_sites(weights, self.positives, self.negatives)
        return Scores(bound, chance, np.empty(0))

    def evaluate(self, matrix: Floats) -> Candidate:
        weights = np.log2(matrix / self.background)
        scores, ratio = self.scores(weights), self.ratio(len(matrix))
        hits, false_hits = scores.counts(int(weights.max(axis=1).sum() * STEPS) + len(weights) + 1)
        # One more site among the negatives keeps a lucky lack of them from deciding the threshold.
        negatives = len(self.positives) * ratio + 1
        evidence = log_likelihood_ratio(
            hits, np.minimum(false_hits + 1, negatives), len(self.positives), negatives
        )
        # Which threshold does best is luck. The middle of those within the noise of the best is steadier.
        top = evidence.max()
        plateau = np.maximum(evidence - top + np.sqrt(top), 0) + 1e-12
        threshold = (round(plateau @ np.arange(len(plateau)) / plateau.sum()) + 0.5) / STEPS
        bound, chance = scores.above(threshold)
        best = top - COLUMN_COST * max(len(matrix) - NARROWEST, 0)
        return Candidate(matrix, weights, threshold, best, bound, chance, len(chance) / ratio, self.central)

    def unexplained(self) -> tuple[Bases, Bases]:
        """The bases of the positives and of the negatives, with N in the sites of known motifs."""
        return self.positives.sequences.bases, self.negatives.sequences.bases

    def without(self, weights: Floats, threshold: float) -> "Contrast":
        """In which that motif is known, and no longer enriched: its sites are erased."""
        positives, negatives = (
            Searchable(side.sequences.masked(site_mask(side, weights, threshold)[0]))
            for side in (self.positives, self.negatives)
        )
        return replace(self, positives=positives, negatives=negatives)


def log_likelihood_ratio(
    hits: Floats | Ints, false_hits: Floats | Ints, positives: float, negatives: float
) -> Floats:
    """Of two rates of hits against one for all sequences; 0 unless the positives' is the higher."""

    def fit(count: Floats | Ints, total: float) -> Floats:
        share = np.clip(count / total, 1e-12, 1 - 1e-12)
        likelihood: Floats = count * np.log(share) + (total - count) * np.log1p(-share)
        return likelihood

    gain = fit(hits, positives) + fit(false_hits, negatives) - fit(hits + false_hits, positives + negatives)
    return np.maximum(gain, 0) * (hits * negatives > false_hits * positives)


@jit
def _count_from(scores: Floats, counts: Ints) -> None:
    for score in scores:
        if score > 0:
            counts[int(score * STEPS - 0.5)] += 1
    for level in range(len(counts) - 1, 0, -1):
        counts[level - 1] += counts[level]
