"""MAResNet's speed against the plain network, and its memory, on one core.

python benchmarks/maresnet_speed.py DATA speed | memory | pretraining
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import torch
from maresnet_plain import PlainMAResNet, one_hot
from processes import measure, motifprint

from motifprint.core.dataset import Dataset, Split
from motifprint.core.dna import decode
from motifprint.formats.sequences import read_sample
from motifprint.models.inference import choose_device
from motifprint.models.training import Trainer
from motifprint.settings.train_maresnet import MaresnetTraining
from motifprint.steps.model_files import load_model

ROUNDS, STEPS, BATCH = 5, 10, 64

# A whole epoch would take an hour. Memory peaks before the first step and after the last.
SHORT_EPOCHS = """
from motifprint.cli.main import app
from motifprint.models import training
whole = training.batches
training.batches = lambda *arguments: whole(*arguments)[:20]
app()
"""


def write_random_sequences(path, count, labelled=False):
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        for row in range(count):
            name, text = f"chr1:{10**8 + row}-{10**8 + row + 101}", decode(rng.integers(4, size=101))
            file.write(f">{name} {text} {row % 2}\n" if labelled else f">{name}\n{text}\n")
    return path


def speed(weights, folder):
    plain = PlainMAResNet()
    plain.load_state_dict(torch.load(weights, map_location="cpu", weights_only=True))
    fasta, table = write_random_sequences(folder / "sequences.fa", 40_000), folder / "scores.tsv"
    sample = read_sample([fasta])
    bases = sample.sequences.padded(np.arange(40_000))

    score = partial(motifprint, "score", paper=True, model=weights, sequences=fasta, output=table)
    before = score()
    batches, start = one_hot(bases).split(200), time.process_time()
    with torch.inference_mode():
        expected = torch.cat([plain.eval()(batch) for batch in batches]).softmax(1)[:, 1].numpy()
    theirs = time.process_time() - start
    ours = (before.cpu + score().cpu) / 2
    print(f"40,000 scores: plain {theirs:.1f} s, whole process {ours:.1f} s, {theirs / ours:.2f}x")
    found = np.loadtxt(table, delimiter="\t", skiprows=1, usecols=1)
    print(f"largest difference of a score: {np.abs(found - expected).max():.1e}")

    labels, rows = np.arange(len(bases)) % 2 == 0, np.arange(BATCH)
    dataset = Dataset(sample.ids, sample.sequences, labels, np.full(len(bases), Split.TRAIN), "given")
    trainer = Trainer(load_model(weights)[0].train(), dataset, MaresnetTraining(), choose_device("cpu"))
    optimiser = torch.optim.SGD(plain.train().parameters(), 4e-4, momentum=0.9, weight_decay=5e-4)

    def plain_step():
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(
            plain(batches[0][:BATCH]), torch.tensor(labels[rows]).long()
        ).backward()
        optimiser.step()

    steps = plain_step, lambda: trainer.step(bases[rows], rows, 1e-4)
    theirs, ours = np.median([[milliseconds(step) for step in steps] for _ in range(ROUNDS)], axis=0)
    print(f"a training step of {BATCH}: plain {theirs:.0f} ms, ours {ours:.0f} ms, {theirs / ours:.2f}x")


def milliseconds(step):
    start = time.process_time()
    for _ in range(STEPS):
        step()
    return (time.process_time() - start) / STEPS * 1000


def memory(weights, folder):
    for count in (40_000, 1_000_000):
        fasta = write_random_sequences(folder / "sequences.fa", count)
        cost = motifprint("score", paper=True, model=weights, sequences=fasta, output=folder / "scores.tsv")
        print(f"scoring {count:,}: {cost.cpu:.0f} s, {cost.memory:.3f} GB")


def pretraining(_, folder):
    for labelled, count in ((True, 4_614_580), (False, 2_307_290)):
        data = write_random_sequences(folder / "sequences", count, labelled)
        options = "--epochs", 2, "--validation-share", 0.01, "--test-share", 0.01, "--no-both-strands"
        files = "--sequences", data, "--output", folder / "model", "--checkpoint", folder / "checkpoint"
        cost = measure(sys.executable, "-c", SHORT_EPOCHS, "train-maresnet", *files, *options, "--threads", 1)
        kind = "labelled" if labelled else "positives and their shuffles"
        print(f"{count:,} {kind}, two epochs of 20 steps: {cost.cpu:.0f} s, {cost.memory:.2f} GB")


if __name__ == "__main__":
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        job = {"speed": speed, "memory": memory, "pretraining": pretraining}[sys.argv[2]]
        job(Path(sys.argv[1]) / "maresnet/example.pth", Path(scratch))
