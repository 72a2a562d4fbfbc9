"""The graph as HDF5. docs/formats.md gives the schema."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import h5py
import numpy as np
from scipy import sparse

from motifprint.core.dataset import Dataset, Split
from motifprint.core.dna import N, Sequences, decode
from motifprint.core.graph import VIEWS, Graph, inclusive_edges
from motifprint.core.kmers import Vocabulary
from motifprint.formats.hdf5 import create_hdf5, open_hdf5
from motifprint.formats.versions import Format
from motifprint.settings.build_graph import GraphSettings
from motifprint.settings.dataset import DatasetSettings, Shuffle

GRAPH = Format("motifprint graph", 1, "build-graph")
STORED_CHUNK = 1 << 13  # values under one checksum


def write_graph(path: Path, graph: Graph, dataset_settings: DatasetSettings) -> None:
    dataset, settings = graph.dataset, graph.settings
    arrays = {
        "sequences/bases": dataset.sequences.bases,
        "sequences/bounds": dataset.sequences.bounds,
        "sequences/labels": dataset.labels.astype(np.uint8),
        "sequences/split": dataset.split,
        "kmers/text": np.array(
            [decode(kmer) for kmer in Vocabulary(settings.k, settings.both_strands).kmers], "S"
        ),
        "kmers/idf": graph.idf,
    }
    for name, edges in graph.views.items():
        arrays |= {f"edges/{name}/{part}": getattr(edges, part) for part in ("data", "indices", "indptr")}
    with create_hdf5(path, GRAPH) as file:
        file.attrs["negatives"] = dataset.negatives
        file.attrs["settings"] = json.dumps({"graph": asdict(settings), "dataset": asdict(dataset_settings)})
        file.create_dataset("sequences/ids", data=dataset.ids, dtype=h5py.string_dtype())
        for name, array in arrays.items():
            file.create_dataset(name, data=array, fletcher32=True)
        _write_rows(file.create_group("edges/inclusive"), inclusive_edges(graph))


def read_dataset(path: Path) -> Dataset:
    """The sequences of a graph, without its edges."""
    with open_hdf5(path, GRAPH) as file:
        group = file["sequences"]
        dataset = Dataset(
            ids=group["ids"].asstr()[:].tolist(),
            sequences=Sequences(group["bases"][:], group["bounds"][:]),
            labels=group["labels"][:].astype(bool),
            split=group["split"][:],
            negatives=file.attrs["negatives"],
        )
        if not _is_consistent(dataset):
            raise GRAPH.foreign(path)
    return dataset


def read_graph(path: Path) -> Graph:
    with open_hdf5(path, GRAPH) as file:
        idf = file["kmers/idf"][:]
        views = {name: _read_view(file["edges"][name], len(idf)) for name in VIEWS}
        settings = GraphSettings(**json.loads(file.attrs["settings"])["graph"])
        if len(idf) != len(Vocabulary(settings.k, settings.both_strands).kmers):
            raise GRAPH.foreign(path)
    return Graph(read_dataset(path), settings, views, idf)


def _is_consistent(dataset: Dataset) -> bool:
    """Compiled code relies on this, and checks no bounds."""
    bases, bounds = dataset.sequences.bases, dataset.sequences.bounds
    return bool(
        len(dataset.ids) == len(dataset.labels) == len(dataset.split) == len(bounds) - 1
        and bases.dtype == np.uint8
        and (bounds[0], bounds[-1], bases.max()) == (0, len(bases), N)
        and np.all(np.diff(bounds) > 0)
        and np.all(bases[bounds[1:] - 1] == N)
        and set(np.unique(dataset.split)) == set(Split)
        and dataset.negatives in ("given", *get_args(Shuffle))
    )


def _write_rows(group: h5py.Group, parts: Iterable[sparse.csr_array]) -> None:
    """One sparse matrix, from its rows in parts."""
    for name, kind in (("data", np.float32), ("indices", np.int32)):
        group.create_dataset(name, (0,), kind, maxshape=(None,), chunks=(STORED_CHUNK,), fletcher32=True)
    sizes = [[0]]
    for part in parts:
        sizes.append(np.diff(part.indptr).tolist())
        for name, column in group.items():
            first = len(column)
            column.resize(first + part.nnz, 0)
            column[first:] = getattr(part, name)
    group.create_dataset("indptr", data=np.cumsum(np.concatenate(sizes)), fletcher32=True)


def _read_view(group: h5py.Group, size: int) -> sparse.csr_array:
    view = sparse.csr_array((group["data"][:], group["indices"][:], group["indptr"][:]), (size, size))
    view.check_format()
    return view
