"""Hidden folders for unfinished work. They go when their job ends, or else when the next one starts."""

import atexit
import fcntl
import os
import shutil
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

HIDDEN = ".motifprint-"
# A network file system's locks may hold within one machine only, so each machine clears just its own.
PREFIX = f"{HIDDEN}{zlib.crc32(os.fsencode(os.uname().nodename)):08x}-"

_live: set[Path] = set()
os.register_at_fork(after_in_child=_live.clear)  # a worker must leave its parent's folders alone
_turn = threading.RLock()
_postponed: list[list[Callable[[], None]]] = []  # for each open `uninterrupted` block


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A new folder in `parent`, locked while it is in use. One that nobody has locked is a dead job's."""
    for other in parent.glob(f"{PREFIX}*"):
        with suppress(OSError), locked(other, wait=False):
            shutil.rmtree(other)
    with ExitStack() as stack:
        with uninterrupted():
            folder = None
            while not (folder and folder.exists()):  # another job may clear it before it is locked
                folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent))
                with suppress(OSError):  # where there are no locks, nothing is cleared either
                    stack.enter_context(locked(folder, wait=True))
            _live.add(folder)
            stack.callback(_remove, folder)
        yield folder


@cache
def lasting_folder(parent: Path) -> Path:
    """A scratch folder that lasts until the process exits, since libraries use theirs that long."""
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(scratch_folder(parent))


@contextmanager
def locked(folder: Path, wait: bool) -> Iterator[None]:
    """The kernel frees this lock however its holder dies. Raises BlockingIOError if it does not wait."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A short block that `abandon` waits for."""
    with _turn:
        _postponed.append([])
        try:
            yield
        finally:
            for end in _postponed.pop():
                abandon(end)


def abandon(end: Callable[[], None]) -> None:
    """Remove every scratch folder, and `end` the process. Any thread or signal handler may call this."""
    with _turn:
        if _postponed:  # a signal handler, inside the block of its own thread
            _postponed[-1].append(end)
            return
        for folder in list(_live):
            _remove(folder)
        end()


def _remove(folder: Path) -> None:
    with _turn:  # so that a job whose files were taken from under it reports nothing
        if folder in _live:
            shutil.rmtree(folder, ignore_errors=True)
        _live.discard(folder)
