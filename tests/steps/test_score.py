import csv
import gzip
import json
from pathlib import Path

import numpy as np
import pyBigWig
import pytest
import torch
from maresnet_plain import one_hot
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from motifprint.core.dna import decode, encode, reverse_complement

RNG = np.random.default_rng(0)
CONTIGS = {
    name: decode(RNG.integers(4, size=size)) for name, size in {"chr1": 900, "chr2": 400, "tiny": 60}.items()
}
CHR1 = CONTIGS["chr1"]
HEADER = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"


@pytest.fixture(scope="module")
def logit(published_weights):
    """By the plain network."""

    @torch.no_grad()
    def of(*texts, strands=2):
        bases = np.array([encode(text) for text in texts])
        both = np.concatenate([bases, reverse_complement(bases)][:strands])
        return published_weights[1](one_hot(both)).diff().reshape(strands, -1).mean(0).numpy()

    return of


@pytest.fixture(scope="module")
def loaded(published_weights):
    from motifprint.steps.model_files import load_model

    network, stored = load_model(published_weights[0])
    frozen = network.frozen()
    frozen.frozen = lambda: frozen
    return frozen, stored


@pytest.fixture
def score(cli, published_weights, loaded, tmp_path, monkeypatch):
    """Run the command on files of the given contents. Returns the rows, and what it said."""
    monkeypatch.setattr("motifprint.steps.score.load_model", lambda _: loaded)  # once is enough

    def run(*options, code=0, **contents):
        if "sequences" not in contents:
            contents["genome"] = fasta(CONTIGS)
        for name, content in contents.items():
            (path := tmp_path / f"{name} é.dat").write_bytes(
                content.encode() if isinstance(content, str) else content
            )
            options += (f"--{name}", path)
        output = tmp_path / "scores.tsv"
        said = cli("score", "--model", published_weights[0], "--output", output, *options, code=code).output
        assert output.exists() == (code == 0)
        return (
            list(csv.DictReader(output.read_text().splitlines(), delimiter="\t")) if code == 0 else None
        ), said

    return run


def fasta(texts):
    return "".join(f">{name}\n{text}\n" for name, text in texts.items())


def numbers(rows, column="score"):
    return [float(row[column]) for row in rows]


def snp(position, contig="chr1"):
    ref = CONTIGS[contig][position - 1]
    return f"{contig}\t{position}\t.\t{ref}\t{'CGTA'['ACGT'.index(ref)]}\t.\t.\t.\n"


def test_published_weights_give_the_published_scores(cli, real_data, tmp_path):
    inputs = "--model", real_data / "maresnet/example.pth", "--sequences", real_data / "maresnet/example.data"
    cli("score", "--paper", *inputs, "--output", tmp_path / "scores.tsv")
    published = [0.005, 0.010, 0.835, 0.012, 0.980, 0.930, 1.000, 0.999, 0.150, 0.028]
    assert np.loadtxt(tmp_path / "scores.tsv", usecols=1, skiprows=1) == pytest.approx(published, abs=0.002)


@pytest.mark.parametrize(("options", "strands"), [((), 2), (("--paper",), 1)])
def test_sequences_of_any_length_are_scored_in_order_across_chunks(
    score, logit, monkeypatch, options, strands
):
    monkeypatch.setattr("motifprint.steps.score_chunks.CHUNK_BASES", 200)
    monkeypatch.setattr("motifprint.core.sliding.PART_BASES", 250)
    texts = {"a": CHR1[:101], "short": CHR1[:20], "long": CHR1[200:350], "n": "N" * 9 + CHR1[500:592].lower()}
    rows, _ = score(*options, sequences=fasta(texts))
    windows = [
        [text[start : start + 101] for start in ((0, 20, 40, 49) if len(text) > 101 else (0,))]
        for text in texts.values()
    ]
    assert [list(row.items())[:-1] for row in rows] == [[("id", name)] for name in texts]
    assert numbers(rows) == pytest.approx(
        [expit(logit(*own, strands=strands).max()) for own in windows], abs=1e-4
    )


