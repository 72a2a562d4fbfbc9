"""Jobs that share a folder, one after the other or at once."""

import errno
import fcntl
import multiprocessing
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from motifprint.errors import MotifprintError
from motifprint.formats import publishing
from motifprint.formats.scratch import HIDDEN, PREFIX, locked, scratch_folder
from motifprint.formats.staging import LISTING, staging


def start(folder, **files):
    """A run that has written its files, and publishes them when it is closed."""
    job = ExitStack()
    draft = job.enter_context(job.enter_context(staging()).listed_folder(folder))
    for name, text in files.items():
        (draft / name).parent.mkdir(exist_ok=True)
        (draft / name).write_text(text)
    return job


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.name != LISTING)
    return {str(path.relative_to(folder)): path.is_dir() or path.read_text() for path in paths}


@pytest.mark.parametrize("name", ["", "new"])
def test_of_two_runs_at_once_only_the_later_to_end_is_left(tmp_path, name):
    slow = start(tmp_path / name, both="slow", one="slow")
    start(tmp_path / name, **{"both": "quick", "other one": "quick", "logos/1": "quick"}).close()
    slow.close()
    assert contents(tmp_path / name) == {"both": "slow", "one": "slow"}


def test_a_job_waits_while_another_publishes(tmp_path, monkeypatch):
    job, waiting = start(tmp_path / "out", table="new"), threading.Event()
    monkeypatch.setattr(publishing.time, "sleep", lambda _: waiting.set())
    with locked(tmp_path, wait=True):
        (ending := threading.Thread(target=job.close)).start()
        assert waiting.wait(60)
        assert not (tmp_path / "out").exists()
    ending.join()
    assert contents(tmp_path / "out") == {"table": "new"}


def test_a_users_lock_on_the_folder_does_not_hang_the_job(tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "PATIENCE", 0.02)
    with locked(tmp_path, wait=True):
        start(tmp_path / "out", table="new").close()
    assert contents(tmp_path / "out") == {"table": "new"}


def test_only_this_machines_dead_jobs_are_cleared(tmp_path):
    dead, elsewhere = tmp_path / f"{PREFIX}dead", tmp_path / f"{HIDDEN}00000000-elsewhere"
    dead.mkdir()
    elsewhere.mkdir()
    start(tmp_path, table="new").close()
    assert contents(tmp_path) == {"table": "new", elsewhere.name: True}


def test_a_worker_that_lets_go_of_its_parents_folder_does_not_remove_it(tmp_path):
    """Newer Pythons drop all that atexit holds as a worker starts."""
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder(tmp_path))
        worker = multiprocessing.get_context("fork").Process(target=stack.close)
        worker.start()
        worker.join()
        assert (worker.exitcode, folder.exists()) == (0, True)


def test_without_locks_jobs_run_and_nothing_is_cleared(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", no_locks)
    slow = start(tmp_path, table="slow")
    start(tmp_path, table="quick").close()
    slow.close()
    assert contents(tmp_path) == {"table": "slow"}


def test_a_rename_that_fails_brings_the_earlier_files_back(tmp_path):
    start(tmp_path, a="old", b="old").close()
    (tmp_path / "z").mkdir()
    with pytest.raises(IsADirectoryError):
        start(tmp_path, a="new", z="new").close()
    assert contents(tmp_path) == {"a": "old", "b": "old", "z": True}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_stream_that_fails_leaves_the_other_outputs_as_they_were(tmp_path):
    def write():
        with staging() as stage:
            stage.file(tmp_path / "table").write_text("new")
            stage.file(Path("/dev/full")).write_text("new")

    with pytest.raises(MotifprintError, match="cannot write /dev/full: No space"):
        write()
    assert contents(tmp_path) == {}


def test_results_whose_list_is_lost_are_pointed_out(tmp_path, caplog):
    start(tmp_path, a="old", b="old").close()
    start(tmp_path, a="old", b="old").close()
    assert not caplog.text
    (tmp_path / LISTING).unlink()
    start(tmp_path, a="new").close()
    assert "has earlier results" in caplog.text


@pytest.mark.engine
def test_a_rerun_with_other_inputs_leaves_what_a_first_run_would(new_job, tmp_path, monkeypatch):
    job = new_job("run", tmp_path, "--model both")
    plain = [
        "run",
        "--sequences",
        "unbound.fa",
        "--epochs",
        "1",
        "--threads",
        "1",
        "--output",
        str(job.output),
    ]
    monkeypatch.setattr(job, "arguments", lambda: plain)
    again = job.run(reset=False)
    folders = [path for path in job.output.rglob("*") if path.is_dir()]
    job.earlier = {"notes.txt": job.earlier["notes.txt"]}
    first = job.run()
    assert (again.code, again.files, again.litter) == (0, first.files, [])
    assert len(first.files) < len(job.whole)
    assert not {"maresnet", "explanation"} & {path.name for path in folders}
