"""call-footprints: from ATAC-seq reads to a score track and footprints with q-values."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from motifprint.core.arrays import Floats
from motifprint.core.cut_model import CutModel
from motifprint.core.footprints import scan, significant
from motifprint.core.intervals import Intervals
from motifprint.core.parallel import Workers, start_workers
from motifprint.core.tn5_bias import RADIUS
from motifprint.core.tn5_shift import base_profiles
from motifprint.errors import InputError
from motifprint.formats.bigwig_writer import Encoded, create_track, encode
from motifprint.formats.ends import write_ends
from motifprint.formats.footprints import write_footprints
from motifprint.formats.genome import Genome, open_genome
from motifprint.formats.staging import staging
from motifprint.formats.tables import write_json
from motifprint.settings.base import thread_count
from motifprint.settings.call_footprints import FootprintSettings
from motifprint.steps.places import read_peaks
from motifprint.steps.sample_cuts import Batch, SampleCuts, sample_cuts

log = logging.getLogger(__name__)

ENOUGH_DEEP_SHARE = 0.2  # of the peaks' bases


class Findings(NamedTuple):
    candidates: Intervals  # those that may yet be significant
    log_p: Floats
    tests: int
    bases: int
    deep_bases: int
    cuts: int


def call_footprints(
    *,
    reads: Sequence[Path],
    peaks: Path,
    genome: Path,
    scores: Path,
    footprints: Path,
    cuts: Path | None = None,
    ends: Path | None = None,
    metrics: Path | None = None,
    blacklist: Path | None = None,
    settings: FootprintSettings = FootprintSettings(),
) -> dict[str, Any]:
    """Pool the files of `reads`, and scan the peaks. Returns the quality figures that `metrics` gets."""
    with staging(*reads, peaks, genome, blacklist) as stage:
        if not reads or len({path.resolve() for path in reads}) < len(reads):
            raise InputError("give --reads, and each file once: copies of reads would look like evidence.")
        scores, footprints = stage.file(scores), stage.file(footprints)
        cuts, ends, metrics = stage.file(cuts), stage.file(ends), stage.file(metrics)
        with open_genome(genome) as reference, start_workers(thread_count()) as workers:
            regions, peak_counts = read_peaks(peaks, blacklist, reference)
            with sample_cuts(reads, regions, reference, settings, workers) as sample:
                found = scan_sample(sample, reference, workers, settings.fdr, scores, cuts)
                if ends:
                    write_ends(ends, sample.ends(), regions.merged(), sample.reads, reference)
            if not found.cuts:
                raise InputError(
                    f"no read of {reads[0]} lies in a peak of {peaks}. Give files of one sample."
                )
            called = significant(found.candidates, found.log_p, found.tests, settings.fdr)
            write_footprints(footprints, called.intervals, called.log_p, called.log_q, reference)
        figures = quality(sample, found) | {
            "peaks": peak_counts,
            "footprints": len(called.intervals),
            "settings": asdict(settings),
        }
        if metrics:
            write_json(metrics, figures)
    log.log(logging.INFO if figures["deep_enough"] else logging.WARNING, figures["advice"])
    log.info("Found %d footprints at q <= %g.", len(called.intervals), settings.fdr)
    return figures


def scan_sample(
    sample: SampleCuts, genome: Genome, workers: Workers, fdr: float, scores: Path, cuts: Path | None
) -> Findings:
    parts = []
    with ExitStack() as stack:
        tracks = [stack.enter_context(create_track(path, genome)) for path in (scores, cuts) if path]
        results = workers.map(partial(scan_batch, genome, sample.model, fdr, len(tracks)), sample.batches)
        for encoded, findings in results:
            parts.append(findings)
            for track, part in zip(tracks, encoded, strict=True):
                track.append(part)
    candidates, log_p, *counts = zip(*parts, strict=True)
    return Findings(Intervals.join(candidates), np.concatenate(log_p), *map(sum, counts))


def scan_batch(
    genome: Genome, model: CutModel, fdr: float, tracks: int, batch: Batch
) -> tuple[list[Encoded], Findings]:
    """The batch's part of the track of scores and, if there are two tracks, of cuts; and what it holds."""
    cuts = batch.load(genome)
    found = scan(cuts, model)
    values = np.array([found.scores[cuts.inside], cuts.counts.sum(axis=0)[cuts.inside]])
    hopeful = np.exp(found.log_p) <= fdr
    return [encode(batch.regions, row) for row in values[:tracks]], Findings(
        candidates=found.candidates[hopeful],
        log_p=found.log_p[hopeful],
        tests=len(hopeful),
        bases=values.shape[1],
        deep_bases=found.deep_bases,
        cuts=int(values[1].sum(dtype=float)),
    )


def quality(sample: SampleCuts, found: Findings) -> dict[str, Any]:
    depth, deep_share = found.cuts / found.bases, found.deep_bases / found.bases
    advice = f"The peaks have {depth:.3g} cuts per base; {deep_share:.0%} of their length is deep enough."
    if deep_share < ENOUGH_DEEP_SHARE:
        advice += (
            " That is too shallow to find most single footprints: pool replicates, or sequence deeper. "
            "The track still ranks sites for motif discovery."
        )
    return {
        "command": "call-footprints",
        "reads": {"used": sample.reads.used, "dropped": dict(sample.reads.dropped)},
        "shifts": [str(shift) for shift in sample.shifts],
        "cuts_in_peaks": found.cuts,
        "share_in_peaks": found.cuts / sample.reads.used,
        "peak_bases": found.bases,
        "cuts_per_base": depth,
        "deep_share": deep_share,
        "deep_enough": deep_share >= ENOUGH_DEEP_SHARE,
        "advice": advice,
        "dispersion": sample.model.dispersion._asdict(),
        "fragment_sizes": sample.reads.sizes.tolist(),
        "bias_matrix": base_profiles(sample.training, RADIUS)[0].round(4).tolist(),
    }
