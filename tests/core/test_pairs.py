import numpy as np
import pytest

from motifprint.core.dna import Sequences, encode, reverse_complement
from motifprint.core.motif import Motif
from motifprint.core.pairs import find_pairs
from motifprint.core.scanning import scan

WORDS = {"ets": "ACCGGAAGT", "fox": "TGTTTACAT", "ebox": "GTCACGTGAC", "klf": "GGGGCGGGG", "nrf": "GCGCATGCG"}
MOTIFS = [Motif(name, np.eye(4)[encode(word)] * 0.92 + 0.02) for name, word in WORDS.items()]


def random_dna(rng, length=200, gc=0.5):
    return rng.choice(4, length, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2).astype(np.uint8)


def plant(rng, bases, *pieces):
    """Side by side, on either strand."""
    site = np.concatenate([encode(WORDS[piece]) if isinstance(piece, str) else piece for piece in pieces])
    start = rng.integers(len(bases) - len(site))
    bases[start : start + len(site)] = reverse_complement(site) if rng.random() < 0.5 else site


def background(rng):
    """Every motif in a fifth of the sequences, independently."""
    arrays = [random_dna(rng) for _ in range(1000)]
    for name in WORDS:
        for row in rng.choice(1000, 200, replace=False):
            plant(rng, arrays[row], name)
    return arrays


def pairs_in(arrays, motifs=MOTIFS):
    sequences = Sequences.from_arrays(arrays)
    return [pair for pair, _ in find_pairs(sequences, motifs, scan(sequences.bases, motifs))]


@pytest.mark.parametrize(
    ("left", "gap", "right", "expected"),
    [
        ("ets", 7, "fox", ("ets", "+", 7, "fox", "+")),
        ("fox", 0, "ets", ("ets", "-", 0, "fox", "-")),
        ("ets", 50, reverse_complement(encode(WORDS["klf"])), ("ets", "+", 50, "klf", "-")),
        ("fox", 12, "ebox", ("fox", "+", 12, "ebox", ".")),
    ],
)
def test_a_planted_pair_is_found_at_its_spacing(left, gap, right, expected):
    rng = np.random.default_rng(gap)
    arrays = background(rng)
    for bases in arrays[:40]:
        plant(rng, bases, left, random_dna(rng, gap), right)
    (pair,) = pairs_in(arrays)
    assert (pair.first, pair.first_strand, pair.gap, pair.second, pair.second_strand) == expected
    assert pair.spacing_q_value < 1e-10
    assert 36 <= pair.at_gap <= 44


def test_a_pair_of_long_motifs_is_not_taken_for_a_repeat():
    rng = np.random.default_rng(0)
    arrays, (left, right) = background(rng), random_dna(rng, 40).reshape(2, 20)
    for bases in arrays[:40]:
        plant(rng, bases, left, random_dna(rng, 3), right)
    (pair,) = pairs_in(arrays, [Motif("left", np.eye(4)[left]), Motif("right", np.eye(4)[right])])
    assert (pair.gap, pair.at_gap) == (3, 40)


def test_motifs_that_share_sequences_need_no_spacing():
    rng = np.random.default_rng(0)
    arrays = background(rng)
    for bases in arrays[:200]:
        plant(rng, bases[:100], "ets")
        plant(rng, bases[100:], "nrf")
    (pair,) = pairs_in(arrays)
    assert (pair.first, pair.second) == ("ets", "nrf")
    assert pair.q_value < 1e-5 < 0.05 < pair.spacing_q_value


def test_independent_motifs_make_no_pairs():
    assert sum(bool(pairs_in(background(np.random.default_rng(seed)))) for seed in range(10)) <= 1


def test_length_and_gc_make_no_pairs():
    rng = np.random.default_rng(0)
    arrays = [random_dna(rng, int(rng.lognormal(6, 1)) + 20, rng.uniform(0.25, 0.8)) for _ in range(2000)]
    sequences = Sequences.from_arrays(arrays)
    klf, nrf = (set(sequences.locate(sites.position)[0]) for sites in scan(sequences.bases, MOTIFS[3:]))
    assert len(klf & nrf) > 2 * len(klf) * len(nrf) / 2000, "a naive test would call these two"
    assert pairs_in(arrays) == []


@pytest.mark.parametrize("redrawn", [0.08, 0.25])
def test_copies_of_a_repeat_make_no_pair(redrawn):
    rng = np.random.default_rng(0)
    arrays = background(rng)
    repeat = np.concatenate(
        [random_dna(rng, 40), encode(WORDS["ets"] + "ACGTA" + WORDS["fox"]), random_dna(rng, 40)]
    )
    for bases in arrays[:150]:
        plant(rng, bases, np.where(rng.random(len(repeat)) < redrawn, random_dna(rng, len(repeat)), repeat))
    assert pairs_in(arrays) == []


def test_overlapping_sites_and_one_family_make_no_pair():
    rng = np.random.default_rng(0)
    arrays = background(rng)
    for bases in arrays[:200]:
        plant(rng, bases, "ets", random_dna(rng, 5), "ets")
    for bases in arrays[200:400]:
        plant(rng, bases, "fox", encode("CCTAGG"))
    tail = Motif("tail", np.eye(4)[encode(WORDS["fox"][-3:] + "CCTAGG")])
    assert pairs_in(arrays, [*MOTIFS, Motif("ets again", MOTIFS[0].matrix[1:]), tail]) == []


def test_pairs_do_not_depend_on_how_many_sequences_are_counted_at_a_time(monkeypatch):
    rng = np.random.default_rng(0)
    arrays = background(rng)
    for bases in arrays[::20]:
        plant(rng, bases, "ets", random_dna(rng, 7), "fox")
    (whole,) = pairs_in(arrays)
    monkeypatch.setattr("motifprint.core.pairs.PART_BASES", 3000)
    assert pairs_in(arrays) == [pytest.approx(tuple(whole))]
