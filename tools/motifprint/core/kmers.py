"""K-mers as numbers, and as the nodes of a graph."""

from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from motifprint.core.arrays import Bases, Ints
from motifprint.core.dna import N, reverse_complement

Array = TypeVar("Array", bound=Any)  # of numpy or of torch


def kmer_codes(bases: Array, k: int) -> Array:
    """The k-mer at each place along the last axis, as a number in base 5. Their type must hold 5 ** k."""
    count = max(0, bases.shape[-1] - k + 1)
    codes: Array = bases[..., :count]
    for offset in range(1, k):
        codes = codes * (N + 1) + bases[..., offset : offset + count]
    return codes


def all_kmers(k: int) -> Bases:
    """[4 ** k, k], in alphabetical order."""
    return np.indices((4,) * k, np.uint8).reshape(k, -1).T


class Vocabulary:
    """Numbers the k-mers from 0, in alphabetical order. Those with an unknown base all get `len(self)`."""

    def __init__(self, k: int, both_strands: bool) -> None:
        self.k = k
        kmers = all_kmers(k)
        self._codes = kmer_codes(kmers.astype(np.int32), k)[:, 0]
        other_strand = kmer_codes(reverse_complement(kmers).astype(np.int32), k)[:, 0]
        canonical = np.minimum(self._codes, other_strand) if both_strands else self._codes
        _, first, self._nodes = np.unique(canonical, return_index=True, return_inverse=True)
        self.kmers = kmers[first]

    def __len__(self) -> int:
        return len(self.kmers)

    @cached_property
    def node_by_code(self) -> Ints:
        table = np.full((N + 1) ** self.k, len(self), np.int32)
        table[self._codes] = self._nodes
        return table

    def nodes(self, bases: Bases) -> Ints:
        """The node at each place along the last axis."""
        return self.node_by_code[kmer_codes(bases.astype(np.int32), self.k)]
