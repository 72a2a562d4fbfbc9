import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pandas as pd
import pyBigWig
import pytest

from motifprint.core.motif import Motif
from motifprint.settings.call_footprints import FootprintSettings
from motifprint.settings.simulation import SimulationSettings
from motifprint.steps.call_footprints import call_footprints
from motifprint.steps.simulate_sample import simulate_sample

MOTIF = Motif("planted", np.eye(4)[[3, 3, 0, 1, 1, 1, 2, 2, 0, 3, 1, 0]] * 0.92 + 0.02)
SMALL = SimulationSettings(peaks=60, fragments=90_000, site_share=1)
OUTPUTS = ("scores.bw", "footprints.bed", "cuts.bw", "metrics.json")


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return simulate_sample(tmp_path_factory.mktemp("sample"), [MOTIF], SMALL)


@pytest.fixture(scope="module")
def fragments(sample):
    return pd.read_csv(sample.reads, sep="\t", names=["contig", "start", "end"])


def arguments(sample, folder, **changes):
    files = {"reads": sample.reads, "peaks": sample.peaks, "genome": sample.genome}
    files |= {name.split(".")[0]: folder / name for name in OUTPUTS} | changes
    return [
        "call-footprints",
        *(part for key, value in files.items() for part in (f"--{key}", *np.ravel(value))),
    ]


