"""The training loop of both models."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from motifprint.core.arrays import Bases, Ints
from motifprint.core.dataset import Dataset, Split
from motifprint.core.dna import Sequences
from motifprint.core.metrics import roc_auc
from motifprint.core.progress import tqdm
from motifprint.errors import MotifprintError
from motifprint.models.base import SequenceModel
from motifprint.models.batches import batches, cropped, rotated, within_memory
from motifprint.models.inference import logits, within_gpu_memory
from motifprint.models.optimisers import OPTIMISERS, rate_factor
from motifprint.models.team import Team
from motifprint.settings.training import TrainingSettings

AVERAGING_INTERVAL = 4  # steps; neighbouring ones hardly differ
BAR = "{desc}: {bar} {n:.1f} of {total} epochs, {remaining} left{postfix}"


@dataclass(frozen=True)
class Epoch:
    epoch: int  # from 1
    training_loss: float
    validation_loss: float
    validation_auc: float


@dataclass
class Progress:
    """With `Trainer.tensors`, all that is needed to go on as if training had never stopped."""

    random_state: dict[str, Any]  # at the start of the epoch
    steps: int = 0  # of the epoch, done
    history: list[Epoch] = field(default_factory=list)


def best_epoch(history: list[Epoch], settings: TrainingSettings) -> Epoch:
    """The later of equals, since a validation AUC of 1 can come well before the model is calibrated."""
    if settings.keep_by == "loss":
        return min(reversed(history), key=lambda epoch: epoch.validation_loss)
    return max(reversed(history), key=lambda epoch: epoch.validation_auc)


def train(
    model: SequenceModel, dataset: Dataset, settings: TrainingSettings, device: torch.device
) -> list[Epoch]:
    """Leave `model` with the weights of its best epoch."""
    return Trainer(model, dataset, settings, device).run()


class Trainer:
    @within_gpu_memory()
    def __init__(
        self,
        model: SequenceModel,
        dataset: Dataset,
        settings: TrainingSettings,
        device: torch.device,
        team: Team = Team(),
    ) -> None:
        self.model, self.settings, self.device, self.team = model.to(device), settings, device, team
        self.shared_model = team.share(model)
        self.training, self.validation = dataset.part(Split.TRAIN), dataset.part(Split.VALIDATION)
        self.optimiser = OPTIMISERS[settings.optimiser](model.parameters(), settings.weight_decay)
        self.weights = list(model.state_dict().values())
        self.best = [tensor.clone() for tensor in self.weights]
        self.average = [tensor.clone() for tensor in self.weights] if settings.averaging else []
        self.labels = torch.from_numpy(self.training.labels).float().to(device)
        self.last_losses = torch.zeros_like(self.labels)
        self.mean_loss = torch.zeros((), device=device)
        self.progress = Progress(dict(np.random.default_rng(settings.seed).bit_generator.state))
        self.in_bfloat16 = (
            settings.mixed_precision and device.type == "cuda" and torch.cuda.is_bf16_supported(False)
        )

    @property
    def tensors(self) -> list[Tensor]:
        return [
            *self.weights,
            *self.best,
            *self.average,
            *self.optimiser.state,
            self.last_losses,
            self.mean_loss,
        ]

    @within_gpu_memory()
    def run(self, checkpoint: Callable[["Trainer"], None] = lambda _: None) -> list[Epoch]:
        """`checkpoint` is called after each step and each epoch, when the state is whole."""
        history, settings = self.progress.history, self.settings
        display = {"leave": False, "disable": None if self.team.leads else True}
        with tqdm(desc="Training", total=settings.epochs, bar_format=BAR, **display) as bar:
            while len(history) < settings.epochs and not self.out_of_patience():
                for done in self.learn():
                    bar.update(done - bar.n)
                    checkpoint(self)
                self.validate()
                bar.set_postfix_str(f"validation AUC {history[-1].validation_auc:.3f}")
                checkpoint(self)
        copy_all(self.weights, self.best)
        return history

    def out_of_patience(self) -> bool:
        history, settings = self.progress.history, self.settings
        # A cycle pays off as its rate comes down, so its first half is not judged.
        if not history or (settings.schedule == "one-cycle" and 2 * len(history) < settings.epochs):
            return False
        return 0 < settings.patience <= len(history) - best_epoch(history, settings).epoch

    def learn(self) -> Iterator[float]:
        """The rest of an epoch. After each step, yield how many epochs are done."""
        settings, progress, team, epoch = self.settings, self.progress, self.team, len(self.progress.history)
        rng = np.random.default_rng()
        rng.bit_generator.state = progress.random_state
        fresh = settings.fresh_shuffles and epoch
        sequences = self.training.reshuffled(rng) if fresh else self.training.sequences
        schedule = batches(sequences, settings.batch_size, rng, team.size)
        if self.model.reads_padding:
            schedule = [part for rows in schedule for part in within_memory(sequences, rows, team.size)]
        self.model.train()
        for step in range(progress.steps, len(schedule)):
            rows = schedule[step][team.rank :: team.size]
            factor = rate_factor(settings.schedule, epoch + (step + 0.5) / len(schedule), settings.epochs)
            self.step(self.shown(sequences, rows, epoch, step), rows, settings.learning_rate * factor)
            progress.steps += 1
            if self.average and (len(schedule) - progress.steps) % AVERAGING_INTERVAL == 0:
                self.update_average(epoch * len(schedule) + progress.steps)
            yield epoch + progress.steps / len(schedule)
        progress.random_state, progress.steps = dict(rng.bit_generator.state), 0

    def shown(self, sequences: Sequences, rows: Ints, epoch: int, step: int) -> Bases:
        """Those rows as the model gets to see them."""
        if not self.model.reads_padding:
            return sequences.padded(rows)
        # Chance that depends on the step alone is the same after a restart.
        chance = np.random.default_rng([self.settings.seed, epoch, step, self.team.rank])
        torch.manual_seed(int(chance.integers(2**63)))
        bases = cropped(sequences, rows, self.settings.both_strands, chance)
        return rotated(bases, self.settings.jitter, chance)

    def step(self, bases: Bases, rows: Ints, rate: float) -> None:
        with torch.autocast(self.device.type, torch.bfloat16, self.in_bfloat16):
            predicted = self.shared_model(torch.from_numpy(bases).to(self.device))
        losses = binary_cross_entropy_with_logits(predicted.float(), self.labels[rows], reduction="none")
        loss = objective(self.settings.loss, losses, self.last_losses[rows]).mean()
        loss.backward()  # type: ignore[no-untyped-call]
        self.optimiser.step(map(take_gradient, self.optimiser.parameters), rate)
        self.last_losses[rows] = losses.detach()
        self.mean_loss += (loss.detach() - self.mean_loss) / (self.progress.steps + 1)

    def update_average(self, steps: int) -> None:
        """An exponential mean whose memory is a share of the steps so far."""
        weight = min(1.0, AVERAGING_INTERVAL / (self.settings.averaging * steps))
        torch._foreach_lerp_(self.average, self.weights, weight)

    def validate(self) -> None:
        history, candidate = self.progress.history, self.average or self.weights
        self.team.follow_leader(candidate)  # each process has normalised by its own batches
        with swapped(self.weights, self.average):
            frozen = self.model.eval().frozen()
            rows = np.arange(self.team.rank, len(self.validation.labels), self.team.size)
            own = logits(
                frozen, self.validation.sequences.take(rows), self.device, self.settings.both_strands
            )
        scores = torch.zeros(len(self.validation.labels), device=self.device)
        scores[rows] = torch.from_numpy(own).to(self.device)
        scores, labels = self.team.total(scores).cpu(), self.validation.labels
        training_loss = float(self.team.total(self.mean_loss.clone())) / self.team.size
        loss = float(binary_cross_entropy_with_logits(scores, torch.from_numpy(labels).float()))
        if not math.isfinite(training_loss + loss):
            raise MotifprintError(f"training diverged in epoch {len(history) + 1}. Lower --learning-rate.")
        history.append(Epoch(len(history) + 1, training_loss, loss, roc_auc(labels, scores.numpy())))
        if best_epoch(history, self.settings) is history[-1]:
            copy_all(self.best, candidate)


def objective(loss: str, losses: Tensor, last_losses: Tensor) -> Tensor:
    """Equations 18 and 19, from each sequence's cross-entropy (equation 17) in this epoch and the last."""
    carried = last_losses * last_losses.sigmoid()
    if loss == "weighted-iterloss":
        return losses * (1 + carried)
    return losses + carried if loss == "iterloss" else losses


def take_gradient(parameter: Tensor) -> Tensor:
    gradient, parameter.grad = parameter.grad, None
    return torch.zeros_like(parameter) if gradient is None else gradient


def copy_all(targets: list[Tensor], sources: list[Tensor]) -> None:
    for target, source in zip(targets, sources, strict=True):
        target.copy_(source)


@contextmanager
def swapped(weights: list[Tensor], others: list[Tensor]) -> Iterator[None]:
    """Put `others`, if there are any, in the place of `weights` for a while."""
    kept = [tensor.clone() for tensor in weights]
    copy_all(weights, others or kept)
    yield
    copy_all(weights, kept)