def test_labels_give_a_column_and_metrics(score, tmp_path):
    bound, unbound = ({f"s{i}": CHR1[i : i + 101] for i in range(first, 200, 20)} for first in (0, 10))
    rows, _ = score("--metrics", tmp_path / "m.json", sequences=fasta(bound), negatives=fasta(unbound))
    metrics = json.loads((tmp_path / "m.json").read_text())
    assert numbers(rows, "label") == [1] * 10 + [0] * 10
    assert list(metrics)[:9] == [
        "precision",
        "recall",
        "f1",
        "accuracy",
        "specificity",
        "mcc",
        "auc",
        "prc",
        "aemr",
    ]
    assert metrics["auc"] == pytest.approx(roc_auc_score(numbers(rows, "label"), numbers(rows)))
    assert np.trapezoid(metrics["curves"]["tpr"], metrics["curves"]["fpr"]) == pytest.approx(metrics["auc"])


@pytest.mark.parametrize(
    ("sequences", "cause"),
    [
        (f">a\n{CHR1[:50]}\n", "needs labels"),
        (f">a {CHR1[:50]} 1\n>b {CHR1[50:99]} 1\n", "bound and unbound"),
        (f">a {CHR1[:50]} 1\n>b\n{CHR1[50:99]}\n", "some none"),
        (f">a {CHR1[:50]} 1\n>b MKLFEEQ 0\n", "protein"),
    ],
)
def test_sequences_that_cannot_give_metrics_are_refused(score, tmp_path, sequences, cause):
    assert cause in score("--metrics", tmp_path / "m.json", sequences=sequences, code=2)[1]
    assert not (tmp_path / "m.json").exists()


def test_regions_are_widened_or_slid_along_and_drawn_as_a_track(score, logit, tmp_path):
    bed = "chr2\t0\t10\nchr1\t300\t441\nchr1\t100\t121\nchr1\t400\t501\ntiny\t5\t9\n"
    bed += "chr9\t1\t2\nchr1\t800\t850\n"
    rows, said = score("--track", tmp_path / "t.bw", regions=bed, blacklist="chr1\t849\t900\n")
    slid = expit(logit(*(CHR1[start : start + 101] for start in (300, 320, 340))))
    edge, narrow, overlapping = expit(logit(CONTIGS["chr2"][:101], CHR1[60:161], CHR1[400:501]))
    assert [row["id"] for row in rows] == [
        "chr2:0-10",
        "chr1:300-441",
        "chr1:100-121",
        "chr1:400-501",
        "tiny:5-9",
    ]
    expected = [edge, slid.max(), narrow, overlapping, *expit(logit(CONTIGS["tiny"]))]
    assert numbers(rows) == pytest.approx(expected, abs=1e-4)
    assert "skipped 1" in said

    track = np.full(900, np.nan)
    track[100:121], track[300:441] = narrow, np.repeat(slid, [60, 20, 61])
    track[400:501] = np.fmax(track[400:501], overlapping)
    np.testing.assert_allclose(pyBigWig.open(str(tmp_path / "t.bw")).values("chr1", 0, 900), track, atol=1e-4)


