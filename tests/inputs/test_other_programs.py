"""Biopython, and the MEME Suite's Tomtom and FIMO where they are on the PATH, read our motif files."""

import csv
import math
import shutil
import subprocess

import numpy as np
import pytest
from Bio import motifs as biopython

from motifprint.core.motif import Motif, from_iupac
from motifprint.formats.motifs import read_motifs, write_meme

SITES = {"1-TGACGTCATC": "TGACGTCATC", "a/b::c_d": "GGGATTAACC", "3-CCWTATAAGG": "CCATATAAGG"}
MOTIFS = [
    Motif("1-TGACGTCATC", from_iupac("TGACGTCATC"), sites=250_000, log_e=-90_000.0),
    Motif("a/b::c d", from_iupac("GGGATTAACC") * 0.9 + 0.025, "second name", 40, log_e=math.log(0.01)),
    Motif("3-CCWTATAAGG", from_iupac("CCWTATAAGG"), sites=2),
]


@pytest.fixture
def files(tmp_path):
    write_meme(tmp_path / "ours", MOTIFS, np.array([0.3, 0.2, 0.2, 0.3]))
    write_meme(tmp_path / "none", [])
    (tmp_path / "fasta").write_text("".join(f">{site}\nAA{site}AA\n" for site in SITES.values()))
    return tmp_path


def program(name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is not on the PATH")
    done = subprocess.run([name, *arguments], capture_output=True, text=True, check=False)
    lines = (line for line in done.stdout.splitlines() if line and line[0] != "#")
    return done, list(csv.DictReader(lines, delimiter="\t"))


def test_biopython(files):
    with (files / "ours").open() as ours, (files / "none").open() as none:
        record, empty = biopython.parse(ours, "minimal"), biopython.parse(none, "minimal")
    assert (list(empty), empty.alphabet, record.background["A"]) == ([], "ACGT", 0.3)
    assert [(m.name, m.evalue) for m in record] == list(zip(SITES, (0, 0.01, 0), strict=True))
    for theirs, motif in zip(record, MOTIFS, strict=True):
        np.testing.assert_allclose([theirs.counts[base] for base in "ACGT"], motif.matrix.T * motif.sites)
    assert read_motifs(files / "ours")[0].log_e == pytest.approx(-90_000, abs=0.05)


def test_tomtom_finds_each_motif_in_its_own_file(files):
    done, rows = program(
        "tomtom", "-text", "-dist", "pearson", "-thresh", "1", files / "ours", files / "ours"
    )
    assert done.returncode == 0, done.stderr
    best = {row["Query_ID"]: row["Target_ID"] for row in sorted(rows, key=lambda row: -float(row["p-value"]))}
    assert best == {name: name for name in SITES}


def test_fimo_finds_each_site(files):
    done, rows = program("fimo", "--text", files / "ours", files / "fasta")
    assert done.returncode == 0, done.stderr
    forward = {(r["motif_id"], r["matched_sequence"], r["start"]) for r in rows if r["strand"] == "+"}
    assert forward == {(name, site, "3") for name, site in SITES.items()}
