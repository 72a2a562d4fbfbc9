"""Stopping at once on a signal, with no unfinished file left. Workers end when their parent does."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import NoReturn

from motifprint.formats.scratch import abandon

STOPPING = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGXCPU)


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """An exception would not do: Python drops one that is raised in a destructor or a callback from C.

    Nor does Python run a handler during a long call to numba or torch, so a thread listens too.
    """
    numbers = [number for number in STOPPING if signal.getsignal(number) != signal.SIG_IGN]  # as by nohup
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    threading.Thread(target=_listen, args=(reading, numbers), daemon=True).start()
    with ExitStack() as restore:
        restore.callback(os.close, writing)
        restore.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writing))
        for number in numbers:
            restore.callback(signal.signal, number, signal.signal(number, lambda number, _: _stop(number)))
        yield


def _listen(pipe: int, numbers: list[signal.Signals]) -> None:
    while received := os.read(pipe, 1):
        if received[0] in numbers:
            _stop(received[0])
    os.close(pipe)


def _stop(number: int) -> None:
    abandon(partial(_exit, number))


def _exit(number: int) -> NoReturn:
    with suppress(OSError):  # after SIGHUP there may be no terminal
        os.write(2, f"Stopped by {signal.Signals(number).name}.\n".encode())
    if number == signal.SIGINT:  # a shell leaves its loop only if the command died of this signal
        import ctypes

        ctypes.CDLL(None).signal(number, None)  # the default action, which Python lets only one thread set
        signal.raise_signal(number)
    os._exit(128 + number)
