import csv
import gzip
import json
from dataclasses import replace

import numpy as np
import pyBigWig
import pytest

from motifprint.core.dna import decode, reverse_complement
from motifprint.core.intervals import Intervals
from motifprint.core.scan_tables import MotifSummary, Pair
from motifprint.core.simulation.genome import draw_sites
from motifprint.formats.bed import read_bed
from motifprint.formats.bigwig_writer import create_track
from motifprint.formats.bigwig_writer import encode as encode_track
from motifprint.formats.genome import open_genome
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.motifs import read_motifs, write_meme
from motifprint.formats.sequences import write_fasta
from motifprint.formats.tables import read_rows
from motifprint.settings.simulation import SimulationSettings
from motifprint.steps import site_protection
from motifprint.steps.call_footprints import call_footprints
from motifprint.steps.simulate_sample import simulate_sample

FACTORS = ("CTCF", "SPI1", "NRF1")  # planted with a footprint, with a footprint, and without


def simulate(folder, fragments):
    known = {motif.label.upper(): motif for motif in reversed(read_jaspar("vertebrates"))}
    motifs = [replace(known[name], name=name) for name in FACTORS]
    settings = SimulationSettings(peaks=240, contigs=12, fragments=fragments, site_share=0.5)
    sample = simulate_sample(folder, motifs, settings, protections=[0.85, 0.85, 0])
    tracks = {"scores": folder / "scores.bw", "cuts": folder / "cuts.bw"}
    inputs = {"reads": [sample.reads], "peaks": sample.peaks, "genome": sample.genome}
    call_footprints(**inputs, **tracks, footprints=folder / "footprints.bed")
    write_meme(folder / "motifs.meme", motifs)
    return {"motifs": folder / "motifs.meme", "regions": sample.peaks, "genome": sample.genome, **tracks}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return simulate(tmp_path_factory.mktemp("sample"), 200_000)


@pytest.fixture
def scan(cli, sample, tmp_path):
    """Scan the sample, but for the options given. Returns the BED's rows, or the message of a refusal."""

    def scan(code=0, **changes):
        options = sample | {"output": tmp_path / "sites.bed"} | changes
        flags = [
            part for key, value in options.items() if value for part in ("--" + key.replace("_", "-"), value)
        ]
        result = cli("scan-motifs", *flags, code=code)
        assert options["output"].exists() == (code == 0)
        return result.output if code else rows_of(options["output"])

    return scan


def rows_of(path):
    return [line.split("\t") for line in path.read_text().splitlines()]


def summary_of(path):
    return list(read_rows(path, MotifSummary, "scan-motifs"))


def test_planted_sites_are_found_in_order_and_called(scan, sample, tmp_path):
    rows = scan(summary=tmp_path / "summary.tsv")
    assert rows == sorted(rows, key=lambda row: (row[0], int(row[1])))
    calls = {(*row[:3], row[3]): row[8] for row in rows}
    planted = rows_of(sample["genome"].with_name("sites.bed"))
    found = [(float(row[4]) > 0, calls.get((*row[:3], row[6].upper()))) for row in planted]
    assert np.mean([call is not None for _, call in found]) > 0.75
    shares = [
        np.mean([call == "protected" for truth, call in found if call and truth == b]) for b in (True, False)
    ]
    assert shares[0] > 0.4 > 0.1 > shares[1]

    summary = {row.motif: row.call for row in summary_of(tmp_path / "summary.tsv")}
    assert summary == {"CTCF": "protected", "SPI1": "protected", "NRF1": "no footprint detected"}
    assert list(summary)[-1] == "NRF1"


def test_the_cut_profile_dips_at_footprints_and_not_by_tn5_bias(scan, tmp_path):
    scan(metrics=tmp_path / "scan.json")
    profiles = json.loads((tmp_path / "scan.json").read_text())["profiles"]
    centres = {name: np.mean(profile[55:66]) for name, profile in profiles.items()}
    assert max(centres["CTCF"], centres["SPI1"]) < 0.6
    assert centres["NRF1"] == pytest.approx(1, abs=0.2)


