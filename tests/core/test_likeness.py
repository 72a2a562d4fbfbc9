import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core.likeness import Matrices, likenesses
from motifprint.core.motif import Motif


def brute_force(one, other):
    one, other = one - 0.25, other - 0.25
    products = (
        sum(one[i] @ strand[i - shift] for i in range(len(one)) if 0 <= i - shift < len(other))
        for strand in (other, other[::-1, ::-1])
        for shift in range(-len(other), len(one))
    )
    return max(products) / np.linalg.norm(one) / np.linalg.norm(other)


@given(st.lists(st.integers(1, 12), max_size=4))
def test_likeness_is_the_best_correlation_over_offsets_and_strands(widths):
    rng = np.random.default_rng(widths)
    matrices, added = [rng.dirichlet(np.ones(4), width) for width in widths], Matrices()
    expected = np.reshape([brute_force(a, b) for a in matrices for b in matrices], (len(widths),) * 2)
    assert likenesses([Motif("", matrix) for matrix in matrices]) == pytest.approx(expected, abs=1e-5)
    for row, matrix in enumerate(matrices):
        assert added.likeness(matrix) == pytest.approx(expected[row, :row], abs=1e-5)
        added.add(matrix)
