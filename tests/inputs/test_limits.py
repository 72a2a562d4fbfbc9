"""Input past a limit is refused before it is parsed, and docs/formats.md states each limit."""

from pathlib import Path

import pytest

from motifprint.errors import InputError
from motifprint.formats.sequences import read_sample
from motifprint.formats.text import read_blocks
from motifprint.settings import limits

SHEET = "sample,condition,reads\nA,x,a.bam\nB,y,b.bam\n"
MOTIF = ">m\n1 0 0 0\n"
# The module whose limit is lowered, the limit and its value, the format, and a file at the limit.
LOWERED = [
    ("bed", "MOST_LINES", 3, "bed", "1\t5\t9\n" * 3, "not even BED\n"),
    ("motifs", "MOST_LINES", 4, "motifs", MOTIF * 2, "no row\n"),
    ("motifs", "MOST_MOTIFS", 2, "motifs", MOTIF * 2, ">without a matrix\n"),
    ("sample_sheet", "MOST_SHEET_LINES", 3, "sheet", SHEET, "C\n"),
    ("fasta_index", "MOST_CONTIGS", 2, "genome", ">a\nA\n>b\nC\n", ">c\nG\n"),
    ("sequences", "LONGEST_CONTIG", 99, "genome", ">a\n" + "A\n" * 99, "A\n"),
    ("sequences", "LONGEST_ID", 3, "sequences", ">abc\nA\n", ">abcd\nA\n"),
]


@pytest.mark.parametrize(("module", "limit", "value", "kind", "fitting", "more"), LOWERED)
def test_the_limit_fits_and_one_more_does_not(read, monkeypatch, module, limit, value, kind, fitting, more):
    monkeypatch.setattr(f"motifprint.formats.{module}.{limit}", value)
    assert read(kind, fitting)
    with pytest.raises(InputError, match=f"limit of {value}"):
        read(kind, fitting + more)


def test_a_long_line_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("motifprint.formats.text.BLOCK", 4)
    (tmp_path / "text").write_bytes(b"a\n123456789\n" + b"b" * 100_000 + b"\xff")
    with pytest.raises(InputError, match=r"line 3: .* limit of 9 characters"):
        list(read_blocks(tmp_path / "text", 9))


def test_too_much_to_learn_from(tmp_path, monkeypatch):
    monkeypatch.setattr("motifprint.formats.sequences.MOST_CHARACTERS", 10)
    (tmp_path / "fasta").write_text(">never parsed\n>a\nACGT\n")
    with pytest.raises(InputError, match="limit of 10"):
        read_sample([tmp_path / "fasta"])


def test_an_endless_device_is_refused():
    with pytest.raises(InputError, match="zero bytes"):
        read_sample([Path("/dev/zero")])


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text().partition("## Limits")[2]
    for name in filter(str.isupper, vars(limits)):
        assert f"| {getattr(limits, name):,} " in page, name
