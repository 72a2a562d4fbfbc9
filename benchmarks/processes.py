"""Whole processes, and what they cost."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    cpu: float  # seconds, with the child processes
    wall: float
    memory: float  # GB: the most that the process and its children held together


def measure(*command: object, stdout: Path = Path(os.devnull)) -> Cost:
    start, memory = time.perf_counter(), 0
    with stdout.open("wb") as file:
        process = subprocess.Popen(list(map(str, command)), stdout=file)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(OSError):  # a child has just ended
            memory = max(memory, _resident(process.pid), _highest(process.pid))
        time.sleep(0.05)
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return Cost(ended[2].ru_utime + ended[2].ru_stime, time.perf_counter() - start, memory / 1e9)


def measure_call(call: Callable[[], object]) -> Cost:
    """In this process. The memory is the most that it has held since it started."""
    cpu, start = sum(os.times()[:4]), time.perf_counter()
    call()
    return Cost(sum(os.times()[:4]) - cpu, time.perf_counter() - start, _highest(os.getpid()) / 1e9)


def motifprint(command: str, threads: int = 1, **options: object) -> Cost:
    """An option that is True is a bare flag, and one that is a list has several values."""
    flags: list[object] = []
    for name, value in options.items():
        values = [] if value is True else value if isinstance(value, list) else [value]
        flags += [f"--{name.replace('_', '-')}", *values]
    return measure(sys.executable, "-m", "motifprint", command, "--threads", threads, *flags)


def _highest(pid: int) -> int:
    """Linux's own record for one process, which no short peak escapes. One that has ended has none."""
    found = re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return 1024 * int(found[1]) if found else 0


def _resident(pid: int) -> int:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(_resident(int(child)) for child in children)
