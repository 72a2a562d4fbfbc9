"""The state of an unfinished training run, as safetensors."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from torch import Tensor

from motifprint.errors import InputError
from motifprint.formats.staging import staging
from motifprint.formats.tensors import read_tensors, write_tensors
from motifprint.formats.versions import Format

CHECKPOINT = Format("motifprint checkpoint", 1, "train-maresnet --checkpoint")


def write_checkpoint(path: Path, job: str, progress: dict[str, Any], tensors: Sequence[Tensor]) -> None:
    """`job` is a digest of the data and the settings. The last checkpoint stays whole until this one is."""
    metadata = {"job": job, "progress": json.dumps(progress)}
    with staging() as stage:
        write_tensors(stage.file(path), CHECKPOINT, metadata, {str(i): t for i, t in enumerate(tensors)})


def read_checkpoint(path: Path, job: str) -> tuple[dict[str, Any], list[Tensor]]:
    header, tensors = read_tensors(path, CHECKPOINT)
    try:
        if header["job"] != job:
            raise InputError(
                f"{path} is the checkpoint of a job with other sequences or settings. "
                "Repeat that job's command, or delete the file to start anew."
            )
        return json.loads(header["progress"]), [tensors[str(i)] for i in range(len(tensors))]
    except (KeyError, ValueError):
        raise CHECKPOINT.foreign(path) from None
