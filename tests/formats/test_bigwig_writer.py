from types import SimpleNamespace

import numpy as np
import pyBigWig
import pytest

from motifprint.core.intervals import Intervals
from motifprint.formats import bigwig_writer
from motifprint.formats.bigwig_writer import create_track, encode

LENGTH = 2**16


@pytest.mark.parametrize(("contigs", "fanout"), [(1, 256), (40, 3), (27, 3)])
def test_another_library_reads_the_values_and_the_zoom_levels(tmp_path, monkeypatch, contigs, fanout):
    monkeypatch.setattr(bigwig_writer, "FANOUT", fanout)
    genome = SimpleNamespace(names=[f"c{n}" for n in range(contigs)], lengths=np.full(contigs, LENGTH))
    rng, truth = np.random.default_rng(0), np.full((contigs, LENGTH), np.nan, np.float32)
    with create_track(tmp_path / "track.bw", genome) as writer:
        for contig in range(0, contigs, 2):
            for start, count, step in ((0, 1, 1), (100, 5000, 1), (5100, 3, 7), (40_000, 300, 10)):
                values = rng.normal(1, 1, count)
                truth[contig, start : start + count * step] = np.repeat(values, step)
                region = Intervals.plain(*np.array([[contig], [start], [start + count * step]]))
                writer.append(encode(region, np.repeat(values, step)))

    with pyBigWig.open(str(tmp_path / "track.bw")) as track:
        assert track.chroms() == dict.fromkeys(genome.names, LENGTH)
        assert track.header()["nBasesCovered"] == np.isfinite(truth).sum()
        for name, expected in zip(genome.names, truth, strict=True):
            np.testing.assert_array_equal(track.values(name, 0, LENGTH, numpy=True), expected)
        for name, expected in zip(genome.names[::2], truth[::2], strict=True):
            for kind, summary in (("mean", np.nanmean), ("min", np.nanmin), ("max", np.nanmax)):
                zoomed = track.stats(name, 0, LENGTH, type=kind, nBins=2)
                np.testing.assert_allclose(zoomed, summary(expected.reshape(2, -1), axis=1), rtol=1e-4)


def test_an_empty_track_is_all_gaps(tmp_path):
    with create_track(tmp_path / "track.bw", SimpleNamespace(names=["c"], lengths=[10])):
        pass
    with pyBigWig.open(str(tmp_path / "track.bw")) as track:
        assert np.isnan(track.values("c", 0, 10)).all()
