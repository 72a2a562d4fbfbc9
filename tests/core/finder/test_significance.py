import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import betabinom, binom, chi2_contingency

from motifprint.core.finder.contrast import log_likelihood_ratio
from motifprint.core.finder.significance import SHUFFLE_SPREAD, log_tail, unseen_rows


@given(st.integers(0, 100), st.integers(0, 300), st.floats(0.02, 0.9))
def test_the_tail_without_spread_is_scipys_binomial(hits, false_hits, chance):
    expected = binom.logsf(hits - 1, hits + false_hits, chance)
    assert log_tail(hits, hits + false_hits, chance, 0) == pytest.approx(expected, abs=1e-9)


@given(st.integers(0, 100), st.integers(0, 300), st.floats(0.02, 0.9), st.floats(0.05, 0.5))
def test_the_tail_is_scipys_beta_binomial(hits, false_hits, chance, spread):
    trials, shapes = hits + false_hits, 1 / spread**2 / np.array([1 - chance, chance])
    expected = np.logaddexp.reduce(betabinom.logpmf(np.arange(hits, trials + 1), trials, *shapes))
    assert log_tail(hits, trials, chance, spread) == pytest.approx(expected, abs=1e-7)


def test_the_tail_goes_below_the_smallest_float():
    assert log_tail(5000, 5000, 0.1, 0) == pytest.approx(5000 * np.log(0.1))


def test_no_sample_is_large_enough_to_prove_a_slight_enrichment_over_shuffles():
    assert log_tail(110_000, 1_110_000, 1 / 11, SHUFFLE_SPREAD) > np.log(0.05)
    assert log_tail(10, 11, 1 / 11, SHUFFLE_SPREAD) < np.log(1e-8)


def test_evidence_is_half_the_g_statistic_of_an_enrichment():
    g = chi2_contingency([[30, 70], [40, 360]], correction=False, lambda_="log-likelihood").statistic
    assert log_likelihood_ratio(np.array([30, 3]), np.array([40, 40]), 100, 400) == pytest.approx([g / 2, 0])


@given(st.lists(st.tuples(st.integers(0, 40), st.booleans()), min_size=1, max_size=80))
def test_unseen_rows_are_whole_families_with_no_seen_member(rows):
    family, seen = map(np.array, zip(*rows, strict=True))
    unseen = unseen_rows(family, seen, 0.3, np.random.default_rng(0))
    assert not set(family[unseen]) & set(family[seen | ~unseen])
    assert unseen.sum() <= np.ceil(0.3 * len(rows))
