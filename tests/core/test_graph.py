"""Equations 1 to 4 of the GNNMF paper, against sets and loops."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core import graph as graphs
from motifprint.core.dataset import Dataset, Split
from motifprint.core.dna import Sequences, decode
from motifprint.core.graph import inclusive_edges, make_graph, term_frequencies
from motifprint.core.kmers import Vocabulary
from motifprint.settings.build_graph import GraphSettings

K = 3


def other_strand(text):
    return text[::-1].translate(str.maketrans("ACGT", "TGCA"))


def kmers_of(text, both_strands=False):
    words = [text[i : i + K] for i in range(len(text) - K + 1) if "N" not in text[i : i + K]]
    return [min(word, other_strand(word)) if both_strands else word for word in words]


def graph_of(texts, split, settings):
    dataset = Dataset(texts, Sequences.from_text(texts), np.ones(len(texts), bool), np.array(split), "given")
    names = [decode(kmer) for kmer in Vocabulary(K, settings.both_strands).kmers]
    return make_graph(dataset, settings), names


@pytest.fixture(scope="module")
def texts():
    rng = np.random.default_rng(0)
    return [
        "".join(rng.choice(list("ACGTN"), rng.integers(8, 30), p=[0.3, 0.2, 0.2, 0.28, 0.02]))
        for _ in range(50)
    ]


SPLIT = [Split.TRAIN] * 40 + [Split.VALIDATION] * 5 + [Split.TEST] * 5


def test_dense_views_are_equations_1_to_3(texts):
    graph, names = graph_of(texts, SPLIT, GraphSettings.paper(k=K))
    holders = {name: {i for i, text in enumerate(texts[:40]) if name in text} for name in names}
    views = {name: view.toarray() for name, view in graph.views.items()}
    for (p, one), (j, other) in product(enumerate(names), repeat=2):
        both, either = len(holders[one] & holders[other]), len(holders[one] | holders[other])
        alone = len(holders[one]) / 40 * len(holders[other]) / 40
        assert views["coexisting"][p, j] == pytest.approx(
            -math.log(both / 40 / alone) if both else 0, abs=1e-5
        )
        assert views["similarity"][p, j] == sum(a != b for a, b in zip(one, other, strict=True))
        assert views["jaccard"][p, j] == pytest.approx(both / either if either else 0, abs=1e-6)


@pytest.mark.parametrize("both_strands", [False, True])
def test_inclusive_edges_are_equation_4(texts, both_strands):
    graph, names = graph_of(texts, SPLIT, GraphSettings(k=K, both_strands=both_strands))
    words = [kmers_of(text, both_strands) for text in texts]
    idf = [math.log(40 / max(1, sum(name in held for held in words[:40]))) for name in names]
    expected = [
        [held.count(name) * weight for name, weight in zip(names, idf, strict=True)] for held in words
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(graphs, "CHUNK", 50)
        edges = np.vstack([part.toarray() for part in inclusive_edges(graph)])
    np.testing.assert_allclose(edges, expected, rtol=1e-5)


def test_sparse_views_join_the_nearest_kmers_and_each_to_itself(texts):
    graph, names = graph_of(texts, SPLIT, GraphSettings(k=K, both_strands=False))
    dense = {
        name: view.toarray()
        for name, view in graph_of(texts, SPLIT, GraphSettings.paper(k=K))[0].views.items()
    }
    views = {name: view.toarray() / view.diagonal()[0] for name, view in graph.views.items()}
    for view in views.values():
        np.testing.assert_allclose(view, view.T)
        np.testing.assert_allclose(view.diagonal(), 1)
        np.fill_diagonal(view, 0)
    np.testing.assert_array_equal(views["similarity"] > 0, dense["similarity"] == 1)
    joined = views["jaccard"] > 0
    np.testing.assert_allclose(views["jaccard"][joined], dense["jaccard"][joined], rtol=1e-5)
    positive_pmi = np.maximum(-dense["coexisting"], 0) * joined
    np.testing.assert_allclose(views["coexisting"] * math.log(40), positive_pmi, atol=1e-5)
    others = dense["jaccard"] - 2 * np.eye(len(names))
    assert joined[others > np.sort(others)[:, [-graphs.NEIGHBOURS]]].all()


@pytest.mark.parametrize("settings", [GraphSettings(k=K), GraphSettings.paper(k=K)])
def test_unseen_sequences_shape_no_edge(texts, settings):
    one, other = (graph_of(texts[:40] + rest, SPLIT, settings)[0] for rest in (texts[40:], ["ACGTTTTT"] * 10))
    np.testing.assert_array_equal(one.idf, other.idf)
    assert all((one.views[name] != other.views[name]).nnz == 0 for name in graphs.VIEWS)


@given(st.lists(st.text("ACGTN", min_size=1, max_size=12), min_size=1, max_size=9), st.booleans())
def test_kmers_are_counted_within_sequences_and_across_chunks(texts, both_strands):
    vocabulary = Vocabulary(K, both_strands)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(graphs, "CHUNK", 2)
        counts = term_frequencies(Sequences.from_text(texts), vocabulary).toarray()
    names = [decode(kmer) for kmer in vocabulary.kmers]
    assert counts.tolist() == [[kmers_of(text, both_strands).count(name) for name in names] for text in texts]
