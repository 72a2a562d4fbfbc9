import json
import math
import re
import shutil
import subprocess
from base64 import b64decode
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from motifprint.core.metrics import curves, nine_metrics
from motifprint.core.motif import Motif
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.motifs import write_meme
from motifprint.formats.tables import write_json
from motifprint.report import plots
from motifprint.settings.match_motifs import MatchSettings
from motifprint.settings.simulation import SimulationSettings
from motifprint.steps.call_footprints import call_footprints
from motifprint.steps.footprint_merge import footprint_merge
from motifprint.steps.match_motifs import match_motifs
from motifprint.steps.scan_motifs import scan_motifs
from motifprint.steps.simulate_sample import simulate_sample

HOSTILE = "<script>injected=1</script>\"'&amp;{{7*7}}$\\x$"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


class Page(HTMLParser):
    """The text outside style and script, the tags, and every address that a tag holds."""

    def __init__(self, path):
        super().__init__()
        self.text, self.tags, self.addresses = "", [], []
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += "" if self.cdata_elem in ("script", "style") else f"{data} "


def write_model_metrics(path, separation):
    labels = np.arange(600) % 2 == 0
    scores = 1 / (1 + np.exp(np.random.default_rng(0).normal(size=600) - separation * (labels - 0.5)))
    history = [{"epoch": 1, "training_loss": 0.6, "validation_loss": 0.65, "validation_auc": 0.7}]
    counts = {"test_positives": 300, "test_negatives": 300, "best_epoch": 1, "history": history}
    details = {"command": "train-gnnmf", "model": "gnnmf", "negatives": "dinucleotide", "settings": {"k": 6}}
    write_json(path, nine_metrics(labels, scores) | {"curves": curves(labels, scores)} | counts | details)


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """The files of a run, by make-report's options."""
    folder = tmp_path_factory.mktemp("run")
    known = {motif.label: motif for motif in read_jaspar("vertebrates")}
    motifs = [
        replace(known["GATA2"].reverse_complement(), name="first", alt_name="", log_e=math.log(0.02)),
        replace(known["REST"], name="second", alt_name="", log_e=-5000.0),
        Motif(HOSTILE, np.eye(4)[[0, 1, 2, 0, 1, 3, 0, 2, 1, 2, 0]], log_e=math.log(3e-9)),
    ]
    settings = SimulationSettings(peaks=200, fragments=150_000, site_share=0.5)
    sample = simulate_sample(folder, motifs, settings, protections=[0.9, 0.9, 0])
    files = {name: folder / name for name in ("motifs", "matches", "sequences", "summary", "pairs")}
    reads, windows, model, scanned = (
        folder / f"{name}.json" for name in ("reads", "windows", "model", "scan")
    )
    tracks = {"genome": sample.genome, "scores": folder / "scores.bw"}
    write_meme(files["motifs"], motifs)
    call_footprints(
        reads=[sample.reads],
        peaks=sample.peaks,
        footprints=folder / "f",
        cuts=folder / "c",
        metrics=reads,
        **tracks,
    )
    footprint_merge(footprints=folder / "f", output=files["sequences"], metrics=windows, **tracks)
    write_model_metrics(model, 2)
    match_motifs(motifs=files["motifs"], output=files["matches"])
    tables = {name: files[name] for name in ("motifs", "matches", "summary", "pairs")}
    scan_motifs(
        regions=sample.peaks, cuts=folder / "c", output=folder / "s", metrics=scanned, **tracks, **tables
    )
    with files["pairs"].open("a") as file:
        file.write("first\tsecond\t80\t40\t2\t1e-6\t7\t+\t-\t30\t1e-20\n")
    caption = PngImagePlugin.PngInfo()
    caption.add_text("Description", "Where the model looks.")
    Image.new("RGB", (40, 20)).save(folder / "attention.png", pnginfo=caption)
    return files | {"metrics": [scanned, model, reads, windows], "picture": folder / "attention.png"}


def flags(options):
    return [part for key, value in options.items() for item in np.ravel(value) for part in (f"--{key}", item)]


@pytest.fixture
def report(cli, tmp_path):
    """Returns the page, or the message of a refusal."""

    def report(code=0, **options):
        result = cli("make-report", *flags(options), "--output", tmp_path / "report.html", code=code)
        assert (tmp_path / "report.html").exists() == (code == 0)
        return result.output if code else Page(tmp_path / "report.html")

    return report


