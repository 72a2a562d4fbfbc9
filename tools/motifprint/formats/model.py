"""A trained model as safetensors. docs/formats.md gives the schema."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from motifprint.core.arrays import Ints
from motifprint.formats.files import starts_with
from motifprint.formats.tensors import read_tensors, write_tensors
from motifprint.formats.versions import Format
from motifprint.settings.dataset import LONGEST_SEQUENCE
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
    tensors = model.weights | {SEEN: torch.from_numpy(model.seen)}
    write_tensors(path, MODEL, {"settings": json.dumps(settings)}, tensors)


def read_model(path: Path) -> StoredModel:
    if starts_with(path, *PTH_MAGIC):
        return _read_published(path)
    header, tensors = read_tensors(path, MODEL)
    try:
        model = StoredModel(**json.loads(header["settings"]), seen=tensors.pop(SEEN).numpy(), weights=tensors)
    except (KeyError, TypeError, ValueError):
        raise MODEL.foreign(path) from None
    if not (isinstance(model.window, int) and 0 < model.window <= LONGEST_SEQUENCE):
        raise MODEL.foreign(path)
    return model


def _read_published(path: Path) -> StoredModel:
    """MAResNet's weights as its authors saved them, under their names. No code in the file is run."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if archive.testzip():  # torch writes checksums, but reads past them
                    raise zipfile.BadZipFile
        weights = dict(torch.load(path, map_location="cpu", weights_only=True))
    except Exception as error:  # a damaged pickle can raise any
        raise MODEL.foreign(path) from error
    return StoredModel("maresnet", {}, {}, PUBLISHED_WINDOW, np.empty(0, np.int64), weights)
