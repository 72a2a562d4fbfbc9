"""Putting finished files in the place of earlier ones, all of them or none."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from motifprint.formats.scratch import locked, uninterrupted

PATIENCE = 10  # seconds: jobs hold a folder's lock for milliseconds, but a user's `flock` holds it for good


def flush(draft: Path) -> None:
    """Network file systems report a full disk only now, and a crash must not leave an empty output."""
    for path in filter(Path.is_file, (draft, *draft.rglob("*"))):
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def renames(draft: Path, target: Path) -> Iterator[tuple[Path, Path]]:
    """The fewest that join `draft` to `target`, in the order of their names."""
    if draft.is_dir() and target.is_dir():
        for child in sorted(draft.iterdir()):
            yield from renames(child, target / child.name)
    elif draft.exists():
        yield draft, target


@contextmanager
def one_job_at_a_time(folders: Iterable[Path]) -> Iterator[None]:
    deadline = time.monotonic() + PATIENCE
    with ExitStack() as locks:
        for folder in sorted(set(folders)):
            while time.monotonic() < deadline:
                try:
                    locks.enter_context(locked(folder, wait=False))
                except BlockingIOError:
                    time.sleep(0.01)
                    continue
                except OSError:  # a file system without locks
                    pass
                break
        yield


def swap(earlier: Mapping[Path, Path], new: Sequence[tuple[Path, Path]]) -> None:
    """Rename each `earlier` file out of the way, and then each `new` one into place. A failure undoes it all.

    So not even SIGKILL leaves old beside new, and the name that sorts first is the last to go.
    """
    if len(new) == 1 and set(earlier) <= {new[0][1]}:
        earlier = {}  # one rename replaces one file, which is then never missing
    with uninterrupted(), ExitStack() as undo:
        for source, destination in (*sorted(earlier.items(), reverse=True), *new):
            source.replace(destination)
            undo.callback(destination.replace, source)
        undo.pop_all()
