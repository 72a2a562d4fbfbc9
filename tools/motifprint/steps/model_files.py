"""Between networks and their files: what the steps that train or use a model share."""

import logging
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import torch

from motifprint.core.arrays import Floats, Ints, Mask
from motifprint.core.dataset import Dataset, Sample, Split
from motifprint.core.metrics import curves, nine_metrics
from motifprint.errors import InputError
from motifprint.formats.model import MODEL, StoredModel, read_model, write_model
from motifprint.formats.tables import write_json
from motifprint.models.base import SequenceModel
from motifprint.models.inference import logits, probabilities
from motifprint.models.maresnet.published import renamed
from motifprint.models.training import Epoch, best_epoch
from motifprint.settings.training import TrainingSettings

log = logging.getLogger(__name__)

# By kind, the module and the class. Only the one in use is imported, as each has libraries of its own.
NETWORKS = {"gnnmf": ("gnnmf", "Gnnmf"), "maresnet": ("maresnet.network", "Maresnet")}


def load_model(path: Path) -> tuple[SequenceModel, StoredModel]:
    stored = read_model(path)
    try:
        module, name = NETWORKS[stored.kind]
        network_type = getattr(import_module(f"motifprint.models.{module}"), name)
        network: SequenceModel = network_type(network_type.architecture_type(**stored.architecture))
        network.load_state_dict(stored.weights if stored.architecture else renamed(stored.weights))
    except (InputError, KeyError, TypeError, RuntimeError):
        raise MODEL.foreign(path) from None
    if not all(np.isfinite(tensor.numpy()).all() for tensor in network.state_dict().values()):
        raise MODEL.foreign(path)
    return network.eval(), stored


def save_model(
    path: Path,
    network: SequenceModel,
    dataset: Dataset,
    settings: TrainingSettings,
    seen_before: Ints | None = None,
) -> None:
    stored = StoredModel(
        kind=network.kind,
        architecture=asdict(network.architecture),
        training=asdict(settings) | {"negatives": dataset.negatives},
        window=int(dataset.sequences.lengths.max()),
        seen=dataset.seen() if seen_before is None else np.union1d(dataset.seen(), seen_before),
        weights=network.state_dict(),
    )
    write_model(path, stored)


def performance(labels: Mask, scores: Floats) -> dict[str, Any]:
    """What every --metrics file starts with."""
    counts = {"test_positives": int(labels.sum()), "test_negatives": int((~labels).sum())}
    return nine_metrics(labels, scores) | counts | {"curves": curves(labels, scores)}


def unseen_test(dataset: Dataset, seen_before: Ints | None) -> Sample:
    """The test split, without what an earlier model was trained on and without the shuffles of that."""
    test = dataset.part(Split.TEST)
    if seen_before is None:
        return test
    seen = np.isin(test.given().sequences.fingerprints(), seen_before)
    return test.take(np.flatnonzero(~np.tile(seen, 1 + test.has_shuffles)))


def report_test(
    path: Path | None,
    network: SequenceModel,
    dataset: Dataset,
    history: list[Epoch],
    settings: TrainingSettings,
    device: torch.device,
    seen_before: Ints | None = None,
) -> None:
    """Log how the model does on the test split, and write the nine metrics if there is a path."""
    test = unseen_test(dataset, seen_before)
    if left_out := len(dataset.rows(Split.TEST)) - len(test.ids):
        log.warning("The test leaves out %d sequences that the first model was trained on.", left_out)
    if len(set(test.labels)) < 2:
        return
    found = logits(network.frozen(), test.sequences, device, settings.both_strands)
    metrics = performance(test.labels, probabilities(found))
    kept = best_epoch(history, settings).epoch
    log.info(
        "Kept epoch %d. On the test split, AUC is %.3f and AEMR %.2f.", kept, metrics["auc"], metrics["aemr"]
    )
    if path:
        details = {
            "command": f"train-{network.kind}",
            "model": network.kind,
            "negatives": dataset.negatives,
            "sequences": {split.name.lower(): len(dataset.rows(split)) for split in Split},
            "best_epoch": kept,
            "history": [asdict(epoch) for epoch in history],
            "settings": asdict(network.architecture) | asdict(settings),
        }
        write_json(path, metrics | details)
