"""Every command, with no room for each of its files in turn."""

import shutil
from pathlib import Path

import pytest

PAGE = 4096


def assert_failed_plainly(job, ended, cause, where):
    assert (ended.code, ended.files, ended.litter) == (1, job.earlier, []), (where, ended.log)
    assert ended.log.splitlines()[-1].startswith("Error: "), (where, ended.log)
    assert cause in ended.log.splitlines()[-1], (where, ended.log)
    assert "Traceback" not in ended.log, (where, ended.log)


@pytest.mark.quick("footprint-merge", "build-graph", "call-footprints")
def test_no_writer_overlooks_that_its_last_byte_was_refused(job):
    files = {Path(job.moments[number]["path"]).name: number for number in job.numbers("write")}
    # Scratch files are numbered, and one stands for all. `run` leaves the steps' own files to their tests.
    chosen = {name if name[0].isalpha() else Path(name).suffix: number for name, number in files.items()}
    if job.command == "run":
        chosen = {name: chosen[name] for name in ("sample_1.h5", "graph.h5", "report.html", "")}
    for moment in chosen.values():
        ended = job.run(moment=moment, room=job.moments[moment]["size"] - 1)
        assert_failed_plainly(job, ended, "File too large", job.moments[moment])


@pytest.mark.quick  # none, since it mounts a file system
@pytest.mark.parametrize("place", ["output", "temporary"])
def test_a_full_disk_is_named(job, small_disk, place):
    folder = getattr(job, place)
    written = {m["path"]: m["size"] for m in job.moments if m["kind"] == "write"}
    pages = [-(-size // PAGE) for path, size in written.items() if path.startswith(str(folder))]
    # Outputs all need their room at once, but temporary files come and go.
    needed = sum(pages) if place == "output" else max(pages, default=0)
    # Python passes over a TMPDIR with no room at all, for the system's.
    for free in sorted(
        {0, needed // 3, 2 * needed // 3, needed - 1} - {-1, 0 if place == "temporary" else -1}
    ):
        small_disk(folder, 1 << 26)
        job.reset()
        small_disk(folder, shutil.disk_usage(folder).used + free * PAGE)
        assert_failed_plainly(job, job.run(reset=False), str(folder), free)
