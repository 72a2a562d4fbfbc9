"""A trained model as safetensors. docs/formats.md gives the schema."""

import json
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from motifprint.core.arrays import Ints
from motifprint.formats.files import starts_with
from motifprint.formats.versions import Format
from motifprint.settings.train_maresnet import PUBLISHED_WINDOW

MODEL = Format("motifprint model", 1, "train-gnnmf or train-maresnet")
SEEN = "seen_sequences"
PTH_MAGIC = b"PK\x03\x04", b"\x80\x02\x8a\x0a"  # torch.save's zip file, and its older pickle


@dataclass(frozen=True)
class StoredModel:
    kind: str
    architecture: dict[str, Any]  # the settings that rebuild the network
    training: dict[str, Any]  # the settings that trained it, for the record
    window: int  # bp: the longest sequence that it was trained on
    seen: Ints  # fingerprints of the sequences that trained it or chose its epoch
    weights: dict[str, torch.Tensor]


def write_model(path: Path, model: StoredModel) -> None:
    settings = {name: getattr(model, name) for name in ("kind", "architecture", "training", "window")}
    tensors = {name: tensor.cpu().contiguous() for name, tensor in model.weights.items()}
    header = MODEL.header() | {"settings": json.dumps(settings)}
    path.write_bytes(save(tensors | {SEEN: torch.from_numpy(model.seen)}, header))


def read_model(path: Path) -> StoredModel:
    if starts_with(path, *PTH_MAGIC):
        return _read_published(path)
    try:
        with safe_open(path, "pt") as file:
            header = file.metadata() or {}
            MODEL.check(path, header)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        return StoredModel(**json.loads(header["settings"]), seen=tensors.pop(SEEN).numpy(), weights=tensors)
    except (SafetensorError, KeyError, TypeError, ValueError):
        raise MODEL.foreign(path) from None


def _read_published(path: Path) -> StoredModel:
    """MAResNet's weights as its authors saved them, under their names. No code in the file is run."""
    try:
        weights = dict(torch.load(path, map_location="cpu", weights_only=True))
    except (pickle.UnpicklingError, EOFError, OSError, RuntimeError, TypeError, ValueError):
        raise MODEL.foreign(path) from None
    return StoredModel("maresnet", {}, {}, PUBLISHED_WINDOW, np.empty(0, np.int64), weights)