def test_variants_compare_alleles_over_strands_and_offsets(score, logit):
    ref = CHR1[399]
    other = "C" if ref == "A" else "A"
    vcf = HEADER + f"chr1\t400\trs1\t{ref}\t{other},<DEL>,{ref}GGGG,*\t.\t.\t.\n" + snp(1) + snp(30, "tiny")
    rows, said = score(variants=vcf)
    assert [(row["id"], row["pos"], row["alt"]) for row in rows[:2]] == [
        ("rs1", "400", other),
        ("rs1", "400", f"{ref}GGGG"),
    ]
    assert (len(rows), rows[2]["id"][:7]) == (4, "chr1:1:")
    assert "skipped 2 symbolic" in said

    def mean_logit(text, middle):
        return logit(*(text[middle - 50 + shift :][:101] for shift in (-22, -11, 0, 11, 22))).mean()

    before, after = mean_logit(CHR1, 399), mean_logit(CHR1[:399] + other + CHR1[400:], 399)
    found = [float(rows[0][column]) for column in ("ref_score", "alt_score", "delta_logit")]
    assert found == pytest.approx([expit(before), expit(after), after - before], abs=1e-3)
    inserted = mean_logit(CHR1[:400] + "GGGG" + CHR1[400:], 402) - mean_logit(CHR1, 400)
    assert float(rows[1]["delta_logit"]) == pytest.approx(inserted, abs=1e-3)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n").rstrip(),
        lambda text: text.replace("chr1", "1"),
        lambda text: text.replace("\t", " "),
        lambda text: text.removeprefix(HEADER).lower().replace("\t.\t.\t.", ""),
        lambda text: "##contig=<ID=chr1,length=900>\n" + text,
        lambda text: text + "chrUn\t5\t.\tA\tC\n",
    ],
)
def test_a_vcf_as_users_save_it_gives_the_same(score, save):
    vcf = HEADER + snp(300) + snp(200)
    assert score("--offsets", 1, variants=save(vcf))[0] == score("--offsets", 1, variants=vcf)[0]


def test_a_few_wrong_reference_alleles_are_counted_and_marked(score):
    *place, ref, alt = snp(300).split("\t")[:5]
    rows, said = score(variants=HEADER + snp(300) + "\t".join([*place, alt, ref]))
    assert numbers(rows, "ref_in_genome") == [1, 0]
    assert sum(numbers(rows, "delta_logit")) == 0
    assert "for 1 alleles, REF differs" in said


def test_a_vcf_without_variants_gives_an_empty_table(score):
    assert score(variants=HEADER)[0] == []


@pytest.mark.parametrize(
    ("vcf", "cause"),
    [
        (snp(5) + "chr1\t10\t.\tAAAAAAAAAA\tC\n" * 2, "one assembly"),
        ("##contig=<ID=chr1,length=901>\n" + snp(5), "901 bp"),
        ("chrX\t5\t.\tA\tC\n", "no contig in common"),
        ("chr1\t-5\t.\tA\tC\n", "line 1: POS"),
        (snp(5) + "chr1\t5\t.\tA\tC/T\n", "line 2: ALT"),
        ("chr1\t5\t90\n", "not VCF"),
        ("chr1\t5\t90\tpeak1\t7\n", "REF"),
        (gzip.compress(snp(5).encode(), mtime=0)[:-9], "cut short"),
        ("", "empty"),
    ],
)
def test_a_bad_vcf_is_refused(score, vcf, cause):
    assert cause in score(variants=vcf, code=2)[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--regions", "x"), "one of"),
        (("--genome", "x"), "takes none"),
        (("--track", "x"), "go with --regions"),
    ],
)
def test_options_that_do_not_go_together_are_refused(score, options, cause):
    assert cause in score(*options, sequences=">a\nACGT\n", code=2)[1]


class Touching:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("kind", ["code", "other network", "a tensor", "not finite", "cut short", "text"])
def test_a_foreign_model_is_refused_and_never_run(cli, published_weights, tmp_path, kind):
    model, (path, plain) = tmp_path / "model.pth", published_weights
    saved = {
        "code": {"weight": Touching(tmp_path / "touched")},
        "other network": {"weight": torch.ones(2), 3: "x"},
        "a tensor": torch.ones(3),
        "not finite": plain.state_dict() | {"linear.bias": torch.full((2,), torch.nan)},
    }
    if kind in saved:
        torch.save(saved[kind], model)
    else:
        model.write_bytes(path.read_bytes()[:100_000] if kind == "cut short" else b">a\nACGT\n")
    said = cli("score", "--model", model, "--sequences", path, "--output", tmp_path / "out", code=2).output
    assert "is not a motifprint model" in said
    assert list(tmp_path.iterdir()) == [model]
