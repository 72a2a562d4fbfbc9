import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core.dna import N, Sequences, reverse_complement
from motifprint.core.finder.sites import STEPS, Searchable, best_sites, without_sites

TEXTS = st.lists(st.text("ACGT" * 8 + "N", min_size=1, max_size=50), min_size=1, max_size=6)


def matrix(width):
    return np.random.default_rng(width).integers(-60, 40, (width, 4)) / STEPS


def scores(bases, weights):
    windows = (bases[i : i + len(weights)] for i in range(len(bases) - len(weights) + 1))
    strands = (
        strand for window in windows if N not in window for strand in (window, reverse_complement(window))
    )
    return [weights[np.arange(len(weights)), strand].sum() for strand in strands]


@given(TEXTS, st.integers(6, 22))
def test_best_sites_and_their_bases_are_those_of_brute_force(texts, width):
    sequences, weights = Sequences.from_text(texts), matrix(width)
    searchable = Searchable(sequences)
    sites = best_sites(weights, searchable)[0].above(-1000)
    best = [max(found) for bases in sequences if (found := scores(bases, weights))]
    assert sites.score == pytest.approx(best)
    counts = searchable.count_bases(sites, width, flank=3)[3:-3]
    assert np.sum(counts * weights) == pytest.approx(sum(best))


@given(TEXTS, st.integers(6, 9))
def test_erasing_leaves_no_site_and_spares_sequences_without_one(texts, width):
    sequences, weights = Sequences.from_text(texts), matrix(width)
    erased, changed = without_sites(Searchable(sequences), weights, 0.01)
    for row, (before, after) in enumerate(zip(sequences, erased, strict=True)):
        assert max(scores(after, weights), default=0) < 0.01
        assert (
            (after != before).any() == (max(scores(before, weights), default=0) >= 0.01) == (row in changed)
        )
