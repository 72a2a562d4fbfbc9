"""Safetensors files that carry the name and the version of their format, and a checksum."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from motifprint.formats.files import damaged, require_file
from motifprint.formats.versions import Format

Tensors = dict[str, torch.Tensor]


def write_tensors(path: Path, kind: Format, metadata: Mapping[str, str], tensors: Tensors) -> None:
    tensors = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    header = kind.header() | dict(metadata)
    path.write_bytes(_in_order(save(tensors, header | {"checksum": _checksum(header, tensors, kind)})))


def read_tensors(path: Path, kind: Format) -> tuple[dict[str, str], Tensors]:
    """The metadata and the tensors. Files of the first release have no checksum."""
    require_file(path)
    try:
        with safe_open(path, "pt") as file:
            header = file.metadata() or {}
            kind.check(path, header)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, RuntimeError, ValueError):
        raise kind.foreign(path) from None
    if "checksum" in header and header.pop("checksum") != _checksum(header, tensors, kind):
        raise damaged(path)
    return header, tensors


def _in_order(data: bytes) -> bytes:
    """Safetensors writes the metadata in random order, which would make equal models differ as files."""
    end = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:end])
    header["__metadata__"] = dict(sorted(header["__metadata__"].items()))
    text = json.dumps(header, separators=(",", ":"), ensure_ascii=False).encode()
    return data[:8] + text.ljust(end - 8) + data[end:]


def _checksum(header: Mapping[str, str], tensors: Tensors, kind: Format) -> str:
    """Safetensors has none, so a changed byte would be just another weight."""
    own = {key: value for key, value in header.items() if key not in kind.header()}
    total = zlib.crc32(json.dumps(own, sort_keys=True).encode())
    for name in sorted(tensors):
        total = zlib.crc32(tensors[name].flatten().view(torch.uint8).numpy().data, total)
    return f"{total:08x}"
