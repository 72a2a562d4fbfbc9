import numpy as np
import pyBigWig
import pytest

from motifprint.core.arrays import runs
from motifprint.core.intervals import Intervals
from motifprint.errors import InputError
from motifprint.formats.bigwig import SMALL_GAP, open_track
from motifprint.formats.genome import open_genome
from motifprint.formats.sequences import write_fasta

LENGTH, NAMES = 60_000, ["a", "b", "c", "d"]


@pytest.fixture
def genome(tmp_path):
    write_fasta(tmp_path / "genome.fa", NAMES, ["A" * LENGTH] * len(NAMES))
    with open_genome(tmp_path / "genome.fa") as genome:
        yield genome


def write(path, count):
    """Every kind of section, by another library, with the contigs in another order and one too many."""
    rng = np.random.default_rng(count)

    def values():
        return rng.integers(-1, 3, count).astype(float).tolist()

    edges = np.sort(rng.choice(LENGTH // 2, 2 * count, replace=False))
    with pyBigWig.open(str(path), "w") as file:
        file.addHeader([(name, LENGTH) for name in ("c", "other", "a", "b")], maxZooms=0)
        file.addEntries(["c"] * count, edges[::2].tolist(), ends=edges[1::2].tolist(), values=values())
        file.addEntries("other", 5, values=values(), span=1, step=1)
        file.addEntries("a", (2 * edges[::2]).tolist(), values=values(), span=3)
        file.addEntries("b", 0, values=values(), span=1, step=1)
        file.addEntries("b", 20_000, values=values(), span=2, step=5)


def read_all(path, genome):
    whole = Intervals.plain(np.arange(len(NAMES)), np.zeros(len(NAMES), int), genome.lengths)
    with open_track(path, genome) as track:
        track.covered(by_zeros=True)
        return track.values(whole).reshape(len(NAMES), -1)


@pytest.mark.parametrize("count", [1, 300, 7000])
def test_values_and_coverage_are_those_of_another_library(tmp_path, genome, count):
    write(tmp_path / "t.bw", count)
    truth = np.full((len(NAMES), LENGTH + 1000), np.nan, np.float32)
    with pyBigWig.open(str(tmp_path / "t.bw")) as file:
        truth[:3, :LENGTH] = [file.values(name, 0, LENGTH) for name in NAMES[:3]]
    rng = np.random.default_rng(0)
    contig, start = rng.integers(len(NAMES), size=500), rng.integers(-500, LENGTH, 500)
    end = start + rng.integers(500, size=500)
    np.testing.assert_array_equal(read_all(tmp_path / "t.bw", genome), truth[:, :LENGTH])
    with open_track(tmp_path / "t.bw", genome) as track:
        expected = [truth[c, np.arange(s, e)] for c, s, e in zip(contig, start, end, strict=True)]
        np.testing.assert_array_equal(
            track.values(Intervals.plain(contig, start, end)), np.concatenate(expected)
        )
        for by_zeros, mask in ((True, ~np.isnan(truth)), (False, np.abs(truth) > 0)):
            first, last = runs(mask.ravel())
            contigs, starts = np.divmod(first, truth.shape[1])
            stretches = Intervals.plain(contigs, starts, starts + last - first).merged(SMALL_GAP)
            np.testing.assert_equal(vars(track.covered(by_zeros=by_zeros)), vars(stretches))


def test_a_track_without_values_covers_nothing(tmp_path, genome):
    with pyBigWig.open(str(tmp_path / "t.bw"), "w") as file:
        file.addHeader([("a", LENGTH)])
    assert np.isnan(read_all(tmp_path / "t.bw", genome)).all()


def test_a_cut_or_spoilt_file_is_refused_or_read_rightly(tmp_path, genome):
    write(path := tmp_path / "t.bw", 5)
    data, truth = path.read_bytes(), read_all(path, genome)
    spoilt = [data[:at] + bytes([data[at] ^ 0x81]) + data[at + 1 :] for at in range(len(data))]
    refused = 0
    for content in [*(data[:size] for size in range(0, len(data), 7)), *spoilt]:
        path.write_bytes(content)
        try:
            found = read_all(path, genome)
        except InputError:
            refused += 1
        else:  # names have no checksum, and a contig with another name is one that the genome lacks
            kept = ~np.isnan(found).all(axis=1)
            assert kept.sum() >= 2
            assert np.array_equal(found[kept], truth[kept], equal_nan=True)
    assert refused > len(data) / 2


def test_a_track_of_tobias(real_data):
    path = real_data / "yeast" / "tobias_scores.bw"
    with open_genome(real_data / "yeast" / "genome.fa.gz") as genome, open_track(path, genome) as track:
        covered = track.covered(by_zeros=True)
        values = track.values(covered)
    with pyBigWig.open(str(path)) as file:
        expected = np.concatenate(
            [file.values(name, 0, -1, numpy=True) for name in genome.names if file.chroms(name)]
        )
    np.testing.assert_array_equal(values[~np.isnan(values)], expected[~np.isnan(expected)])