@pytest.fixture(scope="module")
def pages(cli, outputs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    options = flags(outputs | {"title": HOSTILE})
    cli("make-report", *options, "--output", folder / "inline.html")
    cli("make-report", *options, "--output", folder / "linked.html", "--assets", folder / "my #1 files")
    return {kind: folder / f"{kind}.html" for kind in ("inline", "linked")}


def test_the_page_starts_with_the_findings_in_words(pages):
    text = Page(pages["inline"]).text
    summary = text[: text.index("Factor Logo E-value Sites Centrality Footprint Cut profile")]
    assert "3 motifs, of which 2 resemble known ones: GATA family and REST" in summary
    assert re.search(r"Protected from Tn5[^.]*GATA family and REST", summary)
    assert f"which does not rule binding out: {HOSTILE}" in summary
    assert re.search(r"GATA family with REST\S* \(7 bp apart\)", summary)
    assert "(AUC 0.9" in summary
    assert "no better than chance" not in summary
    for part in ("GATA4", "3.4e-2172", "AEMR", "Where the model looks.", "Reads used 300,000", "k 6"):
        assert part in text
    assert not re.search(r"\b(un)?bound\b", text)


def test_the_page_holds_all_that_it_shows_and_names_stay_text(pages):
    page = Page(pages["inline"])
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert page.tags.count("script") == 1
    assert page.text.count(HOSTILE) >= 3


def test_with_assets_galaxy_has_nothing_to_spoil(pages):
    html, page = pages["linked"].read_text(encoding="utf-8"), Page(pages["linked"])
    assert not re.search(r"<style|<title|<svg|<script>|data:image", html)
    assert page.text in Page(pages["inline"]).text


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
@pytest.mark.parametrize("kind", ["inline", "linked"])
def test_in_a_browser(pages, kind, tmp_path):
    probed, probe = pages[kind].with_suffix(".probed.html"), Path(__file__).parents[1] / "report/probe.js"
    probed.write_bytes(pages[kind].read_bytes() + b"<script>" + probe.read_bytes() + b"</script>")
    offline = [
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--disable-background-networking",
        "--no-proxy-server",
    ]
    options = [
        "--headless",
        "--no-sandbox",
        "--window-size=1280,900",
        f"--user-data-dir={tmp_path}",
        *offline,
    ]
    dom = subprocess.check_output([CHROMIUM, *options, "--dump-dom", probed.as_uri()], text=True, timeout=300)
    seen = json.loads(b64decode(re.search(r"<html[^>]*>([^<]*)</html>", dom)[1]))
    assert seen.pop("pictures") >= 18
    assert seen.pop("ascending") == seen.pop("descending")[::-1] == ["3.4e-2172", "3.0e-09", "0.02"]
    assert [name[:4] for name in seen.pop("byName")] == ["GATA", "No k", "REST"]
    assert seen == {
        "heading": HOSTILE,
        "broken": 0,
        "styled": True,
        "scrollsSideways": False,
        "injected": False,
    }


def test_a_match_is_drawn_on_its_strand_under_the_positions_that_it_matches(report, tmp_path, monkeypatch):
    target = next(motif for motif in read_jaspar("fungi") if motif.label == "ABF1")
    write_meme(tmp_path / "m", [Motif("piece", target.reverse_complement().matrix[2:])])
    match_motifs(motifs=tmp_path / "m", output=tmp_path / "t", settings=MatchSettings(taxon="fungi"))
    drawn = []
    monkeypatch.setattr(plots, "draw_motif", lambda _, motif, start: drawn.append((start, motif.consensus)))
    report(motifs=tmp_path / "m", matches=tmp_path / "t")
    assert drawn[:2] == [
        (0, target.reverse_complement().consensus[2:]),
        (-2, target.reverse_complement().consensus),
    ]


def test_a_run_that_finds_nothing_says_so(report, tmp_path):
    write_meme(tmp_path / "none.meme", [])
    write_model_metrics(tmp_path / "model.json", 0)
    text = report(motifs=tmp_path / "none.meme", metrics=tmp_path / "model.json").text
    assert "No motif was found" in text
    assert "Warning: The GNNMF model is no better than chance" in text


def test_a_shallow_sample_is_warned_of(report, outputs, tmp_path):
    metrics = json.loads(outputs["metrics"][0].read_text())
    write_json(tmp_path / "scan.json", metrics | {"deep_share": 0.1, "blacklisted_regions": 12})
    text = report(metrics=tmp_path / "scan.json").text
    assert "Warning: The sample is too shallow" in text
    assert "The blacklist removed 12 regions" in text


def test_a_doubtful_motif_is_marked_and_counts_as_no_finding(report, tmp_path):
    write_meme(tmp_path / "m", [Motif("1-CACA", np.eye(4)[[1, 0] * 6], log_e=-50.0)])
    text = report(motifs=tmp_path / "m").text
    assert "What was found 1 motif may come from the DNA or from Tn5" in text
    assert "Doubtful: low complexity" in text


def test_a_missing_q_value_is_shown_as_unknown(report, outputs, tmp_path):
    row = "first\t\t\t9\t9\t0.7\tNA\tNA\t3\tprotected"
    (tmp_path / "summary").write_text(outputs["summary"].read_text().splitlines()[0] + f"\n{row}\n")
    assert "q = unknown" in report(motifs=outputs["motifs"], summary=tmp_path / "summary").text


def test_motifs_alone_make_a_page(report, outputs):
    assert "This report covers 3 motifs. Motifs" in report(motifs=outputs["motifs"]).text


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("metrics", '{"auc": 0.9', "not a whole JSON"),
        ("metrics", '{"other": 1}', "not as this version"),
        ("metrics", '{"auc": "high", "model": "gnnmf", "motifprint_version": "0"}', "not as this version"),
        ("summary", "motif\tfamily\tmembers\tsites\tregions\nfirst\t\t\t3", "line 2"),
        ("summary", "motif\tfamily\tmembers\tsites\tregions\nother\t\t\t3\t3\n", "files of one run"),
        ("pairs", "chr1\t1\t5\n", "no column 'first'"),
        ("picture", "<svg/>", "not a whole PNG"),
    ],
)
def test_refusals(report, outputs, tmp_path, option, content, cause):
    (tmp_path / "bad.dat").write_text(content)
    message = report(code=2, motifs=outputs["motifs"], **{option: tmp_path / "bad.dat"})
    assert cause in message
    assert "bad.dat" in message


def test_there_must_be_something_to_report(report, outputs):
    assert "nothing to report" in report(code=2)
    assert "Give --motifs too" in report(code=2, matches=outputs["matches"])
