"""Real processes, as on a cluster: one core, an install and a home that are read-only, and full caches."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import motifprint

pytestmark = pytest.mark.engine

# The command, and then on its last line the share of its processor time that was not its main thread's.
MEASURED = """
import atexit, os, time
from motifprint.cli.main import app
def report():
    total = time.process_time() + sum(os.times()[2:4])
    print(1 - time.thread_time() / total)
atexit.register(report)
app()
"""
# Root may write anywhere, unless it gives that up.
UNPRIVILEGED = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


def run(arguments, folder, home, cwd=None, **variables):
    (folder / "temporary").mkdir(exist_ok=True)
    environment = {"PATH": os.defpath, "HOME": home, "TMPDIR": folder / "temporary", **variables}
    command = [*UNPRIVILEGED, sys.executable, "-c", MEASURED, *arguments, "--threads", "1"]
    ended = subprocess.run(command, env=environment, cwd=cwd or folder, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert not any(word in ended.stderr.lower() for word in ("traceback", "warning", "cache")), ended.stderr
    assert list((folder / "temporary").iterdir()) == []
    return ended.stdout.splitlines()


@pytest.mark.quick
def test_one_thread_does_the_work(job, tmp_path):
    printed = run(job.arguments(), tmp_path, Path.home(), cwd=job.data)
    assert float(printed[-1]) < 0.02


@pytest.mark.parametrize("home", ["read-only", "missing", "full"])
def test_the_chain_needs_neither_home_nor_install_to_be_writable(tmp_path, small_disk, home):
    install = tmp_path / "locked/install"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(motifprint.__file__).parent, install / "motifprint", ignore=ignored)
    place = tmp_path / ("locked" if home != "full" else "") / "home"
    if home != "missing":
        place.mkdir()
    if home == "full":
        small_disk(place, 12_000)  # room for an index of numba's, but not for its code or matplotlib's fonts
    subprocess.run(["chmod", "-R", "a-w", install.parent], check=True)
    sequences = Path(__file__).parents[2] / "galaxy_wrappers/test-data/bound.fa"
    arguments = ["run", "--sequences", sequences, "--model", "both", "--epochs", "1", "--output", "out"]
    try:
        assert "CTCF" in "".join(run(arguments, tmp_path, place, PYTHONPATH=install))
        assert not list(install.rglob("__pycache__"))
    finally:
        subprocess.run(["chmod", "-R", "u+w", install.parent], check=True)