def test_the_profile_is_that_of_the_listed_sites(scan, sample, tmp_path):
    rows = scan(cuts=None, metrics=tmp_path / "scan.json")
    windows = []
    with pyBigWig.open(str(sample["scores"])) as track:
        for contig, start, end, _, _, strand, *_ in (row for row in rows if row[3] == "SPI1"):
            width = int(end) - int(start)
            values = np.nan_to_num(track.values(contig, int(start) - 60, int(end) + 60))
            windows.append((values if strand == "+" else values[::-1])[width // 2 :][:121])
    profile = json.loads((tmp_path / "scan.json").read_text())["profiles"]["SPI1"]
    np.testing.assert_allclose(profile, np.mean(windows, axis=0), atol=0.02)


def test_a_shallow_sample_is_too_shallow_to_tell(scan, tmp_path):
    rows = scan(**simulate(tmp_path / "shallow", 4000), summary=tmp_path / "summary.tsv")
    assert np.mean([row[8] == "too shallow to tell" for row in rows]) > 0.9
    assert {row.motif: row.call for row in summary_of(tmp_path / "summary.tsv")}[
        "NRF1"
    ] == "too shallow to tell"


def test_batches_and_the_form_of_the_peaks_do_not_matter(scan, sample, tmp_path, monkeypatch):
    clean = scan()
    peaks = rows_of(sample["regions"])
    halves = [
        (c[3:], *ends) for c, s, e, *_ in peaks for ends in ((s, int(s) + 99), (int(s) + 60, e), (s, e))
    ]
    (tmp_path / "untidy").write_text(
        "track name=x\n" + "".join(f"{c} {s} {e}\r\n" for c, s, e in halves[::-1])
    )
    monkeypatch.setattr(site_protection, "BATCH", 5000)
    assert scan(regions=tmp_path / "untidy") == clean


def test_a_summit_stands_for_the_peak_around_it(scan, sample, tmp_path):
    summits = [(row[0], int(row[1]) + int(row[9])) for row in rows_of(sample["regions"])]
    for reach in (0, 100):
        (tmp_path / f"{reach}").write_text(
            "".join(f"{c}\t{at - reach}\t{at + reach + 1}\n" for c, at in summits)
        )
    assert scan(regions=tmp_path / "0") == scan(regions=tmp_path / "100") != []


def test_without_regions_the_track_says_where_to_scan(scan):
    assert [row[:7] for row in scan(regions=None)] == [row[:7] for row in scan()]


def test_sequences_with_coordinates_are_placed_on_the_genome_once(scan, sample, tmp_path):
    with open_genome(sample["genome"]) as genome:
        peaks = read_bed(sample["regions"], genome)
        write_fasta(
            tmp_path / "peaks.fa", [*genome.ids(peaks)] * 2, [*map(str.lower, genome.texts(peaks))] * 2
        )
    expected, as_sequences = scan(), {"sequences": tmp_path / "peaks.fa", "regions": None}
    assert scan(**as_sequences) == expected
    assert scan(**as_sequences, genome=None, scores=None, cuts=None) == [row[:7] for row in expected]


def test_the_blacklist_is_honoured_and_counted(scan, tmp_path):
    (tmp_path / "blacklist.bed").write_text("chr2\t0\t30000000\n")
    rows = scan(blacklist=tmp_path / "blacklist.bed", metrics=tmp_path / "scan.json")
    assert {row[0] for row in rows} == {f"chr{n}" for n in range(1, 13)} - {"chr2"}
    assert json.loads((tmp_path / "scan.json").read_text())["blacklisted_regions"] == 20


def test_a_planted_pair_reaches_the_table_and_the_report(cli, sample, tmp_path):
    rng, (_, spi1, nrf1) = np.random.default_rng(0), read_motifs(sample["motifs"])
    bases = rng.integers(4, size=(600, 101), dtype=np.uint8)
    pair = np.concatenate([spi1.matrix, np.full((9, 4), 0.25), nrf1.matrix])
    for row, site in zip(bases, draw_sites(pair, 80, rng), strict=False):
        row[rng.integers(60) :][: len(site)] = site if rng.random() < 0.5 else reverse_complement(site)
    write_fasta(tmp_path / "in.fa", map(str, range(600)), map(decode, bases))
    files = ["--motifs", sample["motifs"], "--sequences", tmp_path / "in.fa"]
    files += ["--pairs", tmp_path / "pairs.tsv", "--metrics", tmp_path / "scan.json"]
    cli("scan-motifs", *files, "--output", tmp_path / "sites.bed")
    (found,) = read_rows(tmp_path / "pairs.tsv", Pair, "scan-motifs")
    assert (found.first, found.first_strand, found.gap, found.second) == ("SPI1", "+", 9, "NRF1")
    cli("make-report", *files, "--output", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "SPI1 with NRF1 (9 bp apart)" in page
    assert "Pairs of sites by the gap between them" in page


def test_no_motif_gives_empty_outputs(scan, tmp_path):
    write_meme(tmp_path / "none.meme", [])
    outputs = {name: tmp_path / name for name in ("summary", "pairs", "metrics")}
    assert scan(motifs=tmp_path / "none.meme", **outputs) == []
    assert len(rows_of(outputs["summary"])) == len(rows_of(outputs["pairs"])) == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"genome": None}, "need --genome"),
        ({"scores": None}, "--cuts needs --scores"),
        ({"sequences": "genome"}, "either --regions"),
        ({"scores": "regions"}, "not a bigWig"),
        ({"cuts": "scores"}, "negative values"),
        ({"blacklist": "regions"}, "removes every region"),
        ({"motifs": "genome"}, "no row of a motif"),
        ({"matches": "regions", "summary": "summary"}, "no column 'Query_ID'"),
    ],
)
def test_refusals(scan, sample, tmp_path, changes, cause):
    files = sample | {None: None, "summary": tmp_path / "summary.tsv"}
    assert cause in scan(code=2, **{option: files[name] for option, name in changes.items()})


