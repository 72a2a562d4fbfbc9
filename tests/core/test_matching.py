from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core.families import Family, families_within
from motifprint.core.likeness import likenesses
from motifprint.core.matching import STEPS, Database, find_matches, name_motifs
from motifprint.core.motif import Motif
from motifprint.formats.jaspar import read_jaspar
from motifprint.settings.match_motifs import MatchSettings


def random_motifs(rng, widths):
    return [Motif(f"m{i}", rng.dirichlet([0.3] * 4, width)) for i, width in enumerate(widths)]


@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 3))
def test_scores_and_p_values_by_enumeration(seed, width, min_overlap):
    query, *targets = random_motifs(np.random.default_rng(seed), [width, 1, 2, 3])
    strands = [(target.matrix, target.reverse_complement().matrix) for target in targets]
    columns = np.concatenate([matrix for both in strands for matrix in both])

    def steps(row, others):
        return np.rint((np.corrcoef(row, others)[0, 1:] + 1) * STEPS / 2)

    medians = [np.sort(steps(row, columns))[len(columns) // 2 - 1] for row in query.matrix]
    null = [steps(row, columns) - median for row, median in zip(query.matrix, medians, strict=True)]
    found = Database(targets).align(query, min_overlap)
    for target, both, score, p in zip(targets, strands, found.score, found.p, strict=True):
        overlaps = {o: [i for i in range(width) if 0 <= i + o < target.width] for o in range(-4, 4)}
        overlaps = {
            o: rows for o, rows in overlaps.items() if len(rows) >= min(min_overlap, width, target.width)
        }
        best = max(
            sum(steps(query.matrix[i], matrix[i + offset])[0] - medians[i] for i in rows)
            for matrix in both
            for offset, rows in overlaps.items()
        )
        below = [
            np.mean(np.sum([*product(*(null[i] for i in rows))], axis=1) < best) for rows in overlaps.values()
        ]
        assert score == best
        assert p == pytest.approx(1 - np.prod(below) ** 2)


def test_a_piece_of_a_target_is_found_at_its_place_and_strand():
    targets = random_motifs(np.random.default_rng(0), [14] * 50)
    query = Motif("query", targets[7].reverse_complement().matrix[3:12])
    best = next(find_matches([query], targets, MatchSettings()))
    assert (best.target, best.offset, best.orientation, best.overlap) == ("m7", 3, "-", 9)
    assert best.target_consensus[3:12] == query.consensus
    assert best.e_value == pytest.approx(50 * best.p_value)


def test_random_motifs_are_seldom_named_though_their_p_values_are_small():
    rng = np.random.default_rng(1)
    matches = list(
        find_matches(random_motifs(rng, rng.integers(6, 16, 100)), read_jaspar("fungi"), MatchSettings())
    )
    assert len({match.query for match in matches if match.p_value < 0.05}) >= 95
    assert len(name_motifs(matches)) <= 9


def test_a_motif_that_fits_one_paralogue_best_is_still_named_for_the_family():
    known = read_jaspar("vertebrates")
    gata1 = [motif for motif in known if motif.label == "GATA1"]
    (name,) = name_motifs(find_matches(gata1, known, MatchSettings())).values()
    assert (name.best.label, name.family.name) == ("GATA1", "GATA family")
    assert "Gata3" in name.family.members


def test_a_flat_motif_matches_nothing():
    targets = random_motifs(np.random.default_rng(0), [8] * 20)
    assert Database(targets).align(Motif("flat", np.full((8, 4), 0.25)), 5).p.min() == pytest.approx(1)


@pytest.mark.parametrize(
    ("labels", "name"),
    [
        (["GATA2", "TRPS1", "Gata3"], "GATA family"),
        (["REB1", "NSI1"], "REB1-like"),
        (["ZNF143", "ZNF76"], "ZNF143-like"),
        (["CTCF", "Ctcf"], "CTCF"),
    ],
)
def test_family_names(labels, name):
    assert Family.of(labels).name == name


def test_similarity_ignores_strand_and_offset():
    motif, other = random_motifs(np.random.default_rng(2), [10, 12])
    padded = [
        Motif("p", np.pad(motif.matrix, (ends, (0, 0)), constant_values=0.25)) for ends in ((4, 0), (0, 5))
    ]
    motifs = [motif, *padded, *(copy.reverse_complement() for copy in (motif, *padded)), other]
    alike = likenesses(motifs)
    np.testing.assert_allclose(alike[:-1, :-1], 1, atol=1e-5)
    assert alike[-1, :-1].max() < 0.7
    assert [family.members for family in families_within([motif, other, padded[0]])][:2] == [
        ("m0", "p"),
        ("m1",),
    ]
