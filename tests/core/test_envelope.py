from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core import envelope
from motifprint.core.arrays import spans
from motifprint.core.intervals import Intervals

row = st.tuples(st.integers(0, 2), st.integers(0, 60), st.integers(1, 39), st.integers(-9, 9))


@given(st.lists(st.lists(row, min_size=1, max_size=6), min_size=1, max_size=6), st.integers(1, 5))
def test_each_base_comes_once_and_in_order_with_its_highest_score(parts, batch):
    truth, given = np.full((3, 100), np.nan), []
    for rows in sorted(parts, key=min):
        for contig, start, length, score in rows:
            truth[contig, start : start + length] = np.fmax(truth[contig, start : start + length], score)
        contig, start, length, score = np.array(rows).T
        given.append(Intervals(contig, start, start + length, score.astype(float), start))
    with patch.object(envelope, "BATCH", batch):
        stretches, values = zip(*envelope.envelope(given), strict=True)
    found = Intervals.join(stretches)
    bases = spans(100 * found.contig + found.start, found.end - found.start)
    assert bases.tolist() == np.flatnonzero(~np.isnan(truth)).tolist()
    assert np.concatenate(values).tolist() == truth.ravel()[bases].tolist()
