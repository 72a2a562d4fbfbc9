import numpy as np
import pytest

from motifprint.core.artefacts import LOW_COMPLEXITY, TN5_BIAS, artefact
from motifprint.core.dataset import Sample
from motifprint.core.dna import Sequences
from motifprint.core.finder.discovery import Guidance, discover
from motifprint.core.likeness import likeness
from motifprint.core.motif import Motif, from_iupac
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.errors import InputError
from motifprint.formats.jaspar import read_jaspar
from motifprint.settings.find_motifs import FinderSettings

NOTHING_SEEN = np.zeros(0, np.int64)


def soft(letters):
    return 0.92 * from_iupac(letters) + 0.02


def planted(words, shares, count, seed=0, length=101):
    return planted_sequences(
        [soft(word) for word in words], shares, count, np.random.default_rng(seed), length
    )[0]


def motifs_of(positives, negatives=None, seen=NOTHING_SEEN, guide=lambda *_: Guidance(), **settings):
    sequences = Sequences.join([positives, negatives] if negatives else [positives])
    sample = Sample([""] * len(sequences), sequences, np.arange(len(sequences)) < len(positives))
    return [finding.motif for finding in discover(sample, seen, guide, FinderSettings(**settings)).findings]


def test_short_long_gapped_and_palindromic_motifs_come_whole_and_once():
    words = ["GATAAG", "TTCAGCACCATGGACAGCGCC", "RTCAYNNNNNACGA", "TGACGTCA"]
    found = motifs_of(planted(words, [0.3, 0.05, 0.1, 0.15], 1500))
    assert len(found) == len(words)
    for word in words:
        best = max(found, key=lambda motif: likeness(motif.matrix, soft(word)))
        assert likeness(best.matrix, soft(word)) > 0.95
        assert abs(best.width - len(word)) <= 1


def test_every_seed_finds_the_same_motifs():
    words = ["GATAAG", "CCASYAGRKGGCRS", "CYWTTSTYATGCAAAT", "TGASTCA"]
    sequences = planted(words, [0.3, 0.05, 0.04, 0.15], 1500)
    for seed in range(5):
        found = motifs_of(sequences, seed=seed)
        alike = np.array([[likeness(motif.matrix, soft(word)) for word in words] for motif in found])
        assert sorted(alike.argmax(axis=1)) == [0, 1, 2, 3]
        assert alike.max(axis=1).min() > 0.85


@pytest.mark.parametrize("seed", range(3))
def test_composites_are_found_beside_the_common_motif_that_they_hold(seed):
    words = ["AGATAAG", "AGATAAGNNNNNNNNNNTGACAGC", "TCCGCATNNAGATAAG"]
    found = motifs_of(planted(words, [0.5, 0.04, 0.04], 3000, seed), seed=seed)
    alike = np.array([[likeness(motif.matrix, soft(word)) for word in words] for motif in found])
    assert sorted(alike.argmax(axis=1)) == [0, 1, 2]
    assert alike.max(axis=1).min() > 0.9


def test_a_common_motif_alone_has_no_composite_and_no_variant():
    assert len(motifs_of(planted(["RGATWAGR"], [0.8], 6000))) == 1


def test_a_weak_motif_is_found_where_sites_are_central():
    middles = planted(["TTCAGCACCATG", "GATAAG"], [0.3, 0.035], 6000, length=25).padded(np.arange(6000))
    rows = planted([], [], 6000, seed=1, length=301).padded(np.arange(6000))
    rows[:, 138:163] = middles
    found = motifs_of(Sequences.from_arrays(rows))
    assert [likeness(motif.matrix, soft("GATAAG")) > 0.85 for motif in found] == [False, True]


def test_given_negatives_cancel_what_both_classes_have():
    found = motifs_of(
        planted(["TGACGTCA", "CCAATCAG"], [0.3, 0.3], 600), planted(["TGACGTCA"], [0.3], 600, seed=1)
    )
    assert [motif.consensus in ("CCAATCAG", "CTGATTGG") for motif in found] == [True]


@pytest.mark.parametrize(("length", "others"), [(200, [50]), (50, [200]), (101, [20]), (200, [50, 1000])])
def test_a_difference_in_length_is_no_motif(length, others):
    negatives = Sequences.join(planted([], [], 2000 // len(others), other, other) for other in others)
    assert motifs_of(planted([], [], 2000, length=length), negatives) == []


def test_copies_of_one_repeat_are_no_motif():
    rng, rows = np.random.default_rng(0), planted([], [], 600).padded(np.arange(600))
    rows[:150, 20:80] = np.where(rng.random((150, 60)) < 0.03, rows[:150, 20:80], rng.integers(4, size=60))
    assert motifs_of(Sequences.from_arrays(rows)) == []


def test_a_motif_of_the_seen_sequences_alone_is_not_significant():
    seen, unseen = planted(["TGACGTCA"], [0.5], 420), planted([], [], 180, seed=1)
    assert len(motifs_of(Sequences.join([seen, unseen]))) == 1
    assert motifs_of(Sequences.join([seen, unseen]), seen=seen.fingerprints()) == []


def test_the_model_is_shown_no_test_sequence_and_must_have_left_some():
    sequences, shown = planted([], [], 100), []
    motifs_of(
        sequences, seen=sequences.fingerprints()[:70], guide=lambda own, _: shown.append(own) or Guidance()
    )
    assert sorted(shown[0].fingerprints()) == sorted(sequences.fingerprints()[:70])
    with pytest.raises(InputError, match="2 are distinct and new to the model"):
        motifs_of(sequences, seen=sequences.fingerprints()[2:])


@pytest.mark.parametrize(
    ("letters", "mark"),
    [("AAAAAAAA", LOW_COMPLEXITY), ("CAGCAGCAG", LOW_COMPLEXITY), ("CWGTYYWRRAC", TN5_BIAS)],
)
def test_artefacts_are_marked(letters, mark):
    assert artefact(Motif("", soft(letters))) == mark


def test_few_known_motifs_are_marked():
    marks = [artefact(motif) for motif in read_jaspar("vertebrates")]
    assert TN5_BIAS not in marks
    assert marks.count(LOW_COMPLEXITY) <= 0.03 * len(marks)
