"""compare-samples: which motifs differ between conditions, tested across replicates."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np

from motifprint.core.arrays import groups
from motifprint.core.intervals import Intervals
from motifprint.core.matching import find_matches, name_motifs
from motifprint.core.parallel import Workers, start_workers
from motifprint.core.study.changes import find_changes
from motifprint.core.study.design import Design
from motifprint.core.study.doubts import doubts
from motifprint.core.study.motifs import StudyMotif, join_motifs
from motifprint.core.study.ranking import ranked_changes
from motifprint.core.study.results import MotifChange, SampleFacts
from motifprint.core.study.sites import StudySites, family_sites
from motifprint.errors import InputError
from motifprint.formats.comparison import describe_motifs, write_by_sample, write_comparison
from motifprint.formats.genome import Genome, open_genome
from motifprint.formats.jaspar import read_database
from motifprint.formats.motifs import read_motifs
from motifprint.formats.regions import fetch_regions
from motifprint.formats.sample_sheet import StudySample, read_sheet
from motifprint.formats.staging import check_inputs, staging
from motifprint.formats.tables import write_json
from motifprint.formats.text import excerpt
from motifprint.report.wording import listing
from motifprint.settings.base import thread_count
from motifprint.settings.call_footprints import ReadSettings
from motifprint.settings.compare_samples import CHANGE_LEVEL, SHOWN_PROFILES, CompareSettings
from motifprint.settings.match_motifs import MatchSettings
from motifprint.steps.places import read_peaks
from motifprint.steps.study_cuts import StudyCuts, study_cuts

log = logging.getLogger(__name__)

SCANNED_AT_ONCE = 2_000_000  # bp


def compare_samples(
    *,
    samples: Path,
    peaks: Path,
    genome: Path,
    output: Path,
    blacklist: Path | None = None,
    motifs: Path | None = None,
    database: Path | None = None,
    reads: Sequence[Path] = (),
    names: Sequence[str] = (),
    table: Path | None = None,
    metrics: Path | None = None,
    settings: CompareSettings = CompareSettings(),
    reading: ReadSettings = ReadSettings(),
    matching: MatchSettings = MatchSettings(),
) -> list[MotifChange]:
    """Returns the rows of `output`, the surest first. `reads` and `names` replace the sheet's paths."""
    sheet, design = read_study(samples, settings, reads, names)
    files = [path for sample in sheet for path in sample.reads]
    with staging(samples, peaks, genome, blacklist, motifs, database, *files) as stage:
        output, table, metrics = stage.file(output), stage.file(table), stage.file(metrics)
        joined = study_motifs(motifs, database, matching)
        with open_genome(genome) as reference, start_workers(thread_count()) as workers:
            regions, _ = read_peaks(peaks, blacklist, reference)
            sites = study_sites(regions, reference, joined, settings.max_p_value, workers)
            with study_cuts(sheet, regions, reference, reading, workers) as cuts:
                measures = cuts.measure(sites, len(joined))
                order, rows = ranked_changes(joined, sites, find_changes(measures, design), design)
                conditions = [design.reference, *design.others]
                members = [[n for n, s in enumerate(sheet) if s.condition == name] for name in conditions]
                profiles = cuts.profiles(sites, order[:SHOWN_PROFILES], members) if metrics else np.empty(0)
        ranked, values = [joined[number] for number in order], measures.values[:, order]
        facts = describe_samples(sheet, cuts)
        warnings = doubts(facts, values[0], design.has_replicates, cuts.scales.weights.matched)
        write_comparison(output, rows)
        if table:
            write_by_sample(table, ranked, [sample.name for sample in sheet], values)
        if metrics:
            content = {
                "command": "compare-samples",
                "conditions": conditions,
                "samples": list(map(SampleFacts._asdict, facts)),
                "motifs": describe_motifs(ranked, values, profiles),
                "changes": [row._asdict() for row in rows],
                "warnings": warnings,
                "settings": asdict(replace(settings, reference=design.reference)) | asdict(reading),
            }
            write_json(metrics, content)
    for warning in warnings:
        log.warning("%s", warning)
    if design.has_replicates:
        changed = {row.motif: row.title for row in rows if row.changed}
        which = f": {listing(changed.values())}" if changed else ""
        log.info("%d of %d motifs changed at q < %g%s.", len(changed), len(joined), CHANGE_LEVEL, which)
    return rows


def read_study(
    path: Path, settings: CompareSettings, reads: Sequence[Path] = (), names: Sequence[str] = ()
) -> tuple[list[StudySample], Design]:
    check_inputs(path)
    sheet = read_sheet(path, reads, names)
    conditions = [sample.condition for sample in sheet]
    blocks = list(zip(*(sample.blocks for sample in sheet), strict=True))
    design = Design(conditions, settings.reference or conditions[0], blocks)
    if design.reference not in conditions:
        known = ", ".join(map(excerpt, design.others[:10]))
        raise InputError(
            f"--reference is {excerpt(design.reference)}, but the conditions of {path} are {known}."
        )
    if design.confounded:
        raise InputError(
            f"in {path}, {excerpt(design.confounded[0])} shares no batch or donor with "
            f"{excerpt(design.reference)}, so their effects cannot be told apart. "
            "If the samples are not paired, remove that column."
        )
    return sheet, design


def study_motifs(motifs: Path | None, database: Path | None, settings: MatchSettings) -> list[StudyMotif]:
    discovered, known = read_motifs(motifs) if motifs else [], read_database(database, settings.taxon)
    joined = join_motifs(discovered, known, name_motifs(find_matches(discovered, known, settings)))
    # Two runs of discovery can give one name to different motifs.
    taken = {entry.motif.name for entry in joined if entry.discovered}
    for number, entry in enumerate(joined):
        if not entry.discovered and entry.motif.name in taken:
            joined[number] = entry._replace(motif=replace(entry.motif, name=f"{entry.motif.name}_database"))
    log.info(
        "%d discovered and %d known motifs make %d distinct ones.", len(discovered), len(known), len(joined)
    )
    return joined


def study_sites(
    regions: Intervals, genome: Genome, motifs: Sequence[StudyMotif], max_p_value: float, workers: Workers
) -> StudySites:
    merged = regions.merged()
    batches = groups(np.cumsum(merged.end - merged.start) // SCANNED_AT_ONCE)
    parts = (fetch_regions(merged[rows], genome) for rows in batches)
    sites = StudySites.gather(
        workers.map(partial(family_sites, motifs=motifs, max_p_value=max_p_value), parts)
    )
    log.info("Found %s sites in %s regions.", f"{len(sites.place):,}", f"{len(merged):,}")
    return sites


def describe_samples(sheet: Sequence[StudySample], cuts: StudyCuts) -> list[SampleFacts]:
    facts = []
    for sample, stored, in_peaks in zip(sheet, cuts.samples, cuts.in_peaks.tolist(), strict=True):
        sizes = stored.reads.sizes
        median = int(np.searchsorted(np.cumsum(sizes), sizes.sum() / 2))
        batch = ", ".join(sample.blocks)
        facts.append(SampleFacts(sample.name, sample.condition, batch, stored.reads.used, in_peaks, median))
    return facts
