"""motifprint run: the steps in a chain, from any starting point to named motifs and a report."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from motifprint.core.matching import Name
from motifprint.errors import InputError
from motifprint.formats.bigwig import is_bigwig
from motifprint.formats.jaspar import read_database
from motifprint.formats.staging import staging
from motifprint.models.inference import choose_device
from motifprint.settings.run import EXPLAINING, SCANNING, Chain
from motifprint.steps.build_graph import build_graph
from motifprint.steps.call_footprints import call_footprints
from motifprint.steps.compare_samples import compare_samples, read_study
from motifprint.steps.explain_model import explain_model
from motifprint.steps.find_motifs import MotifRow, find_motifs
from motifprint.steps.footprint_merge import footprint_merge
from motifprint.steps.make_report import make_report
from motifprint.steps.match_motifs import match_motifs
from motifprint.steps.read_once import read_once
from motifprint.steps.run_inputs import Inputs
from motifprint.steps.scan_motifs import scan_motifs
from motifprint.steps.train_gnnmf import train_gnnmf
from motifprint.steps.train_maresnet import train_maresnet

__all__ = ["Chain", "Inputs", "NamedMotif", "run"]

# The files that one step hands to another.
SCORES, CUTS, WINDOWS = "scores.bw", "cuts.bw", "windows.fa"
MOTIFS, MATCHES, SCAN, PAIRS = "motifs.meme", "matches.tsv", "scan.tsv", "pairs.tsv"
METRICS = ("footprints", "windows", "gnnmf", "maresnet", "scan", "comparison")


class NamedMotif(NamedTuple):
    row: MotifRow
    name: Name | None


def run(inputs: Inputs, output: Path, settings: Chain = Chain()) -> list[NamedMotif]:
    """Leave every step's files in the folder `output`, and return its motifs.

    With both models those are GNNMF's, and MAResNet's go in the subfolder `maresnet`.
    """
    models = ("gnnmf", "maresnet") if settings.run.model == "both" else (settings.run.model,)
    if inputs.init and "maresnet" not in models:
        raise InputError("--init is for MAResNet. Give --model maresnet or --model both.")
    if settings.comparing.reference and not inputs.samples:
        raise InputError("--reference is a condition of a sample sheet. Give --samples too.")
    sheet = read_study(inputs.samples, settings.comparing)[0] if inputs.samples else []
    with staging(*inputs.paths(), *(path for s in sheet for path in s.reads)) as stage, ExitStack() as stack:
        folder = stack.enter_context(stage.listed_folder(output))
        # What only late steps would stumble on is refused before the work starts.
        read_database(inputs.database, settings.matching.taxon)
        choose_device(settings.finder.device)

        study = inputs.samples
        if sheet and inputs.peaks and inputs.genome:
            ends = read_once(sheet, inputs.peaks, inputs.genome, inputs.blacklist, settings.calling)
            inputs = replace(inputs, samples=None, reads=stack.enter_context(ends))
        sequences = inputs.sequences or cut_windows(inputs, folder, settings)
        found = []
        for model in models:
            train(model, sequences, inputs, folder, settings)
            into = folder if model == models[0] else folder / model
            found.append(named_motifs(folder / f"{model}.safetensors", sequences, inputs, into, settings))
        scan_sample(inputs, folder)
        if study:
            compare(study, [sample.name for sample in sheet], inputs, folder, settings)
        write_report(sequences, inputs, folder, settings)
    return found[0]


def cut_windows(inputs: Inputs, folder: Path, settings: Chain) -> Path:
    assert inputs.genome
    scores, footprints = inputs.scores, inputs.footprints
    if inputs.reads and inputs.peaks:
        scores, footprints = folder / SCORES, folder / "footprints.bed"
        call_footprints(
            reads=inputs.reads,
            peaks=inputs.peaks,
            genome=inputs.genome,
            blacklist=inputs.blacklist,
            scores=scores,
            footprints=footprints,
            cuts=folder / CUTS,
            metrics=folder / "footprints.json",
            settings=settings.calling,
        )
    footprint_merge(
        scores=scores,
        footprints=footprints,
        peaks=None if scores or footprints else inputs.peaks,
        genome=inputs.genome,
        blacklist=inputs.blacklist,
        output=folder / WINDOWS,
        regions=folder / "windows.bed",
        metrics=folder / "windows.json",
        settings=settings.windows,
    )
    return folder / WINDOWS


def train(model: str, sequences: Path, inputs: Inputs, folder: Path, settings: Chain) -> None:
    output, metrics = folder / f"{model}.safetensors", folder / f"{model}.json"
    if model == "gnnmf":
        graph = folder / "graph.h5"
        build_graph(
            sequences=sequences,
            negatives=inputs.negatives,
            output=graph,
            dataset=settings.dataset,
            settings=settings.graph,
        )
        train_gnnmf(
            graph=graph,
            output=output,
            metrics=metrics,
            network=settings.gnnmf,
            training=settings.gnnmf_training,
        )
    else:
        train_maresnet(
            sequences=[sequences],
            negatives=inputs.negatives,
            init=inputs.init,
            output=output,
            metrics=metrics,
            data=settings.dataset,
            training=settings.maresnet_training,
        )


def named_motifs(
    model: Path, sequences: Path, inputs: Inputs, folder: Path, settings: Chain
) -> list[NamedMotif]:
    finder = settings.finder
    if model.stem == "maresnet" and finder.seeds == "mutual-information":  # which only GNNMF defines
        finder = replace(finder, seeds="attribution")
    rows = find_motifs(
        model=model,
        sequences=sequences,
        negatives=inputs.negatives,
        output=folder / MOTIFS,
        sites=folder / "sites.bed",
        summary=folder / "motifs.tsv",
        logos=folder / "logos",
        settings=finder,
    )
    names = match_motifs(
        motifs=folder / MOTIFS,
        database=inputs.database,
        output=folder / MATCHES,
        settings=settings.matching,
    )
    return [NamedMotif(row, names.get(row.motif)) for row in rows]


def scan_sample(inputs: Inputs, folder: Path) -> None:
    """Scan the peaks, or else all that the track covers, or else the sequences that gave the motifs."""
    scores = folder / SCORES if inputs.reads else inputs.scores
    track = scores if scores and is_bigwig(scores) else None
    on_genome = inputs.peaks or track
    scan_motifs(
        motifs=folder / MOTIFS,
        matches=folder / MATCHES,
        regions=inputs.peaks,
        sequences=None if on_genome else inputs.sequences or folder / WINDOWS,
        genome=inputs.genome if on_genome else None,
        blacklist=inputs.blacklist if on_genome else None,
        scores=track,
        cuts=folder / CUTS if inputs.reads else None,
        output=folder / "scan.bed",
        summary=folder / SCAN,
        pairs=folder / PAIRS,
        metrics=folder / "scan.json",
        settings=SCANNING,
    )


def compare(sheet: Path, names: Sequence[str], inputs: Inputs, folder: Path, settings: Chain) -> None:
    assert inputs.peaks
    assert inputs.genome
    compare_samples(
        samples=sheet,
        reads=inputs.reads,
        names=names,
        peaks=inputs.peaks,
        genome=inputs.genome,
        blacklist=inputs.blacklist,
        motifs=folder / MOTIFS,
        database=inputs.database,
        output=folder / "comparison.tsv",
        table=folder / "by_sample.tsv",
        metrics=folder / "comparison.json",
        settings=settings.comparing,
        matching=settings.matching,
    )


def write_report(sequences: Path, inputs: Inputs, folder: Path, settings: Chain) -> None:
    if settings.run.model != "gnnmf":
        explain_model(
            model=folder / "maresnet.safetensors",
            sequences=sequences,
            negatives=inputs.negatives,
            output=folder / "explanation",
            settings=replace(EXPLAINING, seed=settings.finder.seed, device=settings.finder.device),
        )
    make_report(
        motifs=folder / MOTIFS,
        matches=folder / MATCHES,
        database=inputs.database,
        sequences=sequences,
        summary=folder / SCAN,
        pairs=folder / PAIRS,
        metrics=[path for name in METRICS for path in folder.glob(f"{name}.json")],
        pictures=sorted(folder.glob("explanation/*.png")),
        output=folder / "report.html",
    )
