import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core.dna import N, Sequences, encode, reverse_complement
from motifprint.core.finder.scan import STEPS, STRETCH
from motifprint.core.finder.sites import Searchable, best_sites, site_mask

TEXTS = st.lists(st.text("ACGT" * 8 + "N", min_size=1, max_size=80), min_size=1, max_size=6)


def matrix(width):
    return np.random.default_rng(width).integers(-60, 40, (width, 4)) / STEPS


def scores(bases, weights):
    windows = (bases[i : i + len(weights)] for i in range(len(bases) - len(weights) + 1))
    strands = (
        strand for window in windows if N not in window for strand in (window, reverse_complement(window))
    )
    return [weights[np.arange(len(weights)), strand].sum() for strand in strands]


@given(TEXTS, st.integers(1, 50))
def test_best_sites_and_their_bases_are_those_of_brute_force(texts, width):
    sequences, weights = Sequences.from_text(texts), matrix(width)
    searchable = Searchable(sequences)
    [sites] = best_sites(weights, searchable)
    assert (sequences.locate(sites.start)[0] == np.arange(len(texts))).all()
    sites = sites.where(sites.score > -1000)
    best = [max(found) for bases in sequences if (found := scores(bases, weights))]
    assert sites.score == pytest.approx(best)
    counts = searchable.count_bases(sites, width, flank=3)[3:-3]
    assert np.sum(counts * weights) == pytest.approx(sum(best))
    windows = searchable.windows(sites, width, flank=2, most=3)[:, 2:-2]
    assert weights[np.arange(width), windows].sum(axis=1) == pytest.approx(sorted(best, reverse=True)[:3])


@pytest.mark.parametrize("reverse", [False, True])
def test_a_site_is_found_at_every_place_of_a_long_sequence(reverse):
    word, places = encode("ACGGTCATTG"), np.arange(2 * STRETCH + 30)
    rows = np.zeros((len(places), len(places) + len(word) - 1), np.uint8)
    rows[places[:, None], places[:, None] + np.arange(len(word))] = (
        reverse_complement(word) if reverse else word
    )
    sequences = Sequences.from_arrays(rows)
    [sites] = best_sites(np.eye(4)[word], Searchable(sequences))
    assert (sites.score == len(word)).all()
    assert (sites.start - sequences.bounds[:-1] == places).all()
    assert (sites.reverse == reverse).all()


def test_the_widest_matrix_finds_nothing_in_unknown_bases():
    [sites] = best_sites(np.full((50, 4), 10.0), Searchable(Sequences.from_text(["N" * 99, "A" * 49, ""])))
    assert (sites.score < 0).all()


@given(TEXTS, st.integers(6, 9))
def test_erasing_leaves_no_site_and_spares_sequences_without_one(texts, width):
    sequences, weights = Sequences.from_text(texts), matrix(width)
    sites, changed = site_mask(Searchable(sequences), weights, 0.01)
    erased = sequences.masked(sites)
    for row, (before, after) in enumerate(zip(sequences, erased, strict=True)):
        assert max(scores(after, weights), default=0) < 0.01
        assert (
            (after != before).any() == (max(scores(before, weights), default=0) >= 0.01) == (row in changed)
        )
