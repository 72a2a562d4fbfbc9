"""train-maresnet: train the attention network from scratch, or go on from a trained one."""

import logging
import time
from collections.abc import Sequence
from dataclasses import asdict
from hashlib import blake2b
from pathlib import Path

import torch

from motifprint.core.arrays import Ints
from motifprint.core.dataset import Dataset, Split, make_dataset, pool
from motifprint.errors import InputError
from motifprint.formats.checkpoint import read_checkpoint, write_checkpoint
from motifprint.formats.sequences import read_sample
from motifprint.formats.staging import staging
from motifprint.models.inference import choose_device
from motifprint.models.maresnet.network import Maresnet
from motifprint.models.team import join_team
from motifprint.models.training import Epoch, Progress, Trainer, copy_all
from motifprint.settings.dataset import DatasetSettings
from motifprint.settings.train_maresnet import (
    MaresnetArchitecture,
    MaresnetData,
    MaresnetTraining,
    PeakSettings,
)
from motifprint.steps.model_files import load_model, report_test, save_model, unseen_test
from motifprint.steps.peak_dataset import peak_dataset

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 120  # within an epoch


def train_maresnet(
    *,
    output: Path,
    sequences: Sequence[Path] = (),
    negatives: Path | None = None,
    peaks: Path | None = None,
    genome: Path | None = None,
    blacklist: Path | None = None,
    init: Path | None = None,
    checkpoint: Path | None = None,
    metrics: Path | None = None,
    network: MaresnetArchitecture = MaresnetArchitecture(),
    windows: PeakSettings = PeakSettings(),
    data: DatasetSettings = MaresnetData(),
    training: MaresnetTraining = MaresnetTraining(),
) -> None:
    """Write the model of the best validation epoch, and optionally its metrics on the test split."""
    if bool(sequences) == bool(peaks) or bool(peaks) != bool(genome) or (blacklist and not peaks):
        raise InputError(
            "give either --sequences, or --peaks with --genome and, if you have one, --blacklist."
        )
    device = choose_device(training.device)
    with staging(*sequences, negatives, peaks, genome, blacklist, init) as stage, join_team(device) as team:
        if team.leads:
            output, metrics = stage.file(output), stage.file(metrics)
            stage.file(checkpoint)  # only to check the place; it is written as training goes
        else:
            logging.getLogger("motifprint").setLevel(logging.ERROR)
        torch.manual_seed(training.seed)
        model, seen = pretrained(init, network) if init else (Maresnet(network), None)
        if not init:
            model.initialise()
        if peaks and genome:
            dataset = peak_dataset(peaks, genome, blacklist, negatives, windows, data)
        else:
            dataset = pooled(sequences, negatives, data)
        if metrics and len(set(unseen_test(dataset, seen).labels)) < 2:
            raise InputError(
                f"--metrics needs bound and unbound test sequences that are new to {init}, and there are "
                "none. Leave it out, and measure the model on other sequences with score."
            )
        bound = dataset.labels[dataset.rows(Split.TRAIN)]
        log.info("Training on %d bound and %d unbound sequences.", bound.sum(), (~bound).sum())

        training = training.resolved(bool(init), len(bound))
        trainer = Trainer(model, dataset, training, device, team)
        history = trainer.run(Checkpoints(checkpoint, trainer, init)) if checkpoint else trainer.run()
        del trainer  # and with it a copy of the sequences
        if team.leads:
            report_test(metrics, model, dataset, history, training, device, seen)
            save_model(output, model, dataset, training, seen)
    if checkpoint and team.leads and checkpoint.is_file():
        checkpoint.unlink()


def pretrained(path: Path, asked: MaresnetArchitecture) -> tuple[Maresnet, Ints]:
    model, stored = load_model(path)
    if not isinstance(model, Maresnet):
        raise InputError(f"{path} is a {stored.kind} model. Give a MAResNet model as --init.")
    if asked not in (model.architecture, MaresnetArchitecture()):
        raise InputError(
            f"{path} has another architecture than the options ask for. Leave those out with --init."
        )
    return model, stored.seen


def pooled(paths: Sequence[Path], negatives: Path | None, settings: DatasetSettings) -> Dataset:
    if negatives or len(paths) == 1:
        return make_dataset(read_sample(paths, negatives), settings)
    return pool([read_sample([path]) for path in paths], settings)


class Checkpoints:
    """Puts a trainer where the file left off, if there is one, and keeps the file up to date."""

    def __init__(self, path: Path, trainer: Trainer, init: Path | None) -> None:
        self.path, self.job, self.written = path, job_digest(trainer, init), time.monotonic()
        if path.exists() and path.stat().st_size:  # workflow engines create their outputs empty
            progress, tensors = read_checkpoint(path, self.job)
            history = [Epoch(**epoch) for epoch in progress.pop("history")]
            trainer.progress = Progress(**progress, history=history)
            copy_all(trainer.tensors, tensors)
            log.info("Resuming after %d epochs and %d steps.", len(history), trainer.progress.steps)

    def __call__(self, trainer: Trainer) -> None:
        due = not trainer.progress.steps or time.monotonic() - self.written >= CHECKPOINT_SECONDS
        if due and trainer.team.leads:
            write_checkpoint(self.path, self.job, asdict(trainer.progress), trainer.tensors)
            self.written = time.monotonic()


def job_digest(trainer: Trainer, init: Path | None) -> str:
    """Of all that decides a run, but for the device and the threads, which may change."""
    settings = asdict(trainer.settings) | {"device": None}, trainer.model.architecture, trainer.team.size
    digest = blake2b(repr(settings).encode(), digest_size=16)
    digest.update(init.read_bytes() if init else b"")
    for part in (trainer.training, trainer.validation):
        digest.update(part.sequences.bases.data)
        digest.update(part.labels.data)
    return digest.hexdigest()
