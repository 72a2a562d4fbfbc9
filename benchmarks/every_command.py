"""CPU time and peak memory of every command, on inputs of several sizes and shapes.

    python benchmarks/every_command.py FOLDER [--shapes SHAPE...] [--cases CASE...] [--api] [--threads N]

FOLDER keeps the inputs and the results, so a later call repeats only what it measures.
With --api, the step is called in a Python process that has already run it on the small input.
"""

import argparse
import inspect
import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple, get_origin

from every_command_inputs import LIBRARIES, MAKERS, Shape
from processes import Cost, measure_call, motifprint


class Case(NamedTuple):
    command: str
    inputs: dict[str, str]  # by option: names of files, with spaces between them
    outputs: dict[str, str]
    epochs: int | None = None


PEAKS = {"peaks": "peaks.narrowPeak", "genome": "genome.fa"}
SAMPLE = PEAKS | {"reads": " ".join(f"{name}.bed.gz" for name in LIBRARIES)}
GENOME, GNNMF, MARESNET = (
    {"genome": "genome.fa"},
    {"model": "gnnmf.safetensors"},
    {"model": "maresnet.safetensors"},
)
SEQUENCES, KNOWN = {"sequences": "sequences.fa"}, {"motifs": "known.meme"}
SCANNED = {"summary": "scan.tsv", "pairs": "pairs.tsv", "metrics": "scan.json"}

CASES = {
    "call-footprints": Case(
        "call-footprints", SAMPLE, {"scores": "scores.bw", "footprints": "footprints.bed", "cuts": "cuts.bw"}
    ),
    "footprint-merge": Case(
        "footprint-merge",
        GENOME | {"scores": "scores.bw", "footprints": "footprints.bed"},
        {"output": "windows.fa", "controls": "controls.fa"},
    ),
    "merge-bed": Case("footprint-merge", GENOME | {"scores": "called.bed"}, {"output": "called.fa"}),
    "build-graph": Case("build-graph", SEQUENCES, {"output": "graph.h5"}),
    "train-gnnmf": Case("train-gnnmf", {"graph": "graph.h5"}, {"output": "gnnmf.safetensors"}),
    "train-maresnet": Case(
        "train-maresnet", {"sequences": "quarter.fa"}, {"output": "maresnet.safetensors"}, 1
    ),
    "find-motifs": Case(
        "find-motifs", GNNMF | {"graph": "graph.h5"}, {"output": "motifs.meme", "sites": "motif_sites.bed"}
    ),
    "match-motifs": Case("match-motifs", KNOWN, {"output": "matches.tsv"}),
    "score": Case("score", GNNMF | SEQUENCES, {"output": "scored.tsv"}),
    "score-maresnet": Case("score", MARESNET | SEQUENCES, {"output": "scored_maresnet.tsv"}),
    "score-regions": Case(
        "score", GNNMF | GENOME | {"regions": "called.bed"}, {"output": "regions.tsv", "track": "regions.bw"}
    ),
    "score-variants": Case("score", GNNMF | GENOME | {"variants": "variants.vcf"}, {"output": "effects.tsv"}),
    "explain-model": Case("explain-model", MARESNET | SEQUENCES, {"output": "explanation"}),
    "scan-motifs": Case(
        "scan-motifs",
        KNOWN | GENOME | {"regions": "peaks.narrowPeak", "scores": "scores.bw", "cuts": "cuts.bw"},
        {"output": "scan.bed"} | SCANNED,
    ),
    "compare-samples": Case(
        "compare-samples",
        PEAKS | {"samples": "samples.tsv"},
        {"output": "comparison.tsv", "table": "by_sample.tsv", "metrics": "comparison.json"},
    ),
    "make-report": Case(
        "make-report", KNOWN | SEQUENCES | SCANNED | {"matches": "matches.tsv"}, {"output": "report.html"}
    ),
    "run": Case("run", SAMPLE, {"output": "run"}),
}
EXTRA_CASES = {
    "compare-database": Case(
        "compare-samples",
        PEAKS | {"samples": "samples.tsv", "database": "known.meme"},
        {"output": "by_known.tsv"},
    ),
}

