"""Training, and all that needs a trained model, on sequences with a planted motif."""

import csv
import json
import os
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from PIL import Image
from sklearn.metrics import roc_auc_score

from motifprint.core.dna import decode, encode
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.formats.model import read_model
from motifprint.formats.motifs import read_motifs
from motifprint.formats.sequences import read_sample, write_fasta
from motifprint.models.training import Trainer
from motifprint.settings.train_maresnet import MaresnetData
from motifprint.steps.train_maresnet import pooled

SMALL = "--scales", 3, "--channels", 32, "--depth", 1
WORD, LENGTH = "CAGATAAGGC", 40


def simulate(path, count, seed):
    matrix = np.eye(4)[encode(WORD)] * 0.96 + 0.01
    sequences, planted = planted_sequences([matrix], [1], count, np.random.default_rng(seed), LENGTH)
    write_fasta(path, (f"s{row}" for row in range(count)), map(decode, sequences))
    return SimpleNamespace(path=path, sequences=sequences, planted=planted.reshape(count, -1)[:, :-1])


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    return simulate(tmp_path_factory.mktemp("few") / "few.fa", 100, seed=1)


@pytest.fixture(scope="module")
def trained(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    sample, model, metrics = simulate(folder / "bound.fa", 1500, seed=0), folder / "model", folder / "metrics"
    cli(
        "train-maresnet",
        "--sequences",
        sample.path,
        "--output",
        model,
        "--metrics",
        metrics,
        "--epochs",
        5,
        *SMALL,
    )
    return SimpleNamespace(model=model, sequences=sample.path, metrics=json.loads(metrics.read_text()))


def test_it_learns_a_planted_motif(trained):
    assert trained.metrics["auc"] > 0.97
    assert trained.metrics["negatives"] == "dinucleotide"
    assert trained.metrics["sequences"] == {"train": 2550, "validation": 150, "test": 300}


def test_metrics_of_score_leave_out_what_the_model_saw(cli, trained, few, tmp_path):
    inputs = "--model", trained.model, "--sequences", trained.sequences, "--negatives", few.path
    cli("score", *inputs, "--output", tmp_path / "scores", "--metrics", tmp_path / "metrics")
    assert json.loads((tmp_path / "metrics").read_text())["test_positives"] == 150
    assert len(table(tmp_path / "scores")) == 1600


def test_variants_that_break_a_site_stand_out(cli, trained, few, tmp_path):
    rng, lines, breaks = np.random.default_rng(0), [], []
    for row, (bases, planted) in enumerate(zip(few.sequences, few.planted, strict=True)):
        for inside in (True, False):
            place = rng.choice(np.flatnonzero(planted == inside))
            ref, alt = decode((bases[place] + np.array([0, rng.integers(1, 4)])) % 4)
            lines.append(f"s{row}\t{place + 1}\t.\t{ref}\t{alt}\n")
            breaks.append(inside)
    (tmp_path / "vcf").write_text("".join(lines))
    cli(
        "score",
        "--model",
        trained.model,
        "--variants",
        tmp_path / "vcf",
        "--genome",
        few.path,
        "--output",
        tmp_path / "out",
    )
    assert roc_auc_score(breaks, [-float(row["delta_logit"]) for row in table(tmp_path / "out")]) > 0.9


def test_find_motifs_takes_the_model(cli, trained, tmp_path):
    cli(
        "find-motifs",
        "--model",
        trained.model,
        "--sequences",
        trained.sequences,
        "--output",
        tmp_path / "meme",
    )
    first = read_motifs(tmp_path / "meme")[0]
    assert WORD in first.consensus or WORD in first.reverse_complement().consensus


def test_explain_model_points_at_the_site_and_maps_the_set(cli, trained, few, tmp_path):
    rng, out = np.random.default_rng(0), tmp_path / "out"
    write_fasta(tmp_path / "unbound", map(str, range(100)), map(decode, rng.integers(4, size=(100, LENGTH))))
    inputs = "explain-model", "--model", trained.model, "--sequences", few.path, "--output", out
    cli(*inputs, "--negatives", tmp_path / "unbound", "--ids", "s3,s0", "--most", 150)

    bases = table(out / "attributions.tsv")
    assert [row["id"] for row in bases] == ["s3"] * LENGTH + ["s0"] * LENGTH
    assert roc_auc_score(few.planted[[3, 0]].ravel(), [float(row["attribution"]) for row in bases]) > 0.85
    assert np.load(out / "attention.npz")["example_2_stage1_scale1_pool3"].shape == (32, LENGTH // 4)
    points = table(out / "tree_map.tsv")
    assert np.load(out / "embeddings.npy").shape == (len(points), 32) == (150, 32)
    assert np.mean([row["label"] == points[int(row["parent"])]["label"] for row in points]) > 0.85
    assert "attention" in Image.open(out / "example_2.png").info["Description"]

    assert "no sequence 'absent'" in cli(*inputs, "--ids", "absent", code=2).output
    cli(*inputs, "--examples", 1, "--most", 10)
    assert sorted(path.name for path in out.glob("*.png")) == ["example_1.png", "tree_map.png"]


def test_transfer_starts_from_the_weights_and_remembers_what_they_saw(cli, trained, few, tmp_path):
    files = "--sequences", few.path, "--output", tmp_path / "model", "--metrics", tmp_path / "metrics"
    cli("train-maresnet", "--init", trained.model, *files, "--epochs", 1)
    assert json.loads((tmp_path / "metrics").read_text())["auc"] > 0.9
    assert len(read_model(tmp_path / "model").seen) == 1350 + 90
    assert (
        "another architecture"
        in cli("train-maresnet", "--init", trained.model, *files, "--depth", 2, code=2).output
    )


def test_the_paper_recipe_goes_on_from_a_pth_with_unequal_lengths(cli, published_weights, few, tmp_path):
    rows = (f"{decode(bases[: 20 + row % 15])},{row % 2}\n" for row, bases in enumerate(few.sequences))
    (tmp_path / "table").write_text("seq,label\n" + "".join(rows))
    files = "--sequences", tmp_path / "table", "--output", tmp_path / "model"
    cli("train-maresnet", "--paper", "--init", published_weights[0], *files, "--epochs", 1)
    stored = read_model(tmp_path / "model")
    assert (stored.window, stored.training["learning_rate"], stored.training["negatives"]) == (
        34,
        0.0004,
        "given",
    )


def test_pooling_gives_shuffles_only_to_sets_that_lack_negatives(few, tmp_path):
    (tmp_path / "labelled").write_text(">a ACGTACGT 1\n>b TTTTGGGG 0\n")
    assert pooled([few.path, few.path], None, MaresnetData()).has_shuffles
    dataset = pooled([tmp_path / "labelled", few.path], None, replace(MaresnetData(), shuffle="base"))
    assert dataset.labels.tolist() == [True, False] + [True] * 100 + [False] * 100
    assert sorted(dataset.sequences[102]) == sorted(few.sequences[0])
    assert dataset.split[2:102].tolist() == dataset.split[102:].tolist()


@pytest.mark.parametrize("seconds", [0, 120])
def test_a_stopped_job_resumes_to_the_very_same_model(cli, few, tmp_path, monkeypatch, seconds):
    job = "train-maresnet", "--sequences", few.path, "--epochs", 2, *SMALL, "--output"
    checkpoint, real_step, left = tmp_path / "checkpoint", Trainer.step, iter(range(11))
    cli(*job, tmp_path / "whole")

    def step_until_stopped(*arguments):
        return sys.exit(143) if next(left, None) is None else real_step(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "step", step_until_stopped)
        patch.setattr("motifprint.steps.train_maresnet.CHECKPOINT_SECONDS", seconds)
        cli(*job, tmp_path / "resumed", "--checkpoint", checkpoint, code=143)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["checkpoint", "whole"]
    assert (
        "other sequences or settings"
        in cli(*job, tmp_path / "x", "--checkpoint", checkpoint, "--seed", 1, code=2).output
    )
    said = cli(*job, tmp_path / "resumed", "--checkpoint", checkpoint).output
    assert f"Resuming after 1 epochs and {0 if seconds else 3} steps" in said
    whole, resumed = (read_model(tmp_path / name).weights for name in ("whole", "resumed"))
    torch.testing.assert_close(resumed, whole, rtol=0, atol=0)
    assert not checkpoint.exists()


# torchrun would listen on every interface, but it takes over a store that is already on its port.
TORCHRUN = """
import socket, sys
from torch.distributed import TCPStore, run
listener = socket.create_server(("127.0.0.1", 0))
host, port = listener.getsockname()
store = TCPStore(host, port, is_master=True, multi_tenant=True, master_listen_fd=listener.detach())
run.main(["--master-addr", host, "--master-port", str(port), *sys.argv[1:]])
"""

# Each process says what its weights came to, so that the test can see that they were kept in step.
WORKER = """
import os, sys, torch
from motifprint.cli.main import app
from motifprint.models.training import Trainer
validate = Trainer.validate
def telling(trainer):
    state = {"weights": trainer.optimiser.parameters, "rows": trainer.last_losses > 0}
    torch.save(state, f"rank{os.environ['RANK']}")
    validate(trainer)
Trainer.validate = telling
app()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_under_torchrun_train_one_model(few, tmp_path):
    (tmp_path / "worker.py").write_text(WORKER)
    job = "train-maresnet", "--sequences", few.path, "--output", "model", "--epochs", 1, "--device", "cpu"
    command = sys.executable, "-c", TORCHRUN, "--nproc-per-node", 2, "worker.py", *job, *SMALL, "--threads", 1
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "TMPDIR": str(tmp_path)}
    subprocess.run([*map(str, command)], cwd=tmp_path, env=environment, check=True, timeout=300)

    first, second = (torch.load(tmp_path / f"rank{rank}") for rank in range(2))
    torch.testing.assert_close(first["weights"], second["weights"], rtol=0, atol=0)
    assert (first["rows"] ^ second["rows"]).all()
    assert read_model(tmp_path / "model").kind == "maresnet"


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        (("--optimiser", "sgd", "--learning-rate", 10, "--weight-decay", 10, *SMALL), 1, "diverged"),
        (("--scales", "3;5"), 2, "--scales"),
        (("--channels", 9999), 2, "at most 256"),
        (("--peaks", "x"), 2, "either"),
        pytest.param(
            ("--device", "cuda"),
            2,
            "no GPU",
            marks=pytest.mark.skipif(torch.cuda.is_available(), reason="has a GPU"),
        ),
    ],
)
def test_failures_are_clear_and_leave_no_model(cli, few, tmp_path, options, code, cause):
    said = cli(
        "train-maresnet", "--sequences", few.path, "--output", tmp_path / "model", *options, code=code
    ).output
    assert cause in said
    assert not list(tmp_path.iterdir())


def test_what_the_first_model_was_trained_on_tests_no_later_one(cli, trained, few, tmp_path):
    lines = trained.sequences.read_text().splitlines(keepends=True)
    seen = np.isin(read_sample([trained.sequences]).sequences.fingerprints(), read_model(trained.model).seen)
    old = "".join(f">old_{row}\n{lines[2 * row + 1]}" for row in np.flatnonzero(seen)[:200])
    files = "--sequences", tmp_path / "in.fa", "--output", tmp_path / "model", "--metrics", tmp_path / "m"
    (tmp_path / "in.fa").write_text(old)
    assert "that are new to" in cli("train-maresnet", "--init", trained.model, *files, code=2).output

    (tmp_path / "in.fa").write_text(old + few.path.read_text())
    said = cli("train-maresnet", "--init", trained.model, *files, "--epochs", 1).output
    metrics = json.loads((tmp_path / "m").read_text())
    assert 0 < metrics["test_positives"] == metrics["test_negatives"] < 20
    assert f"leaves out {60 - 2 * metrics['test_positives']} sequences" in said
