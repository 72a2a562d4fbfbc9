"""Every command as a small job, and the means to run it with a fault."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

DATA = Path(__file__).parents[2] / "galaxy_wrappers/test-data"
SAMPLE = "--peaks peaks.narrowPeak --genome genome.fa.gz"  # with no index, so it is copied to TMPDIR
SMALL = "--scales 3 --scale-channels 16 --channels 16 --depth 1 --epochs 1"

# Each with all of its outputs, in the folder @.
JOBS = {
    "call-footprints": f"--reads control_1.bed.gz reads.bam {SAMPLE} --scores @/s.bw --footprints @/f.bed "
    "--cuts @/c.bw --ends @/e.h5 --metrics @/m.json --threads 2",
    "footprint-merge": "--scores open_scores.bw --footprints open_footprints.bed --genome genome.fa.gz "
    "--output @/w.fa --regions @/w.bed --controls @/c.fa --metrics @/m.json",
    "build-graph": "--sequences bound.fa --k 4 --output @/g.h5",
    "train-gnnmf": "--graph graph.h5 --epochs 1 --output @/m.safetensors --metrics @/m.json",
    "train-maresnet": f"--sequences bound.fa {SMALL} --output @/m.safetensors --metrics @/m.json",
    "find-motifs": "--model gnnmf.safetensors --graph graph.h5 --most-motifs 1 --output @/m.meme "
    "--sites @/s.bed --summary @/s.tsv --logos @/logos",
    "match-motifs": "--motifs motifs.meme --database motifs.meme --output @/m.tsv",
    "score": "--model gnnmf.safetensors --regions bound.bed --genome genome.fa.gz --output @/s.tsv "
    "--track @/s.bw",
    "explain-model": "--model maresnet.safetensors --sequences bound.fa --examples 1 --most 50 --output @",
    "scan-motifs": "--motifs motifs.meme --regions peaks.narrowPeak --genome genome.fa.gz "
    "--scores open_scores.bw --output @/s.bed --summary @/s.tsv --pairs @/p.tsv --metrics @/m.json",
    "compare-samples": f"--samples samples.tsv {SAMPLE} --motifs motifs.meme --database motifs.meme "
    "--output @/c.tsv --table @/t.tsv --metrics @/m.json --threads 2",
    "make-report": "--motifs motifs.meme --metrics gnnmf.json --output @/r.html --assets @/assets",
    "run": f"--samples samples.tsv {SAMPLE} --database motifs.meme --k 4 --epochs 1 --output @ --threads 2",
}


def pytest_generate_tests(metafunc):
    """A test marked `quick` takes every command, and in `make test` those that the mark names."""
    if quick := metafunc.definition.get_closest_marker("quick"):
        marks = {name: () if name in quick.args else pytest.mark.engine for name in JOBS}
        metafunc.parametrize("command", [pytest.param(name, marks=marks[name]) for name in JOBS])


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Job:
    """Runs over earlier outputs of the same names. `whole` is what it writes when nothing goes wrong."""

    data = DATA

    def __init__(self, ask, command, folder, options=""):
        self.ask, self.command, self.folder, self.options = ask, command, folder, options
        self.output, self.temporary = folder / "output", folder / "temporary"
        self.output.mkdir(exist_ok=True)
        self.temporary.mkdir(exist_ok=True)
        # With one thread, since OpenMP's do not survive a fork.
        assert ask(arguments=[*self.arguments(), "--threads", "1"])["code"] == 0
        self.earlier = {"notes.txt": b"the user's own"}
        clean = self.run()
        assert clean.code == 0, clean.log
        self.whole, self.moments = clean.files, clean.moments
        listing = {name: text for name, text in self.whole.items() if name.startswith(".")}
        self.earlier = dict.fromkeys(self.whole, b"earlier") | listing | self.earlier

    def arguments(self):
        words = f"{self.command} --threads 1 {JOBS[self.command]} {self.options}".split()
        return [word.replace("@", str(self.output)) for word in words]

    def numbers(self, *kinds):
        return [number for number, moment in enumerate(self.moments) if moment["kind"] in kinds]

    def reset(self):
        for folder in (self.output, self.temporary):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
        for name, content in self.earlier.items():
            (self.output / name).parent.mkdir(exist_ok=True)
            (self.output / name).write_bytes(content)

    def run(self, reset=True, **fault):
        if reset:
            self.reset()
        fault["folder"] = str(self.folder)
        ended = self.ask(arguments=self.arguments(), temporary=str(self.temporary), fault=fault)
        hidden = [path for path in self.output.rglob(".motifprint-*") if path.is_dir()]
        files = {name: content for name, content in files_in(self.output).items() if not _in_hidden(name)}
        return SimpleNamespace(**ended, files=files, litter=[*hidden, *self.temporary.iterdir()])


def _in_hidden(name):
    return any(folder.startswith(".motifprint-") for folder in Path(name).parts[:-1])


@pytest.fixture(scope="session")
def new_job():
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("injector.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=DATA,
        env=os.environ | {"CUDA_VISIBLE_DEVICES": ""},
    ) as injector:

        def ask(**request):
            print(json.dumps(request), file=injector.stdin, flush=True)
            return json.loads(injector.stdout.readline())

        yield lambda *arguments: Job(ask, *arguments)


@pytest.fixture(scope="session")
def jobs():
    return dict.fromkeys(JOBS)


@pytest.fixture
def job(command, jobs, new_job, tmp_path_factory):
    jobs[command] = jobs[command] or new_job(command, tmp_path_factory.mktemp(command))
    return jobs[command]


@pytest.fixture
def small_disk():
    """Mount a file system of that many bytes on a folder."""
    mounted = []

    def mount(folder, size):
        options = f"{'remount,' * (folder in mounted)}size={size}"
        if subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder]).returncode:
            pytest.skip("may not mount a file system")
        mounted.append(folder)

    yield mount
    for folder in set(mounted):
        subprocess.run(["umount", folder], check=True)
