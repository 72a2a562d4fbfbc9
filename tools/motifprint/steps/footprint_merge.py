"""footprint-merge: cut windows of DNA around the best footprints, or around the summits of peaks."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from motifprint.core.arrays import Floats, groups
from motifprint.core.background import composition, match_composition
from motifprint.core.intervals import Intervals
from motifprint.core.windows import (
    FOOTPRINT_RADIUS,
    best_first,
    centred_windows,
    free_windows,
    maxima_within,
    tile,
    without_overlaps,
)
from motifprint.errors import InputError
from motifprint.formats.bed import drop_blacklisted, read_bed, write_bed
from motifprint.formats.bigwig import is_bigwig, open_track
from motifprint.formats.footprints import read_footprints
from motifprint.formats.genome import Genome, open_genome
from motifprint.formats.sequences import write_fasta
from motifprint.formats.staging import staging
from motifprint.formats.tables import write_json
from motifprint.settings.footprint_merge import LIKELY_SCORE, MOST_LIKELY, MOST_UNTESTED, WindowSettings
from motifprint.steps.places import usable

log = logging.getLogger(__name__)

CHUNK, MARGIN = 2_000_000, 2_000  # bp of a track read at a time, and beyond that to see flat tops whole


class Ranking(NamedTuple):
    places: Intervals  # in the order in which they get a window
    most: int
    covered: Intervals | None = None  # by the track
    significant: int | None = None


def footprint_merge(
    *,
    genome: Path,
    output: Path,
    scores: Path | None = None,
    footprints: Path | None = None,
    peaks: Path | None = None,
    blacklist: Path | None = None,
    regions: Path | None = None,
    controls: Path | None = None,
    metrics: Path | None = None,
    settings: WindowSettings = WindowSettings(),
) -> dict[str, Any]:
    """Write the windows, best first, as FASTA with `contig:start-end` ids. Returns what `metrics` gets."""
    with staging(genome, scores, footprints, peaks, blacklist) as stage:
        check_sources(scores, footprints, peaks, controls)
        output, regions, controls, metrics = (
            stage.file(output),
            *map(stage.file, (regions, controls, metrics)),
        )
        with open_genome(genome) as reference:
            if peaks and not controls:
                ranking = Ranking(best_first(tile(read_bed(peaks, reference), settings.width)), MOST_UNTESTED)
            else:
                ranking = rank_footprints(scores, footprints, reference, settings)
            offered = usable(centred_windows(ranking.places, settings.width), reference)
            allowed = drop_blacklisted(offered, blacklist, reference, "windows")
            most = settings.top or ranking.most
            windows = best_first(allowed[:most] if settings.overlap else without_overlaps(allowed, most))
            if not windows:
                raise InputError(
                    f"no window is left of {scores or footprints or peaks}. Are the files of one sample?"
                )
            write_fasta(output, reference.ids(windows), reference.texts(windows))
            if regions:
                write_bed(regions, windows, reference)
            figures = {
                "command": "footprint-merge",
                "windows": len(windows),
                "significant_footprints": ranking.significant,
                "blacklisted": len(offered) - len(allowed),
                "settings": asdict(settings),
            }
            if controls:
                matched = matched_controls(windows, ranking, peaks, blacklist, reference, settings)
                write_fasta(controls, reference.ids(matched), reference.texts(matched))
                figures["controls"] = len(matched)
        if metrics:
            write_json(metrics, figures)
    log.info("Cut %d windows of %d bp.", len(windows), settings.width)
    return figures


def check_sources(
    scores: Path | None, footprints: Path | None, peaks: Path | None, controls: Path | None
) -> None:
    has_footprints, has_peaks = bool(scores or footprints), bool(peaks or (scores and is_bigwig(scores)))
    if controls and not (has_footprints and has_peaks):
        cause = f"{scores} is not a bigWig track. " if scores else ""
        raise InputError(
            f"{cause}--controls needs a track as --scores, or else footprints and their --peaks."
        )
    if not controls and has_footprints == bool(peaks):
        raise InputError("give either footprints (--scores, --footprints or both) or --peaks.")


def rank_footprints(
    scores: Path | None, footprints: Path | None, genome: Genome, settings: WindowSettings
) -> Ranking:
    """The footprints of one caller, best first, that the second caller has too, if there are two."""
    first, *others = (path for path in (scores, footprints) if path)
    second, tested = read_footprints(others[0], genome) if others else (None, False)
    if is_bigwig(first):
        found, covered = track_footprints(first, genome)
        if second is not None and tested:
            return Ranking(*filled_up(second, found, settings.fewest), covered, len(second))
    else:
        (found, ours), covered = read_footprints(first, genome, scored=bool(scores)), None
        tested = tested if others else ours
    significant = len(found if second is None else second) if tested else None
    if significant == 0:
        raise InputError(f"{footprints or first} lists no footprint. Give its track as --scores with it.")
    found = best_first(found)[: (settings.top or None) if settings.overlap else None]
    if second is not None:
        found = found[found.overlaps(second)]
    return Ranking(found, max(MOST_UNTESTED, significant or 0), covered, significant)


def filled_up(significant: Intervals, maxima: Intervals, fewest: int) -> tuple[Intervals, int]:
    """Significant footprints and then the track's other maxima, and how many of them are worth a window.

    The footprints of a weak factor mostly miss significance one by one, yet together they give its motif.
    """
    others = best_first(maxima[~maxima.overlaps(significant)])
    likely = min(int(np.sum(others.score >= LIKELY_SCORE)), MOST_LIKELY)
    return Intervals.join([best_first(significant), others]), max(fewest, len(significant) + likely)


def track_footprints(path: Path, genome: Genome) -> tuple[Intervals, Intervals]:
    """A track's maxima, and the stretches that it covers."""
    with open_track(path, genome) as track:
        covered = track.covered(by_zeros=True)
        pieces, hosts = covered.pieces(CHUNK)
        limits = covered[hosts].widened(
            FOOTPRINT_RADIUS
        )  # gaps, which part the pieces that are read together
        start, end = np.clip([pieces.start - MARGIN, pieces.end + MARGIN], limits.start, limits.end)
        wide, found = Intervals.plain(pieces.contig, start, end), [pieces[:0]]
        for rows in groups(np.cumsum(end - start) // CHUNK):
            found.append(maxima_within(pieces[rows], wide[rows], track.values(wide[rows])))
    return Intervals.join(found).widened(FOOTPRINT_RADIUS), covered


def matched_controls(
    windows: Intervals,
    ranking: Ranking,
    peaks: Path | None,
    blacklist: Path | None,
    genome: Genome,
    settings: WindowSettings,
) -> Intervals:
    """For each window, while they last, one of like GC content with no footprint as good as the weakest."""

    def gc(places: Intervals) -> Floats:
        return composition("".join(genome.texts(places)), settings.width)[:, 0]

    room = read_bed(peaks, genome) if peaks else ranking.covered
    assert room is not None
    footprints = ranking.places[ranking.places.score >= windows.score.min()]
    free = drop_blacklisted(
        free_windows(room, windows, footprints, settings.width), blacklist, genome, "controls"
    )
    if not free:
        raise InputError("the windows leave no room for --controls in the peaks. Keep fewer with --top.")
    rng = np.random.default_rng(settings.seed)
    # Matching needs a choice: if every free window were taken, their GC content would be whatever it is.
    targets = windows[np.sort(rng.permutation(len(windows))[: (len(free) + 1) // 2])]
    if len(targets) < len(windows):
        log.warning("The peaks have room for only %d controls. Keep fewer windows with --top.", len(targets))
    return free[match_composition(gc(targets), gc(free), rng)]
