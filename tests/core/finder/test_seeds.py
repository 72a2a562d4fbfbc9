from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core.dna import decode, encode, reverse_complement
from motifprint.core.finder.seeds import SHAPES, Words, ranked_seeds
from motifprint.core.likeness import likeness
from motifprint.core.motif import from_iupac


@given(st.text("ACGT" * 4 + "N", max_size=200), st.sampled_from(SHAPES))
def test_words_are_counted_on_either_strand(text, shape):
    span = shape.left + shape.gap + shape.right
    words = (
        text[i : i + shape.left] + text[i + span - shape.right : i + span]
        for i in range(len(text) - span + 1)
    )
    expected = Counter(
        min(word, decode(reverse_complement(encode(word)))) for word in words if "N" not in word
    )
    counts = Words(encode(text)).tally(shape)
    assert counts[counts > 0].tolist() == [expected[word] for word in sorted(expected)]


@pytest.mark.parametrize("favoured", ["TGACGTCA", "CCAATTGG"])
def test_of_equally_enriched_words_the_models_comes_first(contrast_of, favoured):
    contrast = contrast_of(
        [0.92 * from_iupac(word) + 0.02 for word in ("TGACGTCA", "CCAATTGG")], [0.2, 0.2], 500
    )
    windows = np.lib.stride_tricks.sliding_window_view(contrast.positives.sequences.bases, 8)
    attribution = np.convolve((windows == encode(favoured)).all(axis=1), np.ones(8))
    first = decode(next(ranked_seeds(contrast, attribution)))
    assert likeness(from_iupac(first), from_iupac(favoured)) > 0.8
