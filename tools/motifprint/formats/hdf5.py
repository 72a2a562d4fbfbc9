"""HDF5 files that carry the name and the version of their format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from motifprint.formats.files import starts_with
from motifprint.formats.versions import Format


def is_hdf5(path: Path) -> bool:
    return starts_with(path, b"\x89HDF")


@contextmanager
def create_hdf5(path: Path, kind: Format) -> Iterator[Any]:
    import h5py  # slow to load, and most commands do without

    # Through Python's file, since HDF5's own writer crashes the process when the disk is full.
    with path.open("w+b") as stream, h5py.File(stream, "w") as file:
        file.attrs.update(kind.header())
        yield file


@contextmanager
def open_hdf5(path: Path, kind: Format) -> Iterator[Any]:
    import h5py

    try:
        with h5py.File(path, locking=False) as file:  # many network file systems have no locks
            kind.check(path, file.attrs)
            yield file
    except (OSError, KeyError):
        raise kind.foreign(path) from None
