"""The process around a step: its threads, log, temporary folder, signals and exit code."""

import atexit
import gc
import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import typer

from motifprint.cli.signals import stopping_on_signals
from motifprint.errors import MotifprintError
from motifprint.formats.scratch import lasting_folder
from motifprint.formats.staging import NO_ROOM
from motifprint.settings.base import thread_count

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
TORCH_OUT_OF_MEMORY = ("can't allocate memory", "CUDA out of memory")  # wherever no step has better advice

log = logging.getLogger("motifprint")


@contextmanager
def process(threads: int | None) -> Iterator[None]:
    """Set the process up for a step, and turn its errors into a message and an exit code."""
    # Searching torch's modules for garbage, as they load and at exit, would take a third of a second.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    with _logging(), stopping_on_signals():
        try:
            _limit_threads(threads or thread_count())
            with _own_temporary_folder():
                yield
        except Exception as error:
            if not (message := _plainly(error)):
                raise
            log.error("Error: %s", message)
            raise typer.Exit(error.exit_code if isinstance(error, MotifprintError) else 1) from None


def _limit_threads(threads: int) -> None:
    # The numeric libraries read these as they load, which is why commands import their step late.
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(threads)))
    # Threads that spin while they wait make a job many times slower on a shared node.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@contextmanager
def _logging() -> Iterator[None]:
    # matplotlib warns at length of a home that it cannot write to, and then does well without.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    log.setLevel(logging.INFO)
    log.addHandler(handler := logging.StreamHandler())
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def _own_temporary_folder() -> Iterator[None]:
    """Gather all temporary files, the libraries' too, where a signal or the next job can clear them."""
    shared = tempfile.gettempdir()
    with ExitStack() as restore:
        restore.callback(setattr, tempfile, "tempdir", shared)
        tempfile.tempdir = str(lasting_folder(Path(shared)))
        yield


def _plainly(error: Exception) -> str | None:
    """None for what is a bug, and so needs its traceback."""
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return (
            f"{os.strerror(error.errno)}. Make room in the temporary folder {tempfile.gettempdir()}, or name "
            "another in TMPDIR. If that has room, check the outputs' disk and your quota."
        )
    if isinstance(error, MotifprintError | OSError):
        return str(error)
    if isinstance(error, MemoryError) or any(words in str(error) for words in TORCH_OUT_OF_MEMORY):
        return "out of memory. Give the job more, or a smaller input."
    return None
