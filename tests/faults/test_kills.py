"""Every command, killed at each stage of its work."""

import signal
from itertools import cycle

import pytest

from motifprint.cli.main import COMMANDS

CAUGHT = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


def spread(numbers, most):
    """The first, the last, and an even choice between them."""
    return sorted({numbers[round(step * (len(numbers) - 1) / (most - 1))] for step in range(most)})


def published(job):
    """The moments of the renames that the user sees: all those after the last file is flushed."""
    return [number for number in job.numbers("rename") if number > job.numbers("flush")[-1]]


def test_every_command_is_swept(jobs):
    assert {name.replace("-", "_") for name in jobs} == set(COMMANDS) - {"demo"}


@pytest.mark.quick("footprint-merge", "build-graph")
def test_a_signal_leaves_all_as_it_was(job):
    moments = spread(range(published(job)[0]), 6)
    for moment, number in zip((moments * 3)[: max(3, len(moments))], cycle(CAUGHT)):
        ended = job.run(moment=moment, send=number)
        assert (ended.code, ended.log.splitlines()[-1]) == (128 + number, f"Stopped by {number.name}.")
        assert (ended.files, ended.litter) == (job.earlier, [])


@pytest.mark.quick("footprint-merge", "build-graph")
def test_a_signal_lets_the_last_renames_finish(job):
    for moment in spread(published(job), 2):
        ended = job.run(moment=moment, send=signal.SIGTERM)
        assert (ended.code, ended.files, ended.litter) == (128 + signal.SIGTERM, job.whole, [])


@pytest.mark.quick("footprint-merge", "build-graph")
def test_a_kill_in_the_middle_of_a_write_leaves_only_what_the_next_job_clears(job):
    for moment in spread(job.numbers("write"), 3):
        ended = job.run(moment=moment, send=signal.SIGXFSZ, room=job.moments[moment]["size"] // 2)
        assert (ended.code, ended.files) == (128 + signal.SIGXFSZ, job.earlier), job.moments[moment]
        assert ended.litter
    again = job.run(reset=False)
    assert (again.code, again.files, again.litter) == (0, job.whole, [])


@pytest.mark.quick("footprint-merge", "build-graph")
def test_sigkill_between_renames_never_leaves_old_beside_new(job):
    for moment in spread(published(job), 4):
        ended = job.run(moment=moment, send=signal.SIGKILL)
        assert ended.code == 128 + signal.SIGKILL
        assert ended.files.items() <= job.earlier.items() or ended.files.items() <= job.whole.items()
        if ".motifprint-run" in job.whole and len(ended.files) > 1:
            assert ".motifprint-run" in ended.files
    again = job.run(reset=False)
    assert (again.code, again.files, again.litter) == (0, job.whole, [])


@pytest.mark.parametrize(
    "command",
    [
        "call-footprints",
        *(pytest.param(name, marks=pytest.mark.engine) for name in ("compare-samples", "run")),
    ],
)
def test_workers_end_with_the_job_and_the_job_with_them(job):
    """The injector answers only once all of a job's processes have ended."""
    moment = next(number for number, moment in enumerate(job.moments) if moment["workers"])
    for number, to, code, message in [
        (signal.SIGTERM, "job", 143, "Stopped by SIGTERM."),
        (signal.SIGTERM, "all", 143, "Stopped by SIGTERM."),
        (signal.SIGINT, "all", 130, "Stopped by SIGINT."),
        (signal.SIGKILL, "workers", 1, "Error: a worker was killed"),
        (signal.SIGKILL, "job", 137, ""),
    ]:
        ended = job.run(moment=moment, send=number, to=to)
        assert (ended.code, ended.files) == (code, job.earlier)
        assert message in ended.log
        assert ended.log.count("Stopped") <= 1
        assert "Traceback" not in ended.log
        assert not (message and ended.litter)


@pytest.mark.engine
def test_killed_training_resumes_to_the_same_model(new_job, tmp_path):
    job = new_job("train-maresnet", tmp_path, "--epochs 3 --checkpoint @/state")
    moment = job.numbers("write")[2]  # of the checkpoint, of which two are whole by then
    assert "state" in job.run(moment=moment, send=signal.SIGXFSZ, room=1000).files
    again = job.run(reset=False)
    assert "Resuming" in again.log
    assert (again.code, again.files, again.litter) == (0, job.whole, [])
