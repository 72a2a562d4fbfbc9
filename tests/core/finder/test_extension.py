import numpy as np
import pytest

from motifprint.core.dna import N
from motifprint.core.finder.contrast import Contrast
from motifprint.core.finder.extension import PSEUDOCOUNT, SHARP, SORTING_STEPS, extended, kinship
from motifprint.core.finder.refinement import refine
from motifprint.core.likeness import likeness
from motifprint.core.motif import UNIFORM, from_iupac

CORE, WHOLE = (0.92 * from_iupac(letters) + 0.02 for letters in ("AGGGGGCG", "TGRCCASYAGGGGGCG"))


def test_extension_finds_the_whole_motif_where_refinement_stays_at_its_core(contrast_of):
    bound, unbound = contrast_of([WHOLE, CORE], [0.02, 0.1]), contrast_of([CORE], [0.09], 6000)
    contrast = Contrast(bound.positives, unbound.positives, UNIFORM)
    part = refine(contrast.evaluate(CORE), contrast, 2, 30)
    assert likeness(part.matrix, WHOLE) < 0.8
    assert likeness(extended(part, contrast, 30).matrix, WHOLE) > 0.85


def test_a_short_motif_is_not_extended(contrast_of):
    matrix = 0.92 * from_iupac("NGATAAGN") + 0.02
    contrast = contrast_of([matrix], [0.15])
    short = contrast.evaluate(matrix)
    assert short.enrichment < SHARP
    assert extended(short, contrast, 30) is short


def test_kinship_judges_each_site_by_the_matrix_of_the_others():
    rng = np.random.default_rng(0)
    flanks, compositions = rng.integers(N + 1, size=(12, 6), dtype=np.uint8), rng.dirichlet([9] * 4, 12)
    flanks[:5, :4] = flanks[0, :4]
    one_hot, expected = np.eye(N + 1, N)[flanks], np.full(12, 0.5)
    for _ in range(SORTING_STEPS):
        odds = np.ones(12)
        for site, chance in enumerate(compositions):
            counts = np.tensordot(expected * (np.arange(12) != site), one_hot, 1) + PSEUDOCOUNT * chance
            odds[site] = np.prod((counts / counts.sum(axis=1, keepdims=True) / chance) ** one_hot[site])
        mixed = expected.mean() * odds + 1 - expected.mean()
        expected = expected.mean() * odds / mixed
    members = np.full(12, 0.5)
    assert kinship(flanks, compositions, members) == pytest.approx(np.log(mixed).sum())
    assert members == pytest.approx(expected)