@pytest.fixture(scope="module")
def clean(cli, sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    cli(*arguments(sample, folder))
    return folder


def table(folder):
    return pd.read_csv(folder / "footprints.bed", sep="\t").rename(columns={"#chrom": "contig"})


def figures(folder):
    return json.loads((folder / "metrics.json").read_text())


def values(path):
    with pyBigWig.open(str(path)) as track:
        return {name: track.values(name, 0, size, numpy=True) for name, size in track.chroms().items()}


def same(one, other):
    return all((one / name).read_bytes() == (other / name).read_bytes() for name in OUTPUTS[:3])


def save(frame, path):
    frame.to_csv(path, sep="\t", header=False, index=False)
    return path


def test_bound_sites_are_called_and_little_else(cli, tmp_path):
    # More peaks than SMALL has, at the same depth: from so few, the bias model learns part of the footprints.
    sample = simulate_sample(tmp_path, [MOTIF], replace(SMALL, peaks=200, fragments=300_000))
    cli(*arguments(sample, tmp_path))
    calls, sites = table(tmp_path), sample.truth.sites
    near = calls.contig.to_numpy()[:, None] == np.array(["chr1", "chr2"])[sites.contig]
    near &= abs(((calls.start + calls.end) // 2).to_numpy()[:, None] - sites.centre) <= 10
    assert near[:, sites.score > 0].any(axis=0).mean() > 0.5
    assert near[:, sites.score > 0].any(axis=1).mean() > 0.95
    assert (calls.width == calls.end - calls.start).all()
    assert calls.width.median() == 23  # the motif and its shadow cover 22 bp
    assert ((calls.p_value <= calls.q_value) & (calls.q_value <= 0.05)).all()


def test_nothing_is_called_without_protection(tmp_path):
    calling = 0
    for seed in range(10):
        null = simulate_sample(tmp_path, [MOTIF], replace(SMALL, seed=seed, protection=0, noise=seed / 10))
        outputs = {"scores": tmp_path / "scores.bw", "footprints": tmp_path / "footprints.bed"}
        found = call_footprints(reads=[null.reads], peaks=null.peaks, genome=null.genome, **outputs)
        calling += found["footprints"] > 0
    assert calling <= 1


def test_cuts_are_the_centres_of_the_tn5_sites_in_the_peaks(sample, fragments, clean):
    total, peaks = 0, sample.truth.peaks
    for number, (name, track) in enumerate(values(clean / "cuts.bw").items()):
        rows, expected = fragments[fragments.contig == name], np.full(len(track), np.nan)
        counts = np.bincount(np.r_[rows.start + 4, rows.end - 5], minlength=len(track))
        for start, end in zip(
            peaks.start[peaks.contig == number], peaks.end[peaks.contig == number], strict=True
        ):
            expected[start:end] = counts[start:end]
        np.testing.assert_array_equal(track, expected)
        total += np.nansum(expected)
    found = figures(clean)
    assert found["reads"] == {"used": 180_000, "dropped": {}}
    assert found["share_in_peaks"] == total / 180_000
    assert found["cuts_per_base"] == total / np.sum(peaks.end - peaks.start)
    assert found["fragment_sizes"][100] == np.sum(fragments.end - fragments.start == 100)
    assert found["deep_enough"]
    matrix = np.array(found["bias_matrix"])
    np.testing.assert_allclose(matrix, matrix[::-1, ::-1], atol=0.05)


def test_a_larger_fdr_lists_more_with_the_same_q_values(cli, sample, clean, tmp_path):
    cli(*arguments(sample, tmp_path, fdr=1))
    every = table(tmp_path)
    assert len(every) > 5 * len(table(clean))
    pd.testing.assert_frame_equal(every[every.q_value <= 0.05].reset_index(drop=True), table(clean))


@pytest.mark.parametrize(("start", "end"), [(4, -5), (4, -4), (5, -4)])
def test_the_shift_is_found(cli, sample, fragments, clean, tmp_path, start, end):
    reads = save(fragments.assign(start=fragments.start + start, end=fragments.end + end), tmp_path / "r.bed")
    assert f"shifted by +{start}/{end}" in cli(*arguments(sample, tmp_path, reads=reads)).output
    assert same(tmp_path, clean)


def test_a_given_shift_overrides(cli, sample, clean, tmp_path):
    cli(*arguments(sample, tmp_path, shift="+4/-5"))
    assert figures(tmp_path)["shifts"] == ["+4/-5"]
    assert not same(tmp_path, clean)
    assert "--shift" in cli(*arguments(sample, tmp_path, shift="4"), code=2).output


def test_reads_without_a_pattern_count_as_unshifted(cli, tmp_path):
    unbiased = simulate_sample(tmp_path, [], replace(SMALL, bias=0))
    assert "no Tn5 pattern" in cli(*arguments(unbiased, tmp_path)).output
    assert figures(tmp_path)["shifts"] == ["0/0"]


def test_replicates_are_pooled_each_with_its_shift(cli, sample, fragments, clean, tmp_path):
    second = fragments[1::2].assign(start=fragments.start + 4, end=fragments.end - 5)
    reads = [save(fragments[::2], tmp_path / "1.bed"), save(second, tmp_path / "2.bed")]
    cli(*arguments(sample, tmp_path, reads=reads))
    assert same(tmp_path, clean)
    assert "each file once" in cli(*arguments(sample, tmp_path, reads=reads[:1] * 2), code=2).output


def test_a_bam_on_two_threads_gives_what_its_fragments_give(clean, tmp_path, monkeypatch):
    bam = simulate_sample(tmp_path, [MOTIF], SMALL, bam=True)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    outputs = {name.split(".")[0]: tmp_path / name for name in OUTPUTS}
    call_footprints(reads=[bam.reads], peaks=bam.peaks, genome=bam.genome, **outputs)
    assert same(tmp_path, clean)
    assert figures(tmp_path) == figures(clean)


def test_unsorted_repeated_and_overlapping_peaks_give_the_same(cli, sample, clean, tmp_path):
    peaks = pd.read_csv(
        sample.peaks, sep="\t", header=None, usecols=[0, 1, 2], names=["contig", "start", "end"]
    )
    messy = pd.concat([peaks, peaks.assign(start=peaks.start + 50), peaks])[::-1]
    cli(*arguments(sample, tmp_path, peaks=save(messy, tmp_path / "peaks.bed")))
    assert same(tmp_path, clean)


def test_summits_are_widened_and_whole_contigs_can_be_peaks(cli, sample, tmp_path):
    (tmp_path / "peaks.bed").write_text("chr1\t1300\t1301\nchr2\t0\t99999999\n")
    cli(*arguments(sample, tmp_path, peaks=tmp_path / "peaks.bed"))
    track = values(tmp_path / "scores.bw")
    assert np.isfinite(track["chr1"]).sum() == 201
    assert np.isfinite(track["chr2"]).all()


def test_a_pile_changes_neither_the_model_nor_the_calls(cli, sample, fragments, clean, tmp_path):
    peaks = sample.truth.peaks
    # Both ends of one fragment, which frame what would look like a footprint.
    pile = pd.DataFrame({"contig": "chr1", "start": [peaks.start[3]] * 5000, "end": peaks.start[3] + 45})
    cli(*arguments(sample, tmp_path, reads=save(pd.concat([fragments, pile]), tmp_path / "reads.bed")))
    piled, plain = (np.concatenate(list(values(f / "scores.bw").values())) for f in (tmp_path, clean))
    assert np.nanquantile(abs(piled - plain), 0.98) < 0.15
    calls = table(tmp_path)
    assert not ((calls.contig == "chr1") & (abs(calls.start - peaks.start[3]) < 30)).any()


def test_organelles_and_the_blacklist_are_left_out_and_counted(cli, sample, fragments, tmp_path):
    genome, peaks, blacklist = tmp_path / "genome.fa", tmp_path / "peaks.bed", tmp_path / "blacklist.bed"
    genome.write_text(sample.genome.read_text().replace(">chr2", ">chrM"))
    peaks.write_text(sample.peaks.read_text().replace("chr2", "MT"))
    blacklist.write_text(f"chr1\t0\t{sample.truth.peaks.start[1] + 1}\n")
    reads = save(fragments.replace("chr2", "MT"), tmp_path / "reads.bed")
    cli(*arguments(sample, tmp_path, genome=genome, peaks=peaks, reads=reads, blacklist=blacklist))
    assert figures(tmp_path)["peaks"] == {"used": 28, "organelle": 30, "blacklisted": 2}
    assert figures(tmp_path)["reads"]["dropped"] == {"organelle": 2 * sum(fragments.contig == "chr2")}
    assert set(table(tmp_path).contig) == {"chr1"}


def test_unknown_bases_make_no_footprint(cli, sample, fragments, tmp_path):
    at = sample.truth.peaks.summit[sample.truth.peaks.score[:30].argmax()]
    lines = sample.genome.read_text().split("\n")
    lines[1] = lines[1][: at - 10].lower() + "N" * 20 + lines[1][at + 10 :]
    (tmp_path / "genome.fa").write_text("\n".join(lines))
    hole = (abs(fragments.start - at) < 15) | (abs(fragments.end - at) < 15)
    reads = save(fragments[~hole], tmp_path / "reads.bed")
    cli(*arguments(sample, tmp_path, genome=tmp_path / "genome.fa", reads=reads))
    assert abs(values(tmp_path / "scores.bw")["chr1"][at]) < 2


@pytest.mark.parametrize("step", [30, 10_000])
def test_a_shallow_sample_gets_advice(cli, sample, fragments, tmp_path, step):
    reads = save(fragments[100::step], tmp_path / "reads.bed")
    assert "pool replicates" in cli(*arguments(sample, tmp_path, reads=reads)).output
    assert not figures(tmp_path)["deep_enough"]
    assert table(tmp_path).empty


@pytest.mark.parametrize(
    ("reads", "message"),
    [
        ("chr1\t0\t50\n", "lies in a peak"),
        ("chr1\t9000000\t9000100\nchr1\t1200\t1300\n", "one assembly"),
        ("scaffold\t0\t50\n", "no contig in common"),
        ("chr1\t1200\t1300\nchr1\t900\t800\n", "line 2"),
        (">chr1\nACGT\n", "is not BED"),
        ("", "is empty"),
    ],
)
def test_bad_reads_are_refused_and_earlier_outputs_stay(cli, sample, tmp_path, reads, message):
    (tmp_path / "reads").write_text(reads)
    (tmp_path / "scores.bw").write_text("earlier")
    assert message in cli(*arguments(sample, tmp_path, reads=tmp_path / "reads"), code=2).output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["reads", "scores.bw"]
    assert (tmp_path / "scores.bw").read_text() == "earlier"


def test_sigterm_leaves_nothing(sample, tmp_path):
    reads, scratch = tmp_path / "pipe", tmp_path / "tmp"
    os.mkfifo(reads)
    scratch.mkdir()
    command = [sys.executable, "-m", "motifprint", *map(str, arguments(sample, tmp_path, reads=reads))]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as process, reads.open("w"):
        time.sleep(0.1)
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 143
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["pipe", "tmp"]


def test_the_yeast_sample(real_data, tmp_path):
    yeast, tracks = real_data / "yeast", []
    common = {"genome": yeast / "genome.fa.gz", "scores": tmp_path / "s.bw", "footprints": tmp_path / "f.bed"}
    for name in ("reads.bam", "fragments.bed.gz", "fragments_10x.tsv.gz"):
        found = call_footprints(reads=[yeast / name], peaks=yeast / "peaks.narrowPeak", **common)
        assert (found["shifts"], found["peaks"]["organelle"]) == (["0/0"], 46)
        track = np.concatenate(list(values(tmp_path / "s.bw").values()))
        tracks.append(track[np.isfinite(track)])
    np.testing.assert_array_equal(tracks[0], tracks[1])
    assert np.corrcoef(tracks[0], tracks[2])[0, 1] > 0.97
    deep = {"reads": [yeast / "deep_reads.bam"], "peaks": yeast / "deep_peaks.bed"}
    found = call_footprints(**deep, **common, settings=FootprintSettings(min_mapq=0))
    assert (found["reads"]["used"], found["shifts"]) == (88_985, ["0/0"])


def test_shuffled_fragments_stored_in_many_lots_give_the_same(
    cli, sample, fragments, clean, tmp_path, monkeypatch
):
    monkeypatch.setattr("motifprint.formats.text.BLOCK", 20_000)
    monkeypatch.setattr("motifprint.steps.sample_cuts.HELD", 2500)
    reads = save(fragments.sample(frac=1, random_state=0), tmp_path / "shuffled.bed")
    cli(*arguments(sample, tmp_path, reads=reads))
    assert same(clean, tmp_path)
