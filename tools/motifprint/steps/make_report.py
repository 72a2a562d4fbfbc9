"""make-report: one page for a biologist, from whichever outputs exist."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np

from motifprint.core.centrality import centrality
from motifprint.core.families import Family
from motifprint.core.matching import Match, name_motifs
from motifprint.core.motif import Motif
from motifprint.core.scan_tables import MotifSummary, Pair
from motifprint.core.scanning import scan
from motifprint.errors import InputError
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.matches import check_names, read_matches
from motifprint.formats.motifs import read_motifs
from motifprint.formats.pictures import read_png
from motifprint.formats.sequences import read_sample
from motifprint.formats.staging import staging
from motifprint.formats.tables import read_json, read_rows
from motifprint.report import quality
from motifprint.report.motif_table import MOST_ROWS, Entry, motif_section
from motifprint.report.page import ASSET_PREFIX, Section, inline_page, linked_page
from motifprint.report.pair_table import pair_section
from motifprint.report.quality import Metrics
from motifprint.report.study import study_sections
from motifprint.settings.make_report import DEFAULT_TITLE
from motifprint.settings.match_motifs import Taxon
from motifprint.settings.scan_motifs import ScanSettings

log = logging.getLogger(__name__)


def make_report(
    *,
    output: Path,
    motifs: Path | None = None,
    matches: Path | None = None,
    database: Path | None = None,
    sequences: Path | None = None,
    summary: Path | None = None,
    pairs: Path | None = None,
    metrics: Sequence[Path] = (),
    pictures: Sequence[Path] = (),
    title: str = DEFAULT_TITLE,
    assets: Path | None = None,
) -> None:
    """`metrics` are the JSON files of any steps, in any order."""
    if not motifs and (matches or sequences or summary or pairs):
        raise InputError("--matches, --sequences, --summary and --pairs describe motifs. Give --motifs too.")
    if not (motifs or metrics or pictures):
        raise InputError("there is nothing to report. Give --motifs, --metrics or --picture.")
    with staging(motifs, matches, database, sequences, summary, pairs, *metrics, *pictures) as stage:
        draft, folder = stage.file(output), stage.folder(assets, [f"{ASSET_PREFIX}{'[0-9a-f]' * 16}.*"])
        files = read_metrics(metrics)
        sections = comparison_sections(files)
        if motifs:
            entries = motif_entries(read_motifs(motifs), matches, summary, sequences)
            sections += motif_sections(entries, known_motifs(database) if matches else {}, pairs, files)
        sections += quality_sections(files, [read_png(path) for path in pictures])
        if assets and folder:
            page = linked_page(
                title, sections, folder, os.path.relpath(assets.resolve(), output.resolve().parent)
            )
        else:
            page = inline_page(title, sections)
        draft.write_text(page, encoding="utf-8", errors="replace")
    for warning in (warning for section in sections for warning in section.warnings):
        log.warning("%s", warning)


def read_metrics(paths: Sequence[Path]) -> dict[Path, Metrics]:
    files: dict[Path, Metrics] = {path: read_json(path) for path in paths}
    for path, metrics in files.items():
        with blaming(path):
            if not (metrics.get("command") and metrics["motifprint_version"]):
                raise KeyError
    return files


@contextmanager
def blaming(*paths: Path | None) -> Iterator[None]:
    """What is drawn from a file fails in many ways if the file is not what it seems."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, ZeroDivisionError) as error:
        named = " or ".join(str(path) for path in paths if path)
        raise InputError(
            f"{named} is not as this version of motifprint writes it. Run its step again."
        ) from error


def comparison_sections(files: Mapping[Path, Metrics]) -> list[Section]:
    sections = []
    for path, metrics in files.items():
        if metrics.get("command") == "compare-samples":
            with blaming(path):
                sections += study_sections(metrics)
    return sections


def motif_entries(
    motifs: list[Motif], matches: Path | None, summary: Path | None, sequences: Path | None
) -> list[Entry]:
    """In the order of the file. Of more than the page shows, the most protected come first."""
    entries = {motif.name: Entry(motif) for motif in motifs}
    if summary:
        rows = list(read_rows(summary, MotifSummary, "scan-motifs --summary"))
        check_names(summary, (row.motif for row in rows), motifs)
        for row in rows:
            family = Family.of(row.members.split(", ")) if row.members else None
            entries[row.motif] = replace(entries[row.motif], summary=row, family=family)
        if len(motifs) > MOST_ROWS:
            entries = {row.motif: entries[row.motif] for row in rows} | entries
    if matches:
        found: dict[str, list[Match]] = {name: [] for name in entries}
        for match in sorted(read_matches(matches, motifs), key=lambda match: match.p_value):
            found[match.query].append(match)
        for name, own in found.items():
            naming = name_motifs(own).get(name)
            entries[name] = replace(entries[name], matches=own, family=naming.family if naming else None)
    if sequences:
        sample = read_sample([sequences])
        bound = sample.sequences.take(np.flatnonzero(sample.labels))
        shown = [entry.motif for entry in entries.values()][:MOST_ROWS]
        for motif, sites in zip(
            shown, scan(bound.bases, shown, ScanSettings(short_motifs=True)), strict=True
        ):
            entries[motif.name] = replace(
                entries[motif.name], centrality=centrality(bound, sites, motif.width)
            )
    return list(entries.values())


def known_motifs(database: Path | None) -> dict[str, Motif]:
    """JASPAR's accessions are unique over its taxa, so it need not be told which one was searched."""
    known = (
        read_motifs(database) if database else [m for taxon in get_args(Taxon) for m in read_jaspar(taxon)]
    )
    return {motif.name: motif for motif in known}


def motif_sections(
    entries: list[Entry], known: Mapping[str, Motif], pairs: Path | None, files: Mapping[Path, Metrics]
) -> list[Section]:
    path = next((path for path in files if files[path].get("command") == "scan-motifs"), None)
    scanned = files[path] if path else {}
    with blaming(path):
        profiles = {
            name: np.array(values, float).reshape(-1) for name, values in scanned.get("profiles", {}).items()
        }
        gaps = {(pair["first"], pair["second"]): pair["counts"] for pair in scanned.get("spacings", ())}
    entries = [replace(entry, profile=profiles.get(entry.motif.name)) for entry in entries]
    sections = [motif_section(entries, known, scanned.get("profile_of", "cuts"))]
    if pairs and len(entries) > 1:
        rows = list(read_rows(pairs, Pair, "scan-motifs --pairs"))
        check_names(pairs, (name for row in rows for name in row[:2]), [entry.motif for entry in entries])
        with blaming(pairs, path):
            sections.append(pair_section(rows, {e.motif.name: e.title for e in entries if e.family}, gaps))
    return sections


def quality_sections(files: Mapping[Path, Metrics], pictures: Sequence[tuple[bytes, str]]) -> list[Section]:
    models, reads, regions = [], [], []
    has_reads = any(metrics.get("command") == "call-footprints" for metrics in files.values())
    for path, metrics in files.items():
        with blaming(path):
            if "auc" in metrics:
                models.append(quality.model_section(metrics))
            elif metrics.get("command") == "call-footprints":
                reads.append(quality.read_section(metrics))
            elif metrics.get("command") == "scan-motifs":
                regions.append(quality.scan_section(metrics, warn_of_depth=not has_reads))
            elif metrics.get("command") == "footprint-merge":
                regions.insert(0, quality.window_section(metrics))
    with blaming(*files):
        return [
            *models,
            quality.picture_section(pictures),
            *reads,
            *regions,
            quality.settings_section(files.values()),
        ]
