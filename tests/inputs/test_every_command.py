"""Each input of each command: saved another way it gives the same result, and a bad one is refused."""

import gzip
import os
import re
import textwrap
import threading
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import pytest
from safetensors.numpy import load

from motifprint.cli.main import app
from motifprint.formats.motifs import write_meme

DATA = Path(__file__).parents[2] / "galaxy_wrappers/test-data"
SMALL = "--epochs 1 --scales 3 --scale-channels 16 --channels 16 --depth 1"
PLACES = "--genome genome.fa --blacklist blacklist.bed"
BOTH = "--sequences bound.fa --negatives unbound.fa"
# Words with a dot are inputs, and those that start with > are outputs.
JOBS = {
    "call-footprints": f"--reads control_1.bed reads.bam --peaks peaks.bed {PLACES} "
    "--scores >a --footprints >b",
    "footprint-merge track": f"--scores open_scores.bw --footprints open_footprints.bed {PLACES} --top 9 "
    "--peaks peaks.bed --fewest 9 --output >a --controls >b --metrics >c",
    "footprint-merge scores": f"--scores bound.bed {PLACES} --output >a",
    "footprint-merge peaks": f"--peaks peaks.bed {PLACES} --output >a",
    "build-graph": f"{BOTH} --k 3 --output >a",
    "train-gnnmf": "--graph graph.h5 --epochs 1 --output >model",
    "train-maresnet sequences": f"{BOTH} --init maresnet.safetensors --epochs 1 --output >model",
    "train-maresnet peaks": f"--peaks peaks.bed {PLACES} --width 40 {SMALL} --output >model",
    "find-motifs sequences": f"--model gnnmf.safetensors {BOTH} --most-motifs 2 --output >a --sites >b",
    "find-motifs graph": "--model gnnmf.safetensors --graph graph.h5 --most-motifs 2 --output >a",
    "match-motifs": "--motifs motifs.meme --database known.meme --output >a",
    "score sequences": f"--model gnnmf.safetensors {BOTH} --output >a",
    "score regions": f"--model gnnmf.safetensors --regions peaks.bed {PLACES} --output >a",
    "score variants": "--model gnnmf.safetensors --variants variants.vcf --genome genome.fa --output >a",
    "explain-model": f"--model gnnmf.safetensors {BOTH} --most 20 --examples 1 --output >a",
    "scan-motifs regions": f"--motifs motifs.meme --regions peaks.bed {PLACES} --scores open_scores.bw "
    "--cuts cuts.bw --matches matches.tsv --output >a --summary >b",
    "scan-motifs sequences": "--motifs motifs.meme --sequences bound.fa --output >a",
    "compare-samples": "--samples sheet.tsv --reads control_1.bed treated_1.bed --names c t "
    f"--peaks peaks.bed {PLACES} --motifs motifs.meme --database known.meme --output >a",
    "make-report": "--motifs motifs.meme --matches matches.tsv --database known.meme --sequences bound.fa "
    "--summary summary.tsv --pairs pairs.tsv --metrics scan.json --picture map.png --output >a",
    "run sequences": f"{BOTH} --database known.meme --k 3 --epochs 1 --output >a",
    "run reads": f"--reads control_1.bed --peaks peaks.bed {PLACES} --database known.meme --output >a",
}
INPUTS = [(job, word) for job, line in JOBS.items() for word in line.split() if "." in word]
CHANGING = [job for job in JOBS if job not in ("train-gnnmf", "find-motifs graph", "run reads")]
BINARY = (".bam", ".bw", ".h5", ".png", ".safetensors")


