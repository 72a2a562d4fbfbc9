"""Signals at the moments when Python is deaf to them."""

import signal
import subprocess
import sys

import pytest

JOB = """
import ctypes, os, signal, sys, threading
from pathlib import Path
from motifprint.cli.process import process
from motifprint.formats.staging import staging

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

def stuck():
    # In C for good: the signal is sent once this thread waits there for a lock that it holds itself.
    libc, lock = ctypes.CDLL(None), ctypes.create_string_buffer(64)
    libc.pthread_mutex_lock(lock)
    def send():
        while not int.from_bytes(lock[:4], sys.byteorder) == 2:  # glibc's mark of a lock with a waiter
            pass
        os.kill(os.getpid(), NUMBER)
    threading.Thread(target=send, daemon=True).start()
    libc.pthread_mutex_lock(lock)

{before}
with process(1), staging() as stage:
    stage.file(Path("output")).write_text("new")
    {during}
"""


def run(folder, during, before=""):
    code = JOB.format(before=before, during=during)
    ended = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, timeout=60
    )
    return ended.returncode, ended.stderr, [path.name for path in folder.iterdir()]


def test_a_signal_in_a_destructor_is_not_lost(tmp_path):
    assert run(tmp_path, "Doomed()") == (143, "Stopped by SIGTERM.\n", [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs glibc")
@pytest.mark.parametrize(("number", "code"), [(signal.SIGTERM, 143), (signal.SIGINT, -signal.SIGINT)])
def test_a_signal_does_not_wait_for_native_code(tmp_path, number, code):
    """Ctrl-C must end the process by the signal itself, or a shell's loop would go on to its next job."""
    before = f"NUMBER = {number:d}; signal.signal(NUMBER, signal.SIG_DFL)"
    assert run(tmp_path, "stuck()", before) == (code, f"Stopped by {number.name}.\n", [])


def test_nohup_holds(tmp_path):
    before = "signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    assert run(tmp_path, "signal.raise_signal(signal.SIGHUP)", before) == (0, "", ["output"])


def test_running_out_of_memory_is_said_plainly(tmp_path):
    code, message, files = run(tmp_path, "import torch; torch.empty(1 << 60, dtype=torch.uint8)")
    assert (code, message.startswith("Error: out of memory"), files) == (1, True, [])