OF_SEQUENCES = (
    "build-graph",
    "train-gnnmf",
    "train-maresnet",
    "find-motifs",
    "score-maresnet",
    "explain-model",
)
OF_GENOME = ("call-footprints", "footprint-merge", "scan-motifs", "compare-samples")
OF_MOTIFS = ("match-motifs", "scan-motifs", "make-report")

# Each shape, and the cases that it is measured on unless others are asked for.
SHAPES: dict[str, tuple[Shape, Sequence[str]]] = {
    "small": (Shape().times(1 / 50), [*CASES]),
    "usual": (Shape(), [*CASES]),
    "tenfold": (Shape().times(10), [*CASES]),
    "200-motifs": (Shape(motifs=200), OF_MOTIFS),
    "2000-motifs": (Shape(motifs=2000), [*OF_MOTIFS, "compare-database"]),
    "2-kb": (Shape(sequences=1000, length=2000), OF_SEQUENCES),
    "scaffolds": (Shape(scaffolds=True), OF_GENOME),
    "3-gb": (Shape(genome_length=3_000_000_000), OF_GENOME[:2]),
}


def provide(root: Path, shape: str, files: Iterable[str]) -> None:
    """Make the files that are missing, by the simulators or by the case that writes them."""
    (root / shape).mkdir(parents=True, exist_ok=True)
    for name in " ".join(files).split():
        for maker, needed, made in MAKERS:
            if name in made and not (root / shape / made[-1]).exists():
                provide(root, shape, needed)
                maker(root / shape, SHAPES[shape][0])
        for case in CASES.values():
            if name in case.outputs.values() and not (root / shape / name).exists():
                as_command(root, shape, case, 1)


def as_command(root: Path, shape: str, case: Case, threads: int) -> Cost:
    provide(root, shape, case.inputs.values())
    options: dict[str, object] = {"epochs": case.epochs} if case.epochs else {}
    for option, names in (case.inputs | case.outputs).items():
        options[option] = [root / shape / name for name in names.split()]
    return motifprint(case.command, threads, **options)


def as_call(root: Path, shape: str, case: Case, threads: int) -> Cost:
    for each in ("small", shape):
        provide(root, each, case.inputs.values())
    os.environ["OMP_NUM_THREADS"] = str(threads)
    with get_context("spawn").Pool(1) as process:
        process.apply(call_step, (root / "small", case))
        return process.apply(call_step, (root / shape, case))


def call_step(folder: Path, case: Case) -> Cost:
    logging.disable(logging.WARNING)
    name = case.command.replace("-", "_")
    module = import_module(f"motifprint.steps.{name}")
    step = getattr(module, name)
    parameters = inspect.signature(step).parameters
    given = inspect.signature(module.Inputs).parameters if name == "run" else parameters
    inputs = {
        option: folder / names
        if get_origin(given[option].annotation) is not Sequence
        else [folder / each for each in names.split()]
        for option, names in case.inputs.items()
    }
    if case.epochs:
        inputs["training"] = replace(parameters["training"].default, epochs=case.epochs)
    outputs = {option: folder / file for option, file in case.outputs.items()}
    return measure_call(
        partial(step, **({"inputs": module.Inputs(**inputs)} if name == "run" else inputs), **outputs)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=[*SHAPES])
    parser.add_argument("--cases", nargs="+", choices=CASES | EXTRA_CASES)
    parser.add_argument("--api", action="store_true")
    parser.add_argument("--threads", type=int, default=1)
    asked = parser.parse_args()
    print("shape\tcase\tCPU seconds\tseconds\tGB")
    for shape in asked.shapes:
        for name in asked.cases or SHAPES[shape][1]:
            case = (CASES | EXTRA_CASES)[name]
            cost = (as_call if asked.api else as_command)(asked.folder.resolve(), shape, case, asked.threads)
            print(f"{shape}\t{name}\t{cost.cpu:.1f}\t{cost.wall:.1f}\t{cost.memory:.2f}", flush=True)


if __name__ == "__main__":
    main()
