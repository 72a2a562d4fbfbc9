"""Work spread over processes, with the results in order and only a few of them in memory."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import TypeVar, cast

from motifprint.core.arrays import keep_freed_memory
from motifprint.errors import MotifprintError

T = TypeVar("T")
R = TypeVar("R")

# Since Python 3.14 the default loads every library anew, and runs the caller's script again.
CONTEXT = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context()


class Pool:
    """Each worker has its own pipe. ProcessPoolExecutor's share one, and hang if one dies as it answers."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.processes: list[BaseProcess] = []
        self.idle: SimpleQueue[Connection] = SimpleQueue()
        self.callers = ThreadPoolExecutor(count)

    def submit(self, function: Callable[[T], R], item: T) -> Future[R]:
        while len(self.processes) < self.count:  # on first use, which a small job never comes to
            ours, theirs = CONTEXT.Pipe()
            with theirs:
                process = CONTEXT.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            self.processes.append(process)
            self.idle.put(ours)
        return self.callers.submit(self._call, function, item)

    def close(self) -> None:
        for process in self.processes:
            process.kill()
        self.callers.shutdown(cancel_futures=True)
        for process in self.processes:
            process.join()

    def _call(self, function: Callable[[T], R], item: T) -> R:
        pipe = self.idle.get()
        try:
            pipe.send((function, item))
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise MotifprintError(
                "a worker was killed, perhaps for lack of memory. Try fewer --threads."
            ) from None
        finally:
            self.idle.put(pipe)
        if error:
            raise error
        return cast("R", result)


def _serve(pipe: Connection) -> None:
    # Signals are the parent's to act on. Ctrl-C and schedulers send them to every process of the job.
    signal.set_wakeup_fd(-1)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        try:
            function, item = pipe.recv()
            pipe.send((function(item), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            pipe.send((None, error))


def _end_with_parent() -> None:
    cast("BaseProcess", multiprocessing.parent_process()).join()
    os._exit(1)


@dataclass(frozen=True)
class Workers:
    count: int = 1
    pool: Pool | None = None

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        if self.pool is None:
            yield from map(function, items)
            return
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(self.pool.submit(function, item))
            if len(pending) > 3 * self.count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def start_workers(count: int) -> Iterator[Workers]:
    """Processes, not threads: reading a BAM file holds Python's lock. One worker is this process itself."""
    keep_freed_memory()
    if count == 1:
        yield Workers()
        return
    pool = Pool(count)
    try:
        yield Workers(count, pool)
    finally:
        pool.close()
