"""Bound sequences against negatives, and how well a matrix tells them apart."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from motifprint.core.arrays import Floats, Ints, Mask, spans
from motifprint.core.dna import Sequences
from motifprint.core.finder.sites import STEPS, BestSites, Searchable, best_sites, without_sites
from motifprint.core.shuffling import shuffled
from motifprint.settings.dataset import Shuffle

COLUMN_COST = 0.6  # the evidence that a column gains by fitting noise
NARROWEST = 8  # while searching: narrower matrices settle on the genome's common words
CENTRE = 35  # bp: a motif, and how far from a footprint's middle it may lie
ENOUGH_SHUFFLED_BASES = 4_000_000  # a large sample needs fewer shuffles of each sequence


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
class Null:
    """What chance looks like."""

    background: Floats  # the probabilities of A, C, G and T
    shuffle: Shuffle
    rng: np.random.Generator

    def shuffled(self, sequences: Sequences, copies: int) -> Sequences:
        return shuffled(Sequences.join([sequences] * copies), self.shuffle, self.rng)


@dataclass(frozen=True)
class Contrast:
    positives: Searchable
    negatives: Searchable
    null: Null
    shuffles: int = 0  # how many of each positive the negatives are, or 0 if they were given
    central: bool = False

    @staticmethod
    def with_shuffles(positives: Sequences, null: Null, most: int) -> "Contrast":
        copies = enough_shuffles(positives, most)
        return Contrast(Searchable(positives), Searchable(null.shuffled(positives, copies)), null, copies)

    def reshuffled(self, most: int) -> "Contrast":
        if not self.shuffles:
            return self
        positives = self.positives.sequences
        copies = enough_shuffles(positives, most)
        return replace(self, negatives=Searchable(self.null.shuffled(positives, copies)), shuffles=copies)

    def part(self, central: bool) -> "Contrast":
        return self._centres if central else self

    @cached_property
    def _centres(self) -> "Contrast":
        positives = cropped(self.positives.sequences)
        negatives = (
            self.null.shuffled(positives, self.shuffles)
            if self.shuffles
            else cropped(self.negatives.sequences)
        )
        return Contrast(Searchable(positives), Searchable(negatives), self.null, self.shuffles, central=True)

    def ratio(self, width: int) -> float:
        """Negatives with a site for each positive with one, by chance.

        With unequal lengths that depends on how common the site is, so the lowest is taken.
        """
        if self.shuffles:
            return self.shuffles
        positives, negatives = (
            sequences.chance_hits(width) + 1e-9 for sequences in (self.positives, self.negatives)
        )
        return float(np.min(negatives / positives))

    def evaluate(self, matrix: Floats) -> Candidate:
        weights = np.log2(matrix / self.null.background)
        bound, chance = best_sites(weights, self.positives, self.negatives)
        levels = int(weights.max(axis=1).sum() * STEPS) + len(weights) + 2
        # One more site among the negatives keeps a lucky lack of them from deciding the threshold.
        hits, false_hits = _counts_from(bound.score, levels), _counts_from(chance.score, levels) + 1
        ratio = self.ratio(len(matrix))
        negatives = len(self.positives) * ratio + 1
        evidence = log_likelihood_ratio(
            hits, np.minimum(false_hits, negatives), len(self.positives), negatives
        )
        # Which threshold does best is luck. The middle of those within the noise of the best is steadier.
        top = evidence.max()
        plateau = np.maximum(evidence - top + np.sqrt(top), 0) + 1e-12
        threshold = (round(plateau @ np.arange(len(plateau)) / plateau.sum()) + 0.5) / STEPS
        bound, chance = bound.above(threshold), chance.above(threshold)
        best = top - COLUMN_COST * max(len(matrix) - NARROWEST, 0)
        return Candidate(matrix, weights, threshold, best, bound, chance, len(chance) / ratio, self.central)

    def without(self, candidate: Candidate) -> "Contrast":
        """With its sites erased."""
        sites = candidate.weights, candidate.threshold
        positives, changed = without_sites(self.positives, *sites)
        if not self.shuffles:
            negatives = without_sites(self.negatives, *sites)[0]
        else:  # the old shuffles of those sequences hold the sites' bases, scattered
            negatives = Sequences(self.negatives.sequences.bases.copy(), self.negatives.sequences.bounds)
            places = spans(positives.bounds[changed], positives.lengths[changed] + 1)
            fresh = self.null.shuffled(positives.take(changed), self.shuffles)
            negatives.bases.reshape(self.shuffles, -1)[:, places] = fresh.bases.reshape(self.shuffles, -1)
        return replace(self, positives=Searchable(positives), negatives=Searchable(negatives))


def enough_shuffles(positives: Sequences, most: int) -> int:
    return min(most, -(-ENOUGH_SHUFFLED_BASES // len(positives.bases)))


def cropped(sequences: Sequences) -> Sequences:
    kept = centres(sequences)
    return Sequences(sequences.bases[kept], np.r_[0, np.cumsum(kept)][sequences.bounds])


def centres(sequences: Sequences) -> Mask:
    """Along the bases: the middle of each sequence, and the N that ends it."""
    widths, kept = np.minimum(sequences.lengths, CENTRE), np.zeros(len(sequences.bases), np.bool_)
    kept[spans(sequences.bounds[:-1] + (sequences.lengths - widths) // 2, widths)] = True
    kept[sequences.bounds[1:] - 1] = True
    return kept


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


def _counts_from(scores: Floats, levels: int) -> Ints:
    """For each step of the score above 0, how many reach it."""
    steps = np.rint(np.maximum(scores, 0) * STEPS).astype(np.intp)
    return np.bincount(steps, minlength=levels)[::-1].cumsum()[-2::-1]
