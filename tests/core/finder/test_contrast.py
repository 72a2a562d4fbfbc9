from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from motifprint.core.dna import N, decode
from motifprint.core.finder.contrast import Contrast
from motifprint.core.finder.partners import partner_seeds
from motifprint.core.finder.scan import STEPS
from motifprint.core.finder.sites import best_sites
from motifprint.core.motif import UNIFORM, from_iupac

ALONE, PAIR = (0.96 * from_iupac(letters) + 0.01 for letters in ("TGACGTTA", "TGACGTTANNNNNNCCAT"))


def without(contrast, matrix):
    """Its sites, with up to one mismatch."""
    return contrast.without(np.log2(matrix / UNIFORM), 8)


def test_known_sites_stay_in_the_shuffles_and_other_sequences_keep_theirs(contrast_of):
    before = contrast_of([ALONE], [0.3], 200)
    after = without(before, ALONE)
    positives, negatives = after.positives.sequences, after.negatives.sequences
    assert (negatives.bases.reshape(4, -1) == positives.bases)[:, after.explained].all()
    assert 0.25 < after.explained.sum() / len(ALONE) / 200 < 0.5
    for row, negative in enumerate(negatives):
        first, end = positives.bounds[row % 200 :][:2]
        assert Counter(pairwise(negative.tolist())) == Counter(pairwise(positives[row % 200].tolist()))
        assert (negative != before.negatives.sequences[row]).any() == after.explained[first:end].any()
    assert all(
        (bases.reshape(-1, len(after.explained))[:, after.explained] == N).all()
        for bases in after.unexplained()
    )


def test_a_known_motif_is_no_longer_enriched_but_its_composite_is(contrast_of):
    before = contrast_of([ALONE, PAIR], [0.3, 0.05])
    assert before.evaluate(ALONE).evidence > 300
    assert without(before, ALONE).evaluate(ALONE).evidence < 10
    assert without(before, ALONE).evaluate(PAIR).evidence > 50
    assert without(contrast_of([ALONE], [0.35]), ALONE).evaluate(PAIR).evidence < 5


def test_with_given_negatives_known_sites_are_erased_in_both(contrast_of):
    bound, unbound = (contrast_of([ALONE], [share], 300).positives for share in (0.6, 0.1))
    before = Contrast(bound, unbound, UNIFORM)
    known = before.evaluate(ALONE)
    assert min(len(known.bound), len(known.chance)) > 20
    assert [*map(len, without(before, ALONE).scores(known.weights).above(known.threshold))] == [0, 0]


def test_hits_that_a_known_site_makes_in_a_sequence_and_all_its_shuffles_are_not_counted(contrast_of):
    contrast = without(contrast_of([ALONE], [0.3], 100), ALONE)
    scores = contrast.scores(np.log2(PAIR / UNIFORM))
    table = np.vstack([scores.bound.score, scores.chance.score.reshape(4, -1)])
    on_known = contrast.explained[scores.bound.start[:, None] + [0, len(PAIR) // 2, len(PAIR) - 1]].any(
        axis=1
    )
    counts = np.transpose(scores.counts(30 * STEPS))
    for level in range(0, len(counts), 7):
        hits = table >= (level + 0.5) / STEPS
        hits = hits[:, ~(hits.all(axis=0) & on_known)]
        expected = [hits[0].sum(), hits[1:].sum()]
        assert [*counts[level]] == [*map(len, scores.above((level + 0.5) / STEPS))] == expected
    assert len(scores.above(-500)[0]) == np.sum(~on_known)


def test_a_common_word_counts_even_where_its_one_shuffle_has_it_too(contrast_of):
    word = 0.96 * from_iupac("GATAA") + 0.01
    contrast = without(contrast_of([word, ALONE], [0.1, 0.1]), ALONE).reshuffled(1)
    bound, chance = contrast.scores(np.log2(word / UNIFORM)).above(9)
    plain = [
        np.sum(sites.score >= 9)
        for sites in best_sites(np.log2(word / UNIFORM), contrast.positives, contrast.negatives)
    ]
    assert len(bound) / len(chance) == pytest.approx(plain[0] / plain[1], rel=0.02)


def test_partners_are_words_at_a_fixed_distance_and_not_merely_nearby(contrast_of):
    def partners(*planted):
        contrast = contrast_of(*planted)
        return [decode(seed) for seed in partner_seeds(contrast.evaluate(ALONE), contrast, 30)]

    assert partners([ALONE, PAIR], [0.3, 0.05]) == ["TGACGTTANNNNNNCCAT"]
    assert partners([ALONE, 0.96 * from_iupac("GCCATC") + 0.01], [0.3, 0.8]) == []
