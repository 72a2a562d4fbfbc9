"""score: the probability of binding for sequences or regions, and the effect of variants on it."""

import logging
from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Floats, Mask
from motifprint.core.dna import Sequences
from motifprint.errors import InputError
from motifprint.formats.bed import drop_blacklisted, read_bed
from motifprint.formats.bigwig_writer import create_track
from motifprint.formats.genome import open_genome
from motifprint.formats.sequences import Record, read_labelled
from motifprint.formats.staging import staging
from motifprint.formats.tables import write_json, write_table
from motifprint.formats.text import excerpt
from motifprint.formats.vcf import read_variants
from motifprint.models.inference import Scorer, choose_device, probabilities
from motifprint.settings.score import ScoreSettings
from motifprint.steps.model_files import load_model, performance
from motifprint.steps.score_chunks import chunks, precise
from motifprint.steps.score_genome import VARIANT_COLUMNS, effects, score_regions

log = logging.getLogger(__name__)


def score(
    *,
    model: Path,
    output: Path,
    sequences: Path | None = None,
    negatives: Path | None = None,
    regions: Path | None = None,
    variants: Path | None = None,
    genome: Path | None = None,
    blacklist: Path | None = None,
    metrics: Path | None = None,
    track: Path | None = None,
    settings: ScoreSettings = ScoreSettings(),
) -> None:
    """Write a table with one row for each sequence, region or allele, in the input's order."""
    if sum(map(bool, (sequences, regions, variants))) != 1:
        raise InputError("give one of --sequences, --regions and --variants.")
    if bool(genome) == bool(sequences):
        raise InputError("--regions and --variants need --genome, and --sequences takes none.")
    if (negatives or metrics) and not sequences:
        raise InputError("--negatives and --metrics go with --sequences.")
    if (track or blacklist) and not regions:
        raise InputError("--track and --blacklist go with --regions.")
    with (
        staging(model, sequences, negatives, regions, variants, genome, blacklist) as stage,
        ExitStack() as opened,
    ):
        output, metrics, track = stage.file(output), stage.file(metrics), stage.file(track)
        device = choose_device(settings.device)
        network, stored = load_model(model)
        scorer = Scorer(network.to(device).frozen(), device, stored.window, settings)
        if sequences:
            labels, scores = score_sequences(sequences, negatives, scorer, stored.seen, output, bool(metrics))
            if metrics:
                details = {
                    "command": "score",
                    "model": stored.kind,
                    "negatives": "given",
                    "settings": asdict(settings),
                }
                write_json(metrics, performance(labels, scores) | details)
        elif genome:
            reference = opened.enter_context(open_genome(genome))
            if regions:
                places = drop_blacklisted(read_bed(regions, reference), blacklist, reference, "regions")
                writer = opened.enter_context(create_track(track, reference)) if track else None
                scores = score_regions(places, reference, scorer, writer)
                write_table(
                    output, ("id", "score"), zip(reference.ids(places), map(precise, scores), strict=True)
                )
            elif variants:
                write_table(
                    output, VARIANT_COLUMNS, effects(read_variants(variants, reference), reference, scorer)
                )


def score_sequences(
    path: Path, negatives: Path | None, scorer: Scorer, seen: np.ndarray, output: Path, measuring: bool
) -> tuple[Mask, Floats]:
    """Write the table. If `measuring`, return the labels and the scores of the sequences new to the model."""
    records = read_labelled([path], negatives)
    first = next(records)
    labelled = first.label is not None
    if measuring and not labelled:
        raise InputError(
            f"--metrics needs labels, and {path} has none. Give --negatives, or a labelled table."
        )
    labels, scores, count = array("b"), array("d"), 0

    def rows() -> Iterator[Iterable[object]]:
        nonlocal count
        for chunk in chunks(chain([first], records), lambda record: len(record.text)):
            if odd := next((record for record in chunk if (record.label is not None) != labelled), None):
                raise InputError(
                    f"{path}: some records have a label and some none, from {excerpt(odd.id)} on."
                )
            bases = Sequences.from_text(record.text for record in chunk)
            found = probabilities(scorer.best(bases))
            count += len(chunk)
            if measuring:
                new = ~is_among(bases.fingerprints(), seen)
                labels.extend(np.array([record.label for record in chunk])[new].tolist())
                scores.extend(found[new])
            yield from map(row, chunk, found.tolist())

    write_table(output, ("id", "score", "label")[: 2 + labelled], rows())
    log.info("Scored %d sequences.", count)
    if measuring and len(labels) < count:
        log.warning("The metrics leave out %d sequences that the model was trained on.", count - len(labels))
    if measuring and len(set(labels)) < 2:
        raise InputError(
            f"--metrics needs bound and unbound sequences that are new to the model; {path} lacks them."
        )
    return np.array(labels, bool), np.array(scores)


def row(record: Record, score: float) -> tuple[object, ...]:
    return (
        (record.id, precise(score))
        if record.label is None
        else (record.id, precise(score), int(record.label))
    )


def is_among(values: np.ndarray, ordered: np.ndarray) -> Mask:
    found: Mask = np.searchsorted(ordered, values, "right") > np.searchsorted(ordered, values)
    return found
