"""Seeded fuzzing of the text readers. MOTIFPRINT_FUZZ_ROUNDS makes it longer."""

import math
import os
import random
import re

import pytest

from motifprint.errors import InputError
from motifprint.formats import fragments, text

ROUNDS = int(os.environ.get("MOTIFPRINT_FUZZ_ROUNDS", "150"))
ROWS = "1 0 0 0\n0.2 0.3 0 0.5\n"
SAMPLES = {
    "bed": "track name=x\nchr\tstart\tend\n1\t5\t90\ta\t3\t.\t1\t1\t1\t7\n"
    "2\t1e+05\t100010\tb\t.\t+\t1\t1\t1\t-1\n",
    "scores": "1\t5\t90\t0.5\n2\t50\t70\t-3\n3\t1\t2\t7\n",
    "fragments": "# 10x\n1\t5\t90\tAC-1\t2\n2\t50\t70\tGT-1\t1\n3\t1\t2\tCC-1\t1\n",
    "genome": ">1 one\nACGT\nacNN\n>2\nGG\n",
    "sequences": ">a one\nACGT\nacNN\n>b GGCC 1\n>c\nUU\n",
    "sequences table": '"","id","seq","label"\n"1","a","ACGT",1\n"2","b","GG",0\n',
    "vcf": "##contig=<ID=1,length=200000>\n#CHROM\tPOS\tID\tREF\tALT\n1\t5\tx\tA\tC,<DEL>\n2\t9\t.\tAA\tA\n",
    "motifs": f"MEME version 4\nMOTIF m n\nletter-probability matrix: w= 2 nsites= 9 E= 1e-9\n{ROWS}",
    "motifs JASPAR": ">m n\nA [ 7 0 ]\nC [ 1 0 ]\nG [ 1 10 ]\nT [ 1 0 ]\n",
    "motifs HOMER": f">AT\tm/Homer\t4.7\n{ROWS}",
    "sheet": "sample,condition,reads,batch\nA,x,a.bam,1\nB,y,b.bam,1\n",
    "summary": "motif\tfamily\tmembers\tsites\tregions\tprotection\nm\tf\tg\t9\t3\t0.5\n",
    "json": '{"auc": 0.5, "curves": [[0, 1]], "model": "gnnmf"}\n',
}
PIECES = [*"\t\n\r ,;\"'#>-.=[]<:/\\01\0é²٣\ufeff\x0b\x1c\x85\xa0\u2028", "", "", "NA", "nan", "inf", "1e+99"]
PIECES += ["1e999", "9" * 5000, "-1", "chr", "start", "seq", "track ", "MOTIF ", "\t\t", "[" * 2000, "width"]


def mutated(sample, rng):
    tokens = re.findall(r"\w+|.", sample, re.DOTALL)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(tokens) + 1), rng.randrange(len(tokens) + 1)
        new = [rng.choice(PIECES)] if rng.random() < 0.8 else tokens[other : other + rng.randint(1, 12)]
        tokens[at : at + rng.choice([0, 1, 1, 2, 9])] = new
    return "".join(tokens)


def attempt(read, kind, content):
    try:
        return read(kind, content)
    except InputError as error:
        message = str(error)
    assert "input" in message, repr(content)  # the file's name
    assert len(message) < 1000, repr(content)
    return None


def is_sound(kind, found):
    if kind in ("bed", "scores"):
        return all(0 <= start < end <= 200_000 and math.isfinite(score) for _, start, end, score, _ in found)
    if kind == "motifs":
        return all(sites > 0 and all(abs(sum(row) - 1) < 0.01 for row in rows) for _, sites, rows in found)
    if kind in ("sequences", "genome"):
        texts = found.values() if kind == "genome" else (record.text for record in found)
        return all(re.fullmatch("(?ai)[ACGTURYSWKMBDHVNX.-]+", letters) for letters in texts)
    return True


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAMPLES)
def test_any_text_is_read_soundly_or_refused(read, name):
    rng, kind, outcomes = random.Random(name), name.split()[0], set()
    for _ in range(ROUNDS):
        found = attempt(read, kind, content := mutated(SAMPLES[name], rng))
        assert found is None or is_sound(kind, found), repr(content)
        outcomes.add(found is None)
    assert outcomes == {False, True}


def test_the_fast_reader_of_fragments_agrees_with_the_careful_one(read, monkeypatch):
    rng = random.Random(0)
    contents = [mutated(SAMPLES["fragments"].removeprefix("# 10x\n"), rng) for _ in range(ROUNDS)]
    fast = [attempt(read, "fragments", content) for content in contents]
    monkeypatch.setattr(fragments, "_parse_clean", lambda *_: None)
    for content, found in zip(contents, fast, strict=True):
        assert attempt(read, "fragments", content) == found, repr(content)


def test_the_size_of_blocks_does_not_matter_to_fasta(read, monkeypatch):
    rng = random.Random(0)
    for _ in range(ROUNDS):
        content = ">first\n" + mutated(SAMPLES["sequences"], rng)
        monkeypatch.setattr(text, "BLOCK", 10_000)
        expected = attempt(read, "sequences", content)
        monkeypatch.setattr(text, "BLOCK", rng.randint(1, 20))
        assert attempt(read, "sequences", content) == expected, repr(content)


def random_rows(kind, rng):
    contig = rng.choice(["", "chr"])
    for number in range(rng.randint(3, 8)):
        name, start = f"{contig}{rng.randint(1, 3)}", rng.randrange(1, 10 ** rng.randint(1, 5))
        bases = "".join(rng.choices("ACGT", k=rng.randint(1, 9)))
        if kind == "vcf":
            yield [name, start, f"rs{number}", "A", bases, rng.randrange(99), "PASS", "DP=3"]
        elif kind == "sequences":
            yield [f"s{number}", bases, rng.randrange(2)]
        else:
            yield [
                name,
                start,
                start + rng.randint(20, 999),
                f"p{number}",
                rng.randrange(999),
                ".",
                2,
                1,
                1,
                9,
            ]


@pytest.mark.parametrize(
    ("kind", "header", "widths"),
    [
        ("bed", "chrom start end name score strand signal p q peak", (3, 4, 5, 6, 9, 10)),
        ("fragments", "chrom start end barcode count", (3, 5)),
        ("vcf", "#CHROM POS ID REF ALT QUAL FILTER INFO", (5, 8)),
        ("sequences", "id seq label", (2, 3)),
    ],
)
def test_tables_in_any_dialect_are_the_same_and_accidents_lose_no_row_unseen(read, kind, header, widths):
    rng = random.Random(kind)
    for _ in range(ROUNDS):
        width, separator, end = (
            rng.choice(widths),
            rng.choice("\t\t "),
            rng.choice(["\n", "\r\n", "\r", "\n\n"]),
        )
        rows = [header.split()[:width], *([*map(str, row[:width])] for row in random_rows(kind, rng))]
        expected = read(kind, "".join("\t".join(row) + "\n" for row in rows))
        if kind != "vcf" and rng.random() < 0.3:
            rows[1:] = [[str(number), *row] for number, row in enumerate(rows[1:], 1)]
        if rng.random() < 0.3:
            rows = [[cell if cell.isdecimal() else f'"{cell}"' for cell in row] for row in rows]
        lines = [separator.join(row) + end for row in rows]
        assert read(kind, "".join(lines)) == expected, lines
        seam = rng.randrange(1, len(lines) - 1)
        lines[seam] = lines[seam].rstrip()
        assert attempt(read, kind, "".join(lines)) in (None, expected), lines