@pytest.fixture(scope="module")
def clean(cli, tmp_path_factory):
    from PIL import Image

    folder = tmp_path_factory.mktemp("clean")
    copies = {"peaks.bed": "peaks.narrowPeak", "known.meme": "motifs.meme"}
    for name in {name for _, name in INPUTS}:
        if (source := DATA / copies.get(name, name)).exists():
            (folder / name).write_bytes(source.read_bytes())
    for name in ("control_1.bed", "treated_1.bed"):
        (folder / name).write_bytes(gzip.decompress((DATA / f"{name}.gz").read_bytes()))
    (folder / "blacklist.bed").write_text("chr2\t0\t20000\n")
    (folder / "sheet.tsv").write_text("sample\tcondition\nc\tcontrol\nt\ttreated\n")
    Image.new("RGB", (9, 9)).save(folder / "map.png")
    reads = (
        "--reads",
        folder / "control_1.bed",
        "--peaks",
        folder / "peaks.bed",
        "--genome",
        DATA / "genome.fa",
    )
    tracks = (
        "--scores",
        folder / "scores",
        "--footprints",
        folder / "footprints",
        "--cuts",
        folder / "cuts.bw",
    )
    cli("call-footprints", *reads, *tracks)
    motifs = ("--motifs", folder / "motifs.meme")
    cli("match-motifs", *motifs, "--database", folder / "known.meme", "--output", folder / "matches.tsv")
    tables = ("--summary", folder / "summary.tsv", "--pairs", folder / "pairs.tsv")
    sites = ("--output", folder / "sites", "--metrics", folder / "scan.json")
    cli("scan-motifs", *motifs, "--sequences", folder / "bound.fa", *tables, *sites)
    return folder


@pytest.fixture
def run(cli, clean, tmp_path):
    """Run a job with some inputs replaced. Returns its outputs' contents, or its refusal."""

    def run(job, inputs, folder="out", code=0, outputs=None):
        out = tmp_path / folder
        out.mkdir()
        words = [
            (outputs or out / word[1:])
            if word[0] == ">"
            else inputs.get(word, clean / word)
            if "." in word
            else word
            for word in JOBS[job].split()
        ]
        said = cli(job.split()[0], *words, code=code).output
        written = {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}
        assert bool(written) == (code == 0)
        return said if code else {path: content(path, data) for path, data in written.items()}

    return run


def content(path, data):
    if path.name == "model" or path.suffix == ".safetensors":  # whose header is in no fixed order
        return {name: tensor.tobytes() for name, tensor in load(data).items()}
    return None if path.suffix == ".npz" else re.sub(rb'"seconds": [\d.e-]+', b"", data)


def on_windows(name, text):
    if name.endswith(".fa"):
        text = re.sub(r"(?m)^[ACGT]+$", lambda line: "\n".join(textwrap.wrap(line[0], 33)), text)
    half = len(text := text.replace("\n", "\r\n\r\n").rstrip().encode("utf-8-sig")) // 2
    return gzip.compress(text[:half], 1) + gzip.compress(text[half:], 1)


def from_elsewhere(name, text):
    """With Ensembl's contig names, headers, spaces, descriptions, RNA letters and R's quotes."""
    if name.endswith((".bed", ".vcf")):
        text = re.sub(r"(?m)^chr", "", text)
    if name.endswith(".bed"):
        text = "track name=x\nbrowser hide all\n# made today\nchrom start end\n" + text.replace("\t", " ")
    if name.endswith("bound.fa"):
        text = re.sub(r"(?m)^[ACGT]+$", lambda line: line[0].replace("T", "U").lower(), text)
    if name.endswith(".fa"):
        text = re.sub(r"(?m)^>.*", r"\g<0> a description", text)
    if name.endswith(".tsv"):
        rows = [[f'"{cell}"' for cell in line.split("\t")] for line in text.splitlines()]
        text = "".join(",".join([f'"{n or ""}"', *row]) + "\n" for n, row in enumerate(rows))
    return text.encode()


@pytest.fixture
def pipe():
    """As the shell's <(...)."""
    ends = []

    def feed(end, data):
        with suppress(BrokenPipeError), open(end, "wb") as stream:  # noqa: PTH123
            stream.write(data)

    def pipe(data):
        out, into = os.pipe()
        ends.append(out)
        threading.Thread(target=feed, args=(into, data), daemon=True).start()
        return Path(f"/dev/fd/{out}")

    yield pipe
    for end in ends:
        os.close(end)


def test_the_jobs_cover_every_command():
    assert {job.split()[0] for job in JOBS} == {command.name for command in app.registered_commands} - {
        "demo"
    }


@pytest.mark.parametrize("job", CHANGING)
def test_inputs_saved_in_other_ways_give_the_same(run, clean, pipe, tmp_path, job):
    expected, folder = run(job, {}), tmp_path / "données de Zoë"
    folder.mkdir()
    saved, piped = {}, {}
    for number, name in enumerate(name for other, name in INPUTS if other == job):
        saved[name], data = folder / f"dataset_{number}.dat", (clean / name).read_bytes()
        saved[name].write_bytes(data if name.endswith(BINARY) else on_windows(name, data.decode()))
        if not name.endswith(BINARY):
            piped[name] = pipe(from_elsewhere(name, data.decode()))
    assert run(job, saved, "saved") == expected
    assert set(folder.iterdir()) == set(saved.values())
    if not job.startswith("run"):  # which takes no pipe
        assert run(job, piped, "piped") == expected


