"""build-graph, train-gnnmf and find-motifs, as commands."""

import csv
import json
import shutil

import h5py
import numpy as np
import pytest
from scipy import sparse

from motifprint.core.dna import Sequences, decode, encode, reverse_complement
from motifprint.core.likeness import likeness
from motifprint.core.motif import from_iupac
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.formats.motifs import read_motifs
from motifprint.formats.sequences import write_fasta
from motifprint.settings.dataset import DatasetSettings
from motifprint.settings.find_motifs import FinderSettings
from motifprint.settings.train_gnnmf import GnnmfTraining
from motifprint.steps.build_graph import build_graph
from motifprint.steps.find_motifs import find_motifs
from motifprint.steps.train_gnnmf import train_gnnmf

WORD = "CCAATCAGA"
MATRIX = 0.96 * from_iupac(WORD) + 0.01


def write_sample(path, count=500, share=0.7, seed=0, lengths=(101,)):
    rng = np.random.default_rng(seed)
    parts = [
        planted_sequences([MATRIX], [share], count // len(lengths), rng, length)[0] for length in lengths
    ]
    texts = [decode(bases) for bases in Sequences.join(parts)]
    write_fasta(
        path, (f"chr2:{3000 * row}-{3000 * row + len(text)}" for row, text in enumerate(texts)), texts
    )
    return texts


def chain(cli, folder, *flags):
    cli("build-graph", "--sequences", folder / "in.fa", "--output", folder / "graph", *flags)
    cli(
        "train-gnnmf",
        "--graph",
        folder / "graph",
        "--output",
        folder / "model",
        "--metrics",
        folder / "json",
        *flags,
    )
    return find(cli, folder, *flags)


def find(cli, folder, *flags):
    cli(
        "find-motifs",
        "--graph",
        folder / "graph",
        "--model",
        folder / "model",
        "--output",
        folder / "meme",
        *flags,
    )
    return read_motifs(folder / "meme")


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="module")
def trained(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chain")
    texts = write_sample(folder / "in.fa")
    return folder, texts, chain(cli, folder)


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained[0], tmp_path / "copy")


def test_the_graph_has_the_documented_schema(trained):
    with h5py.File(trained[0] / "graph") as file:
        assert (file.attrs["format"], file.attrs["format_version"]) == ("motifprint graph", "1")
        assert file["sequences/ids"].asstr()[[1, 501]].tolist() == [
            "chr2:3000-3101",
            "chr2:3000-3101_shuffled",
        ]
        assert decode(file["sequences/bases"][slice(*file["sequences/bounds"][1:3])]) == trained[1][1] + "N"
        assert np.bincount(file["sequences/split"]).tolist() == [650, 50, 300]
        edges = {
            name: sparse.csr_array((g["data"], g["indices"], g["indptr"]))
            for name, g in file["edges"].items()
        }
        held = file["kmers/text"].asstr()[:][edges["inclusive"][[1]].indices]
    shapes = {name: matrix.shape for name, matrix in edges.items()}
    assert shapes == dict.fromkeys(("coexisting", "jaccard", "similarity"), (8192, 8192)) | {
        "inclusive": (1000, 8192)
    }
    strands = trained[1][1] + " " + decode(reverse_complement(encode(trained[1][1])))
    assert len(held) > 80
    assert all(kmer in strands for kmer in held)


def test_the_best_epoch_is_kept(folder):
    metrics = json.loads((folder / "json").read_text())
    assert (
        metrics["best_epoch"] == min(metrics["history"], key=lambda epoch: epoch["validation_loss"])["epoch"]
    )
    assert (metrics["auc"] > 0.75, metrics["negatives"], metrics["test_positives"]) == (
        True,
        "dinucleotide",
        150,
    )


def test_a_model_scores_unseen_sequences_by_itself(cli, folder):
    write_sample(folder / "in.fa", 2000)
    cli("build-graph", "--sequences", folder / "in.fa", "--output", folder / "graph")
    cli("train-gnnmf", "--graph", folder / "graph", "--output", folder / "model")
    (folder / "graph").unlink()
    write_sample(folder / "bound.fa", 1000, share=1, seed=1)
    write_sample(folder / "unbound.fa", 1000, share=0, seed=2)
    inputs = ("--sequences", folder / "bound.fa", "--negatives", folder / "unbound.fa")
    cli(
        "score",
        "--model",
        folder / "model",
        *inputs,
        "--output",
        folder / "tsv",
        "--metrics",
        folder / "json",
    )
    assert json.loads((folder / "json").read_text())["auc"] > 0.9


