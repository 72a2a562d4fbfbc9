"""scan-motifs: every site of the motifs, how protected they are, and which motifs come in pairs."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from motifprint.core.families import Family, families_within
from motifprint.core.matching import name_motifs
from motifprint.core.motif import Motif
from motifprint.core.protection import Call
from motifprint.core.regions import Regions
from motifprint.core.scan_tables import MotifSummary, Pair
from motifprint.core.scanning import Sites, scan
from motifprint.errors import InputError
from motifprint.formats.bed import drop_blacklisted, read_bed
from motifprint.formats.bigwig import open_track
from motifprint.formats.genome import Genome, open_genome
from motifprint.formats.matches import read_matches
from motifprint.formats.motifs import read_motifs
from motifprint.formats.regions import fetch_regions, read_regions, sequence_intervals
from motifprint.formats.sites import write_sites, write_summary
from motifprint.formats.staging import staging
from motifprint.formats.tables import write_json, write_table
from motifprint.settings.scan_motifs import MOST_SITES, SHOWN_PAIRS, ScanSettings
from motifprint.steps.site_protection import Measured, Tracks, measure_sites

log = logging.getLogger(__name__)


def scan_motifs(
    *,
    motifs: Path,
    output: Path,
    regions: Path | None = None,
    genome: Path | None = None,
    sequences: Path | None = None,
    blacklist: Path | None = None,
    scores: Path | None = None,
    cuts: Path | None = None,
    matches: Path | None = None,
    summary: Path | None = None,
    pairs: Path | None = None,
    metrics: Path | None = None,
    settings: ScanSettings = ScanSettings(),
) -> None:
    """Scan `regions` of the genome, or `sequences`, or else all that the track `scores` covers."""
    if (regions and sequences) or not (regions or sequences or scores):
        raise InputError("give either --regions with --genome, or --sequences.")
    if not genome and (regions or scores or blacklist):
        raise InputError("--regions, --scores and --blacklist need --genome. Give it too.")
    if cuts and not scores:
        raise InputError("--cuts needs --scores. Give the footprint track of the same sample.")
    inputs = (motifs, regions, genome, sequences, blacklist, scores, cuts, matches)
    with staging(*inputs) as stage, ExitStack() as files:
        output = stage.file(output)
        summary, pairs, metrics = stage.file(summary), stage.file(pairs), stage.file(metrics)
        queries = read_motifs(motifs)
        families = motif_families(queries, matches) if summary else []
        tracks, blacklisted = None, None
        if sequences and not (scores or blacklist):
            scanned = read_regions(sequences)
        else:
            assert genome
            reference = files.enter_context(open_genome(genome))
            if scores:
                cut_track = files.enter_context(open_track(cuts, reference)) if cuts else None
                tracks = Tracks(reference, files.enter_context(open_track(scores, reference)), cut_track)
            scanned, blacklisted = regions_of_genome(reference, regions, sequences, tracks, blacklist)

        sites = find_sites(scanned, queries, settings)
        measured = measure_sites(tracks, scanned, queries, sites, settings) if tracks and queries else None
        footprints = (measured.scores, measured.calls) if measured else None
        count = write_sites(output, scanned, queries, sites, footprints)
        log.info("Found %d sites of %d motifs in %d regions.", count, len(queries), len(scanned.sequences))
        facts = {
            "command": "scan-motifs",
            "regions": len(scanned.sequences),
            "bases": int(scanned.sequences.lengths.sum()),
            "sites": count,
            "blacklisted_regions": blacklisted,
            "settings": asdict(settings),
        }
        if measured:
            facts |= describe_protection(queries, measured, has_cuts=bool(cuts))
        if summary:
            write_summary(summary, summarise(scanned, queries, families, sites, measured), bool(scores))
        if pairs:
            facts["spacings"] = write_pairs(pairs, scanned, queries, sites, settings)
        if metrics:
            write_json(metrics, facts)


def regions_of_genome(
    genome: Genome,
    regions: Path | None,
    sequences: Path | None,
    tracks: Tracks | None,
    blacklist: Path | None,
) -> tuple[Regions, int | None]:
    """What to scan, and how many intervals the blacklist removed."""
    if regions:
        intervals = read_bed(regions, genome).with_summits_widened(genome.lengths)
    elif sequences:
        intervals = sequence_intervals(sequences, genome)
    else:
        assert tracks
        if not (intervals := tracks.scores.covered(by_zeros=False)):
            raise InputError(f"{tracks.scores.path} has no signal. Check the step that made it.")
    kept = drop_blacklisted(intervals, blacklist, genome, "regions")
    if not kept:
        raise InputError(f"{blacklist} removes every region. Check that it is the blacklist.")
    return fetch_regions(kept, genome), len(intervals) - len(kept) if blacklist else None


def find_sites(regions: Regions, motifs: Sequence[Motif], settings: ScanSettings) -> list[Sites]:
    by_chance = 2 * settings.max_p_value * len(motifs) * len(regions.sequences.bases)
    if by_chance > MOST_SITES:
        raise InputError(
            f"chance alone would give {by_chance:,.0f} sites, and the limit is {MOST_SITES:,}. "
            "Lower --max-p-value, or scan fewer motifs or regions at a time."
        )
    sites = scan(regions.sequences.bases, motifs, settings)
    if missing := [motif.name for motif, found in zip(motifs, sites, strict=True) if not found]:
        advice = "" if settings.short_motifs else " Those of about 6 bp or less need --short-motifs."
        log.warning("%d motifs, such as %r, have no site.%s", len(missing), missing[0], advice)
    return sites


def motif_families(motifs: Sequence[Motif], matches: Path | None) -> Sequence[Family | None]:
    """By their matches, if those are given. Otherwise the motifs are taken to be known ones."""
    if matches is None:
        return families_within(motifs)
    names = name_motifs(read_matches(matches, motifs))
    return [names[motif.name].family if motif.name in names else None for motif in motifs]


def summarise(
    regions: Regions,
    motifs: Sequence[Motif],
    families: Sequence[Family | None],
    sites: Sequence[Sites],
    measured: Measured | None,
) -> list[MotifSummary]:
    """The most protected motif first, or without a track in their own order."""
    rows = []
    for i, (motif, family, found) in enumerate(zip(motifs, families, sites, strict=True)):
        row = MotifSummary(
            motif=motif.name,
            family=family.name if family else "",
            members=", ".join(family.members) if family else "",
            sites=int(found.distinct(motif.width).sum()),
            regions=len(np.unique(regions.sequences.locate(found.position)[0])),
        )
        if measured:
            row = row._replace(**measured.motifs[i]._asdict(), protected_sites=measured.protected_sites[i])
        rows.append(row)
    return sorted(rows, key=lambda row: (row.call != Call.PROTECTED, -row.protection)) if measured else rows


def describe_protection(motifs: Sequence[Motif], measured: Measured, has_cuts: bool) -> dict[str, Any]:
    protected = sum(verdict.call == Call.PROTECTED for verdict in measured.motifs)
    log.info("The sites of %d of %d motifs are protected.", protected, len(motifs))
    if not has_cuts:
        log.info("Without --cuts, only places with no signal at all are known to be too shallow.")
    profiles = zip(motifs, measured.profiles, strict=True)
    return {
        "deep_share": measured.deep_share if has_cuts else None,
        "profile_of": "cuts" if has_cuts else "scores",
        "profiles": {motif.name: [float(f"{value:.4g}") for value in profile] for motif, profile in profiles},
    }


def write_pairs(
    path: Path, regions: Regions, motifs: Sequence[Motif], sites: Sequence[Sites], settings: ScanSettings
) -> list[dict[str, Any]]:
    """Returns the best pairs' counts by gap, for the report."""
    from motifprint.core.pairs import (
        find_pairs,
    )  # needs numba and scipy, which take as long to load as a scan

    found = find_pairs(regions.sequences, motifs, sites, settings)
    write_table(path, Pair._fields, (pair for pair, _ in found))
    log.info("Found %d pairs of motifs.", len(found))
    return [
        {"first": pair.first, "second": pair.second, "counts": counts.tolist()}
        for pair, counts in found[:SHOWN_PAIRS]
    ]
