"""Labelled sequences, split so that nothing leaks from training into the test.

Repeats and shuffling are imported where they are used, so that merely reading sequences loads no numba.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

import numpy as np

from motifprint.core.arrays import Ints, Mask
from motifprint.core.dna import N, Sequences
from motifprint.errors import InputError
from motifprint.settings.build_graph import LONGEST_KMER
from motifprint.settings.dataset import FEWEST_SEQUENCES, DatasetSettings, Shuffle

NegativeKind = Shuffle | Literal["given", "matched"]


class Split(IntEnum):
    TRAIN = 0
    VALIDATION = 1
    TEST = 2


@dataclass(frozen=True)
class Sample:
    """Sequences as a user gave them."""

    ids: list[str]
    sequences: Sequences
    labels: Mask  # bound or not

    @staticmethod
    def join(parts: Sequence["Sample"]) -> "Sample":
        ids, labels = [name for part in parts for name in part.ids], [part.labels for part in parts]
        return Sample(ids, Sequences.join(part.sequences for part in parts), np.concatenate(labels))

    def take(self, rows: Ints) -> "Sample":
        return Sample([self.ids[row] for row in rows], self.sequences.take(rows), self.labels[rows])


@dataclass(frozen=True)
class Dataset(Sample):
    split: Ints
    negatives: NegativeKind

    @property
    def has_shuffles(self) -> bool:
        """If so, the second half of the rows are shuffles of the first."""
        return self.negatives not in ("given", "matched")

    def rows(self, split: Split) -> Ints:
        return np.flatnonzero(self.split == split)

    def part(self, split: Split) -> "Dataset":
        rows = self.rows(split)
        return Dataset(**vars(self.take(rows)), split=self.split[rows], negatives=self.negatives)

    def reshuffled(self, rng: np.random.Generator) -> Sequences:
        """The sequences, with new shuffles in place of the old, if the negatives are shuffles."""
        if self.negatives == "given" or self.negatives == "matched":
            return self.sequences
        from motifprint.core.shuffling import shuffled

        positives = self.sequences.take(np.flatnonzero(self.labels))
        return Sequences.join([positives, shuffled(positives, self.negatives, rng)])

    def given(self) -> Sample:
        """The rows that are not shuffles."""
        size = len(self.ids) // 2 if self.has_shuffles else len(self.ids)
        return Sample(self.ids[:size], self.sequences.take(np.arange(size)), self.labels[:size])

    def seen(self) -> Ints:
        """Fingerprints of the real sequences that train a model or choose its epoch."""
        real = self.labels | (not self.has_shuffles)
        return np.unique(
            self.sequences.take(np.flatnonzero(real & (self.split != Split.TEST))).fingerprints()
        )


def make_dataset(sample: Sample, settings: DatasetSettings, family: Ints | None = None) -> Dataset:
    """Split a sample and, if it has no negatives, add a shuffle of each positive to that positive's split.

    Sequences of one `family` share a split. By default the families are the near copies of each other.
    """
    rng = np.random.default_rng(settings.seed)
    family = find_families(sample) if family is None else family
    split = deal(
        family,
        sample.labels,
        {Split.TEST: settings.test_share, Split.VALIDATION: settings.validation_share},
        rng,
    )
    return split_dataset(sample, split, settings.shuffle, rng)


def split_dataset(sample: Sample, split: Ints, shuffle: Shuffle, rng: np.random.Generator) -> Dataset:
    if not sample.labels.all():
        return Dataset(sample.ids, sample.sequences, sample.labels, split, "given")
    both = Sample.join([sample, shuffles_of(sample, shuffle, rng)])
    return Dataset(**vars(both), split=np.tile(split, 2), negatives=shuffle)


def shuffles_of(positives: Sample, shuffle: Shuffle, rng: np.random.Generator) -> Sample:
    from motifprint.core.shuffling import shuffled

    ids = [f"{name}_shuffled" for name in positives.ids]
    return Sample(ids, shuffled(positives.sequences, shuffle, rng), ~positives.labels)


def pool(samples: Sequence[Sample], settings: DatasetSettings) -> Dataset:
    """Where only some sets bring negatives, the others get shuffles, so that no set is all bound."""
    from motifprint.core.repeats import find_repeats

    joined = Sample.join(samples)
    alone = np.flatnonzero(np.concatenate([np.full(len(s.ids), s.labels.all()) for s in samples]))
    if len(alone) in (0, len(joined.ids)):
        return make_dataset(joined, settings)
    shuffles = shuffles_of(joined.take(alone), settings.shuffle, np.random.default_rng(settings.seed))
    family = find_repeats(joined.sequences).family
    joined, family = Sample.join([joined, shuffles]), np.r_[family, family[alone]]  # each with its source
    check_enough(joined, family)
    return make_dataset(joined, settings, family)


def find_families(sample: Sample) -> Ints:
    from motifprint.core.repeats import find_repeats

    family = find_repeats(sample.sequences).family
    check_enough(sample, family)
    return family


def check_enough(sample: Sample, family: Ints) -> None:
    bases, bounds = sample.sequences.bases, sample.sequences.bounds
    unknown = np.diff(np.searchsorted(np.flatnonzero(bases == N), bounds))
    readable = np.diff(bounds) - unknown >= LONGEST_KMER
    classes = {"positive": sample.labels} | ({} if sample.labels.all() else {"negative": ~sample.labels})
    for name, members in classes.items():
        if (distinct := len(np.unique(family[members & readable]))) < FEWEST_SEQUENCES:
            raise InputError(
                f"there are {members.sum()} {name} sequences, {distinct} of them distinct. Give at least "
                f"{FEWEST_SEQUENCES} that are not copies of each other, "
                f"and have {LONGEST_KMER} or more bases that are not N."
            )


def deal(family: Ints, labels: Mask, shares: dict[Split, float], rng: np.random.Generator) -> Ints:
    """Deal whole families at random until each split has its share of both classes. The rest trains."""
    _, family, sizes = np.unique(family, return_inverse=True, return_counts=True)
    mostly_bound = 2 * np.bincount(family, labels) >= sizes
    split = np.full(len(sizes), Split.TRAIN, np.uint8)
    for members in (np.flatnonzero(mostly_bound), np.flatnonzero(~mostly_bound)):
        total, members = sizes[members].sum(), rng.permutation(members)
        # One repeat family must not fill a split, so the largest are dealt last.
        members = members[np.argsort(sizes[members] > total * min(shares.values()) / 2, kind="stable")]
        for part, share in shares.items():
            taken = np.searchsorted(np.cumsum(sizes[members]), share * total, side="right")
            taken = max(1, min(taken, len(members) // 2))
            split[members[:taken]], members = part, members[taken:]
    return split[family]