def test_the_motif_comes_with_its_sites_on_the_genome_and_its_logo(cli, trained, folder):
    (motif,) = find(
        cli, folder, "--sites", folder / "bed", "--summary", folder / "tsv", "--logos", folder / "logos"
    )
    assert (likeness(motif.matrix, MATRIX) > 0.99, motif.width, motif.log_e < -50) == (True, len(WORD), True)
    assert [path.name for path in (folder / "logos").iterdir()] == [f"{motif.name}.png"]
    sites = [line.split("\t") for line in (folder / "bed").read_text().splitlines()]
    words = []
    for contig, start, end, name, _, strand, _ in sites:
        bases = encode(trained[1][int(start) // 3000][int(start) % 3000 : int(end) % 3000])
        words.append(decode(bases if strand == "+" else reverse_complement(bases)))
        assert (contig, name) == ("chr2", motif.name)
    assert words.count(motif.consensus) > 0.6 * len(words)
    (row,) = table(folder / "tsv")
    assert 260 < int(row["sequences"]) <= int(row["sites"]) == motif.sites == len(sites) < 420
    assert (float(row["enrichment"]) > 5, 0.7 < float(row["centrality"]) < 1.4, row["note"]) == (
        True,
        True,
        "",
    )


def test_the_same_seed_gives_the_same_from_the_graph_or_the_sequences(cli, trained, folder):
    chain(cli, folder)
    assert (folder / "meme").read_text() == (trained[0] / "meme").read_text()
    cli(
        "find-motifs",
        "--sequences",
        folder / "in.fa",
        "--model",
        folder / "model",
        "--output",
        folder / "meme",
    )
    assert (folder / "meme").read_text() == (trained[0] / "meme").read_text()


def test_a_graph_that_the_model_was_not_trained_on_gives_its_own_motifs(cli, folder):
    write_sample(folder / "in.fa", share=0, seed=5)
    cli("build-graph", "--sequences", folder / "in.fa", "--output", folder / "graph", "--k", 4)
    assert find(cli, folder) == []


def test_unequal_lengths(cli, tmp_path):
    write_sample(tmp_path / "in.fa", 200, lengths=(20, 57, 300, 2000))
    assert [likeness(motif.matrix, MATRIX) > 0.95 for motif in chain(cli, tmp_path)] == [True]


def test_as_published_and_its_ablations(cli, tmp_path):
    write_sample(tmp_path / "in.fa", 300)
    cli("build-graph", "--sequences", tmp_path / "in.fa", "--output", tmp_path / "graph", "--paper", "--k", 4)
    training = (
        "train-gnnmf",
        "--graph",
        tmp_path / "graph",
        "--output",
        tmp_path / "model",
        "--paper",
        "--epochs",
        2,
    )
    for ablation, threshold in [((), "background"), (("--no-jaccard", "--loss", "cross-entropy"), "fixed")]:
        cli(*training, "--metrics", tmp_path / "json", *ablation)
        metrics = json.loads((tmp_path / "json").read_text())
        assert (metrics["negatives"], metrics["sequences"]) == (
            "base",
            {"train": 480, "validation": 60, "test": 60},
        )
        assert (metrics["settings"]["view_width"], metrics["settings"]["jaccard"]) == (50, not ablation)
        assert likeness(find(cli, tmp_path, "--paper", "--coexistence", threshold)[0].matrix, MATRIX) > 0.9


def test_at_most_9_of_100_runs_with_nothing_to_find_report_a_motif(tmp_path):
    sequences, graph, model, output = (tmp_path / name for name in ("in.fa", "graph", "model", "meme"))
    reporting = 0
    for seed in range(100):
        write_sample(sequences, 100, share=0, seed=seed)
        build_graph(sequences=sequences, output=graph, dataset=DatasetSettings(seed=seed))
        train_gnnmf(graph=graph, output=model, training=GnnmfTraining(seed=seed, epochs=2))
        reporting += bool(
            find_motifs(graph=graph, model=model, output=output, settings=FinderSettings(seed=seed))
        )
    assert reporting <= 9


def foreign(folder):
    with h5py.File(folder / "graph", "w") as file:
        file["matrix"] = [1, 2]


def newer(folder):
    with h5py.File(folder / "graph", "r+") as file:
        file.attrs["format_version"] = "2"


def cut_short(folder):
    (folder / "graph").write_bytes((folder / "graph").read_bytes()[:100_000])


def flipped_bit(folder):
    with h5py.File(folder / "graph") as file:
        place = file["sequences/bases"].id.get_chunk_info(0).byte_offset
    content = bytearray((folder / "graph").read_bytes())
    content[place] ^= 1
    (folder / "graph").write_bytes(content)


@pytest.mark.parametrize("spoil", [foreign, newer, cut_short, flipped_bit])
@pytest.mark.parametrize("command", ["train-gnnmf", "find-motifs"])
def test_a_bad_graph_is_refused(cli, folder, spoil, command):
    spoil(folder)
    model = ("--model", folder / "model") if command == "find-motifs" else ()
    result = cli(command, "--graph", folder / "graph", *model, "--output", folder / "out", code=2)
    assert ("Upgrade motifprint" if spoil is newer else "is not a motifprint graph") in result.output
    assert not (folder / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("build-graph --sequences in.fa --k 12", 2, "must be at most 8"),
        ("build-graph --sequences in.fa --k 7 --paper", 2, "at most 5 for dense views"),
        ("build-graph --sequences few.fa", 2, "Give at least 50"),
        ("build-graph --sequences graph", 2, "not UTF-8"),
        ("train-gnnmf --graph graph --learning-rate 10 --weight-decay 10", 1, "diverged"),
        ("find-motifs --model graph --graph graph", 2, "not a motifprint model"),
        ("find-motifs --model model", 2, "give either --graph"),
        ("find-motifs --model model --sequences few.fa", 2, "too few to test motifs on"),
    ],
)
def test_bad_input_leaves_a_message_and_no_output(cli, folder, monkeypatch, arguments, code, cause):
    monkeypatch.chdir(folder)
    write_sample(folder / "few.fa", 10, seed=9)
    before = set(folder.iterdir())
    assert cause in cli(*arguments.split(), "--output", "out", code=code).output
    assert set(folder.iterdir()) == before
