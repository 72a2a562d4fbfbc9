"""The peaks and the windows that are fit to work on, for every step that takes some."""

import logging
from pathlib import Path

from motifprint.core.intervals import Intervals
from motifprint.errors import InputError
from motifprint.formats.bed import drop_blacklisted, read_bed
from motifprint.formats.genome import Genome

log = logging.getLogger(__name__)


def read_peaks(path: Path, blacklist: Path | None, genome: Genome) -> tuple[Intervals, dict[str, int]]:
    """The regions to scan, and how many peaks were used and left out."""
    given = read_bed(path, genome)
    nuclear = given[~genome.is_organelle[given.contig]]
    if len(nuclear) < len(given):
        log.info("Skipped %d peaks on organelles.", len(given) - len(nuclear))
    peaks = drop_blacklisted(nuclear, blacklist, genome, "peaks")
    if not peaks:
        raise InputError(f"every peak of {path} is on an organelle or blacklisted. Give nuclear peaks.")
    counts = {
        "used": len(peaks),
        "organelle": len(given) - len(nuclear),
        "blacklisted": len(nuclear) - len(peaks),
    }
    return peaks.with_summits_widened(genome.lengths), counts


def usable(windows: Intervals, genome: Genome) -> Intervals:
    outside = (windows.start < 0) | (windows.end > genome.lengths[windows.contig])
    organelle = genome.is_organelle[windows.contig] & ~outside
    if outside.any() or organelle.any():
        log.warning(
            "Skipped %d windows past a contig's end and %d on organelles.", outside.sum(), organelle.sum()
        )
    return windows[~outside & ~organelle]
