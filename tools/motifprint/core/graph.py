"""GNNMF's graph: three views among the k-mers, and the edges from sequences to their k-mers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from motifprint.core.arrays import Floats, Ints, groups
from motifprint.core.dataset import Dataset, Split
from motifprint.core.dna import Sequences
from motifprint.core.jit import jit
from motifprint.core.kmers import Vocabulary
from motifprint.settings.build_graph import GraphSettings

VIEWS = ("coexisting", "similarity", "jaccard")
NEIGHBOURS = 8  # in a sparse view of coexistence: as many as the k-mers that can precede or follow one
# A sample with this many pairs of k-mers in one sequence, and this many sequences, shows the neighbours.
PAIRS_FOR_NEIGHBOURS, SEQUENCES_FOR_NEIGHBOURS = 50_000_000, 300
CHUNK = 1_000_000  # bases counted at a time


@dataclass(frozen=True)
class Graph:
    dataset: Dataset
    settings: GraphSettings
    views: dict[str, sparse.csr_array]  # [k-mers, k-mers], symmetric
    idf: Floats  # [k-mers]


def make_graph(dataset: Dataset, settings: GraphSettings) -> Graph:
    """Everything is fitted on the training split, so that the test says how unseen sequences fare."""
    vocabulary = Vocabulary(settings.k, settings.both_strands)
    present = term_frequencies(dataset.sequences.take(dataset.rows(Split.TRAIN)), vocabulary)
    present.data.fill(1)
    make_views = dense_views if settings.views == "dense" else sparse_views
    views = dict(zip(VIEWS, make_views(present, vocabulary), strict=True))
    return Graph(dataset, settings, views, inverse_document_frequency(present))


def term_frequencies(sequences: Sequences, vocabulary: Vocabulary) -> sparse.csr_array:
    """[sequences, k-mers]: how often each holds each."""
    return sparse.vstack(list(_counted(sequences, vocabulary)), format="csr")


def _counted(sequences: Sequences, vocabulary: Vocabulary) -> Iterator[sparse.csr_array]:
    for part in groups(sequences.bounds[:-1] // CHUNK):
        bounds = sequences.bounds[part.start : part.stop + 1]
        nodes = vocabulary.nodes(sequences.bases[bounds[0] : bounds[-1]])
        rows = np.minimum(bounds - bounds[0], len(nodes)).astype(np.int32)
        shape = (len(rows) - 1, len(vocabulary) + 1)
        counts = sparse.csr_array((np.ones(len(nodes), np.float32), nodes, rows), shape).tocsc()
        counts.sum_duplicates()  # by way of columns, which sorts in linear time
        yield counts[:, :-1].tocsr()


def inverse_document_frequency(present: sparse.csr_array) -> Floats:
    """The second factor of equation 4. A k-mer that no sequence holds counts as held once."""
    idf: Floats = np.log(present.shape[0] / np.maximum(present.sum(0), 1)).astype(np.float32)
    return idf


def inclusive_edges(graph: Graph) -> Iterator[sparse.csr_array]:
    """Equation 4, as [sequences, k-mers], some rows at a time: the whole takes 8 bytes for each base."""
    vocabulary = Vocabulary(graph.settings.k, graph.settings.both_strands)
    for edges in _counted(graph.dataset.sequences, vocabulary):
        edges.data *= graph.idf[edges.indices]
        yield edges


def coexisting_weight(both: Floats, one: Floats, other: Floats, total: int) -> Floats:
    """Equation 1, from the numbers of sequences that hold two k-mers: minus their pointwise information."""
    return -np.log(np.where(both > 0, both * total / np.maximum(one * other, 1), 1))


def jaccard_weight(both: Floats, one: Floats, other: Floats) -> Floats:
    """Equation 3."""
    return both / np.maximum(one + other - both, 1)


def dense_views(present: sparse.csr_array, vocabulary: Vocabulary) -> list[sparse.csr_array]:
    """Equations 1 to 3 as printed."""
    both = (present.T @ present).toarray()
    held = both.diagonal()
    hamming = (vocabulary.kmers[:, None] != vocabulary.kmers).sum(2)
    coexisting = coexisting_weight(both, held[:, None], held, present.shape[0])
    views = (coexisting, hamming, jaccard_weight(both, held[:, None], held))
    return [sparse.csr_array(view, dtype=np.float32) for view in views]


def sparse_views(present: sparse.csr_array, vocabulary: Vocabulary) -> list[sparse.csr_array]:
    """Each k-mer's nearest ones and a self-loop. Over all pairs, every k-mer would get the same embedding."""
    pairs = np.cumsum(np.diff(present.indptr).astype(np.int64) ** 2)
    present = present[:: 1 + min(pairs[-1] // PAIRS_FOR_NEIGHBOURS, len(pairs) // SEQUENCES_FOR_NEIGHBOURS)]
    held = present.sum(0)
    one, other, both = closest_pairs(present)
    positive_pmi = np.maximum(-coexisting_weight(both, held[one], held[other], present.shape[0]), 0)
    kmer, mutant = one_mismatch_pairs(vocabulary)
    return [
        _view(one, other, positive_pmi / np.log(present.shape[0]), len(vocabulary)),
        _view(kmer, mutant, np.full(len(kmer), 1 / vocabulary.k), len(vocabulary)),
        _view(one, other, jaccard_weight(both, held[one], held[other]), len(vocabulary)),
    ]


def closest_pairs(present: sparse.csr_array) -> tuple[Ints, Ints, Floats]:
    """Each k-mer, the others of highest Jaccard index with it, and the number of sequences that hold both."""
    size, holders = present.shape[1], present.tocsc()
    others, both = np.zeros((size, NEIGHBOURS), np.int64), np.zeros((size, NEIGHBOURS))
    _find_closest(holders.indptr, holders.indices, present.indptr, present.indices, others, both)
    return np.arange(size).repeat(NEIGHBOURS), others.ravel(), both.ravel()


@jit
def _find_closest(
    by_kmer: Ints, holders: Ints, by_sequence: Ints, kmers: Ints, others: Ints, both: Floats
) -> None:
    """One k-mer's pairs at a time. As one matrix, those of 7-mers would take half a gigabyte."""
    counts, kept = np.zeros(len(others), np.int32), np.zeros(NEIGHBOURS)
    for kmer in range(len(others)):
        for sequence in holders[by_kmer[kmer] : by_kmer[kmer + 1]]:
            for other in kmers[by_sequence[sequence] : by_sequence[sequence + 1]]:
                counts[np.uint32(other)] += 1
        held, counts[kmer] = counts[kmer], 0
        for rank in range(NEIGHBOURS):
            kept[rank] = 0
        for other in range(len(others)):
            count, counts[other] = counts[other], 0
            # Ranks as the Jaccard index does, whose denominator is this one less `count`.
            total, rank = held + by_kmer[other + 1] - by_kmer[other], NEIGHBOURS - 1
            if count > kept[rank] * total:
                while rank and count > kept[rank - 1] * total:
                    kept[rank], others[kmer, rank] = kept[rank - 1], others[kmer, rank - 1]
                    both[kmer, rank], rank = both[kmer, rank - 1], rank - 1
                kept[rank], others[kmer, rank], both[kmer, rank] = count / total, other, count


def one_mismatch_pairs(vocabulary: Vocabulary) -> tuple[Ints, Ints]:
    k = vocabulary.k
    changes = np.kron(np.eye(k, dtype=np.uint8), np.array([[1], [2], [3]], np.uint8))  # [3 k, k]
    mutants = vocabulary.nodes((vocabulary.kmers[:, None] + changes) % 4).ravel()
    kmers = np.arange(len(vocabulary)).repeat(3 * k)
    kmer, mutant = sparse.csr_array((kmers != mutants, (kmers, mutants))).nonzero()  # each pair once
    return kmer, mutant


def _view(one: Ints, other: Ints, weights: Floats, size: int) -> sparse.csr_array:
    edges = sparse.csr_array((weights, (one, other)), (size, size))
    view = edges.maximum(edges.T) + sparse.eye_array(size)
    # With rows that sum to about one, all views learn at one pace.
    return sparse.csr_array(view * (size / view.sum()), dtype=np.float32)
