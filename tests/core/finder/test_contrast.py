from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from motifprint.core.finder.contrast import Contrast, Null
from motifprint.core.finder.extension import SHARP, extended
from motifprint.core.finder.refinement import refine
from motifprint.core.likeness import likeness
from motifprint.core.motif import UNIFORM, from_iupac
from motifprint.core.simulation.sequences import planted_sequences

CORE, WHOLE = (0.92 * from_iupac(letters) + 0.02 for letters in ("AGGGGGCG", "TGRCCASYAGGGGGCG"))


def contrast_of(matrices, shares, count=2000):
    rng = np.random.default_rng(0)
    sequences, _ = planted_sequences(matrices, shares, count, rng)
    return Contrast.with_shuffles(sequences, Null(UNIFORM, "dinucleotide", rng), 3)


def test_after_erasing_the_negatives_are_shuffles_of_what_is_left():
    before = contrast_of([CORE], [0.3], 200)
    after = before.without(before.evaluate(CORE))
    positives, untouched = after.positives.sequences, 0
    for row, negative in enumerate(after.negatives.sequences):
        positive = positives[row % len(positives)]
        assert Counter(pairwise(negative.tolist())) == Counter(pairwise(positive.tolist()))
        untouched += (negative == before.negatives.sequences[row]).all()
    assert 0.5 < untouched / len(after.negatives) < 0.9


def test_extension_finds_the_whole_motif_where_refinement_stays_at_its_core():
    contrast = contrast_of([WHOLE, CORE], [0.02, 0.1])
    contrast = replace(contrast, negatives=contrast_of([CORE], [0.09], 6000).positives, shuffles=0)
    part = refine(contrast.evaluate(CORE), contrast, 2, 30)
    assert likeness(part.matrix, WHOLE) < 0.8
    assert likeness(extended(part, contrast, 30).matrix, WHOLE) > 0.85


def test_a_short_motif_is_not_extended():
    matrix = 0.92 * from_iupac("NGATAAGN") + 0.02
    contrast = contrast_of([matrix], [0.15])
    short = contrast.evaluate(matrix)
    assert short.enrichment < SHARP
    assert extended(short, contrast, 30) is short
