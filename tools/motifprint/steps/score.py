"""score: the probability of binding for sequences or regions, and the effect of variants on it."""

import logging
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from motifprint.core.arrays import Floats, Mask
from motifprint.core.dna import Sequences
from motifprint.core.intervals import Intervals
from motifprint.core.variants import Variant, allele_windows
from motifprint.errors import InputError
from motifprint.formats.bed import drop_blacklisted, read_bed
from motifprint.formats.bigwig_writer import TrackWriter, create_track
from motifprint.formats.genome import Genome, open_genome
from motifprint.formats.sequences import Record, read_labelled
from motifprint.formats.staging import staging
from motifprint.formats.tables import write_json, write_table
from motifprint.formats.text import excerpt
from motifprint.formats.vcf import is_in_genome, read_variants
from motifprint.models.inference import Scorer, choose_device, probabilities
from motifprint.settings.score import ScoreSettings
from motifprint.steps.model_files import load_model, performance

log = logging.getLogger(__name__)
T = TypeVar("T")

CHUNK_BASES = 500_000  # read, scored and written at a time
VARIANT_COLUMNS = (
    "id",
    "chrom",
    "pos",
    "ref",
    "alt",
    "ref_score",
    "alt_score",
    "delta_logit",
    "ref_in_genome",
)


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
                details = {"model": stored.kind, "negatives": "given", "settings": asdict(settings)}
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


def precise(score: float) -> str:
    """With enough digits to rank the strongest sites, whose scores all start 0.9999."""
    return f"{score:.10g}"


def is_among(values: np.ndarray, ordered: np.ndarray) -> Mask:
    found: Mask = np.searchsorted(ordered, values, "right") > np.searchsorted(ordered, values)
    return found


def score_regions(regions: Intervals, genome: Genome, scorer: Scorer, track: TrackWriter | None) -> Floats:
    """A region narrower than the model's window is widened to it. They are scored along the genome."""
    lengths, margin = (
        genome.lengths[regions.contig],
        np.maximum(scorer.window - (regions.end - regions.start), 0),
    )
    width = np.minimum(regions.end - regions.start + margin, lengths)
    start = np.clip(regions.start - margin // 2, 0, lengths - width)
    wide = Intervals(regions.contig, start, start + width, regions.score, regions.summit)
    scores, envelope = np.empty(len(regions)), Envelope(track) if track else None
    for rows in chunks(np.lexsort((regions.start, regions.contig)), lambda row: int(width[row])):
        windows, logits = scorer.slide(Sequences.from_text(genome.texts(wide[np.array(rows)])))
        found = probabilities(logits)
        scores[rows] = windows.best(found)
        if envelope:
            for index, row in enumerate(rows):
                values = windows.by_base(index, found)[
                    regions.start[row] - start[row] : regions.end[row] - start[row]
                ]
                envelope.add(regions.contig[row], regions.start[row], values)
    if envelope:
        envelope.flush()
    log.info("Scored %d regions.", len(regions))
    return scores


class Envelope:
    """Writes regions that come by start as a track, with the higher value where they overlap."""

    def __init__(self, track: TrackWriter) -> None:
        self.track, self.contig, self.start = track, 0, 0
        self.pending: Floats = np.empty(0)

    def add(self, contig: int, start: int, values: Floats) -> None:
        self.flush(start - self.start if contig == self.contig else None)
        shorter, longer = sorted((self.pending, values), key=len)
        longer[: len(shorter)] = np.maximum(longer[: len(shorter)], shorter)
        self.contig, self.start, self.pending = contig, start, longer

    def flush(self, bases: int | None = None) -> None:
        done = self.pending[:bases]
        self.track.add(self.contig, self.start, done)
        self.pending = self.pending[len(done) :]


def effects(variants: Iterable[Variant], genome: Genome, scorer: Scorer) -> Iterator[Iterable[object]]:
    width, offsets, count = scorer.window, scorer.settings.offsets, 0
    for chunk in chunks(variants, lambda _: 2 * offsets * width):
        texts, count = [], count + len(chunk)
        for _, contig, start, ref, alt in chunk:
            left = genome.fetch(contig, max(0, start - width), start)
            right = genome.fetch(contig, start + len(ref), start + len(ref) + width)
            texts += allele_windows(left, ref, alt, right, width, offsets)
        logits = scorer.best(Sequences.from_text(texts)).reshape(len(chunk), 2, offsets).mean(2)
        for variant, scores, change in zip(chunk, probabilities(logits), np.diff(logits)[:, 0], strict=True):
            place = genome.names[variant.contig], variant.start + 1, variant.ref, variant.alt
            name = variant.id or ":".join(map(str, place))
            yield name, *place, *map(precise, scores), float(change), int(is_in_genome(variant, genome))
    log.info("Scored %d alleles.", count)


def chunks(items: Iterable[T], bases: Callable[[T], int]) -> Iterator[list[T]]:
    chunk, total = [], 0
    with tqdm(desc="Scoring", unit="bp", unit_scale=True, leave=False, disable=None) as bar:
        for item in items:
            chunk.append(item)
            if (total := total + bases(item)) >= CHUNK_BASES:
                yield chunk
                bar.update(total)
                chunk, total = [], 0
        if chunk:
            yield chunk
