"""The manual is current, and its examples work."""

import gzip
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from dataclasses import is_dataclass
from importlib import import_module
from inspect import signature
from pathlib import Path

import numpy as np
import pytest
from docs.reference import reference
from typer.main import get_command

from motifprint.cli.main import app
from motifprint.core.dna import decode
from motifprint.formats.genome import open_genome
from motifprint.formats.motifs import write_meme
from motifprint.formats.sequences import read_sample, write_fasta
from motifprint.settings.simulated_study import StudySimulation
from motifprint.steps.demo import planted_motifs
from motifprint.steps.simulate_study import simulate_study

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = get_command(app).commands


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def command_lines(page):
    """Those that run our programs. The other engines have tests of their own."""
    text = "".join(blocks(page, "sh")).replace("\\\n", "")
    lines = text.replace("; do\n", "; do").replace("\ndone", "; done").splitlines()
    ours = ("motifprint", "torchrun", "for", *COMMANDS)
    return [line for line in lines if line.partition(" ")[0] in ours]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
pages_with_commands = pytest.mark.parametrize(
    "page", [*filter(command_lines, PAGES)], ids=lambda page: page.name
)


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text() == reference(), "Run make reference."


@every_page
def test_links_and_benchmarks_exist(page):
    text = page.read_text()
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    assert [name for name in re.findall(r"benchmarks/\w+\.py", text) if not (ROOT / name).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


def test_the_python_examples_run_and_find_what_they_plant(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    names = {}
    exec("\n".join(blocks(ROOT / "docs/python.md", "python")), names)
    members = {member.upper() for _, name in names["found"] if name for member in name.family.members}
    assert members >= {"CTCF", "GATA1"}
    assert names["scores"][0] > names["scores"][1]
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("100 windows", "in sequences [0]", "--width is 5"))


def test_the_python_page_has_each_steps_settings():
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*?)\|", (ROOT / "docs/python.md").read_text(), re.MULTILINE))
    assert set(rows) == {name.replace("-", "_") for name in COMMANDS} - {"demo"}
    for name, cell in rows.items():
        parameters = signature(getattr(import_module(f"motifprint.steps.{name}"), name)).parameters.values()
        groups = {(p.name, type(p.default).__name__) for p in parameters if is_dataclass(p.default)}
        assert set(re.findall(r"`(\w+)=(\w+)`", cell)) == groups


@pages_with_commands
def test_commands_have_the_options_that_a_page_gives_them(page):
    for line in command_lines(page):
        words = shlex.split(line, comments=True)
        name = next(word for word in words if word in COMMANDS)
        given = {word for word in words[words.index(name) :] if word.startswith("--")}
        options = COMMANDS[name].params
        assert given <= {flag for option in options for flag in option.opts + option.secondary_opts}, line
        assert given >= {option.opts[0] for option in options if option.required}, line


@pytest.fixture(scope="module")
def example_files(cli, tmp_path_factory):
    """A folder with a simulated file under each name that the pages use."""
    folder, motifs = tmp_path_factory.mktemp("examples"), planted_motifs()
    settings = StudySimulation(peaks=200, site_share=0.8, fragments=30_000, replicates=2)
    study = simulate_study(folder / "bam", motifs[:2], {}, settings, bam=True)
    reads = list(study.reads.values())
    cli("run", "--reads", *reads, "--peaks", study.peaks, "--genome", study.genome, "--output", folder)
    cli("demo", "--output", folder / "demo")

    (folder / "samples.csv").write_text(blocks(ROOT / "docs/comparing.md", "csv")[0])
    write_meme(folder / "hocomoco.meme", motifs)
    with open_genome(study.genome) as genome:
        base = genome.fetch(0, 1499, 1500)
    (folder / "calls.vcf.gz").write_bytes(gzip.compress(f"chr1\t1500\t.\t{base}\t{base}T\n".encode()))
    (folder / "sets").mkdir()
    windows = read_sample([folder / "windows.fa"])
    for number, name in enumerate(["bound.fa", "unbound.fa", "sets/a.fa", "sets/b.fa"]):
        part = windows.take(np.arange(number, 320, 4))
        write_fasta(folder / name, part.ids, map(decode, part.sequences))

    samples = [f"bam/{condition}_{number}.bam" for condition in ("naive", "active") for number in (1, 2)]
    copies = {
        **dict(zip(samples, reads, strict=True)),
        **dict(zip(["sample.bam", "rep1.bam", "rep2.bam"], reads, strict=False)),
        **dict.fromkeys(["genome.fa", "hg38.fa"], study.genome),
        **dict.fromkeys(["peaks.narrowPeak", "peaks.bed", "consensus.bed"], study.peaks),
        "model.safetensors": folder / "gnnmf.safetensors",
    }
    for name, source in copies.items():
        shutil.copy(source, folder / name)
    return folder


@pytest.mark.engine
@pages_with_commands
def test_a_pages_commands_run_in_order(page, example_files, tmp_path):
    folder = shutil.copytree(example_files, tmp_path / "files")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "OMP_NUM_THREADS": "1"}
    for line in command_lines(page):
        if line.startswith(
            "torchrun"
        ):  # listens on every interface; test_train_maresnet.py has it on loopback
            continue
        done = subprocess.run(
            ["bash", "-c", line], cwd=folder, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{line}\n{done.stderr}"