@pytest.mark.parametrize(("job", "name"), INPUTS)
def test_bad_inputs_are_refused_by_name(run, clean, pipe, tmp_path, job, name):
    data = (clean / name).read_bytes()
    data = data if name.endswith(BINARY) else gzip.compress(data, 1)
    other = b"chr1\t5\t9\n" if name.endswith(".fa") else b">a\nACGT\n"
    bad = {"empty": b"", "cut": data[: len(data) * 2 // 3], "other": other, "zeros": bytes(999)}
    for kind in ("missing", *bad):
        path = tmp_path / f"{kind}.dat"
        if kind in bad:
            path.write_bytes(bad[kind])
        assert str(path) in run(job, {name: path}, kind, code=2).splitlines()[-1]
    if name.endswith(BINARY[:3] + BINARY[4:]):
        assert "pipe" in run(job, {name: pipe(data)}, "piped", code=2)


@pytest.mark.parametrize(("job", "name"), [row for row in INPUTS if row[1].endswith((".bed", ".vcf"))])
def test_another_assembly_and_a_bad_line_are_named(run, clean, tmp_path, job, name):
    text, path = (clean / name).read_text(), tmp_path / "input"
    path.write_text(re.sub(r"(?m)^chr", "scaffold", text))
    assert re.search(r"'scaffold\d.*'chr1'.*no contig in common", run(job, {name: path}, "other", code=2))
    path.write_text(text + "chr1\t-5\t9\tA\tC\n")
    assert f"line {len(text.splitlines()) + 1}: " in run(job, {name: path}, "negative", code=2)


@pytest.mark.parametrize(("job", "name"), [row for row in INPUTS if row[1].endswith(".fa")])
def test_protein_is_refused(run, tmp_path, job, name):
    (tmp_path / "input").write_text(">p\nMKLVFFAEDVGSNKGAIIGL\n")
    assert "not protein" in run(job, {name: tmp_path / "input"}, code=2)


@pytest.mark.parametrize("job", ["build-graph", "train-maresnet sequences", "run sequences"])
@pytest.mark.parametrize("name", ["bound.fa", "unbound.fa"])
def test_sequences_of_unknown_bases_are_refused_before_training(run, tmp_path, job, name):
    (tmp_path / "input").write_text(f">a\n{'N' * 101}\n" * 200)
    assert "bases that are not N" in run(job, {name: tmp_path / "input"}, code=2)


@pytest.mark.parametrize(
    "job", [job for job, name in INPUTS if name == "bound.fa" and not job.startswith("run")]
)
def test_unequal_lengths_with_one_id_work(run, clean, tmp_path, job):
    dna = (clean / "genome.fa").read_text().split()[1]
    lengths = [20, 2000, *range(21, 101)]
    pieces = (dna[end - length : end] for length, end in zip(lengths, accumulate(lengths), strict=True))
    (tmp_path / "input").write_text("".join(f">peak\n{piece}\n" for piece in pieces))
    assert run(job, {"bound.fa": tmp_path / "input"})


@pytest.mark.parametrize("job", [job for job, name in INPUTS if name in ("reads.bam", "open_scores.bw")])
def test_a_contig_of_another_length_is_refused(run, clean, tmp_path, job):
    (tmp_path / "input").write_text((clean / "genome.fa").read_text() + "A\n")
    assert re.search(r"bp in .* but .* bp in", run(job, {"genome.fa": tmp_path / "input"}, code=2))


@pytest.mark.parametrize("job", ["match-motifs", "scan-motifs sequences", "compare-samples"])
def test_later_steps_run_without_motifs(run, tmp_path, job):
    write_meme(tmp_path / "input", [])
    assert run(job, {"motifs.meme": tmp_path / "input"})


@pytest.mark.parametrize("job", [job for job in JOBS if not job.startswith(("run", "explain"))])
def test_no_input_may_be_the_output(run, clean, job):
    for name in (name for other, name in INPUTS if other == job):
        assert "both an input and an output" in run(job, {}, name, code=2, outputs=clean / name)