def test_a_track_of_other_regions_is_refused(scan, sample, tmp_path):
    with open_genome(sample["genome"]) as genome, create_track(tmp_path / "other.bw", genome) as track:
        track.append(encode_track(Intervals.plain(*np.array([[0], [0], [50]])), np.ones(50)))
    assert "no signal in the regions" in scan(code=2, scores=tmp_path / "other.bw")


def test_too_many_sites_are_refused(scan, monkeypatch):
    monkeypatch.setattr("motifprint.steps.scan_motifs.MOST_SITES", 1000)
    assert "Lower --max-p-value" in scan(code=2, max_p_value=0.01)


def test_agreement_with_fimo(cli, real_data, tmp_path):
    inputs = ["--motifs", real_data / "expected/streme_open_K562.meme"]
    inputs += ["--sequences", real_data / "motif_sets/open_K562/discover.fa.gz"]
    cli("scan-motifs", *inputs, "--output", tmp_path / "sites.bed")
    ours = {(r[3], r[0], int(r[1]) + 1, r[2], r[5]): float(r[6]) for r in rows_of(tmp_path / "sites.bed")}
    with gzip.open(real_data / "expected/fimo_open_K562.tsv.gz", "rt") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    theirs = {(r[0], r[2], int(r[3]), r[4], r[5]): float(r[7]) for r in rows}
    common = ours.keys() & theirs.keys()
    assert len(common) >= 0.99 * len(ours | theirs)
    np.testing.assert_allclose([ours[site] for site in common], [theirs[site] for site in common], rtol=0.02)


def test_reb1_and_abf1_are_among_the_most_protected_in_yeast(cli, real_data, tmp_path):
    yeast, database = real_data / "yeast", real_data / "motifs/JASPAR2024_core_fungi.meme"
    rng, motifs = np.random.default_rng(0), read_motifs(database)
    write_meme(tmp_path / "decoys.meme", [replace(m, matrix=rng.permutation(m.matrix)) for m in motifs])
    inputs = ["--regions", yeast / "peaks.narrowPeak", "--genome", yeast / "genome.fa.gz"]
    inputs += ["--scores", yeast / "tobias_scores.bw", "--output", tmp_path / "sites.bed"]
    cli("scan-motifs", "--motifs", database, *inputs, "--summary", tmp_path / "real.tsv")
    best = {row.members.split(", ")[0]: row.call for row in summary_of(tmp_path / "real.tsv")[:10]}
    assert best["REB1"] == best["ABF1"] == "protected"
    cli("scan-motifs", "--motifs", tmp_path / "decoys.meme", *inputs, "--summary", tmp_path / "decoys.tsv")
    assert sum(row.call == "protected" for row in summary_of(tmp_path / "decoys.tsv")) <= 2
