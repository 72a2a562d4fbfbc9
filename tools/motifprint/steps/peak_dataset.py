"""From peaks and a genome to a dataset: matched negatives, and whole chromosomes held out."""

import logging
from dataclasses import replace
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Floats, Ints, groups
from motifprint.core.background import composition, match_composition
from motifprint.core.dataset import Dataset, Sample, Split, find_families, make_dataset, split_dataset
from motifprint.core.dna import Sequences
from motifprint.core.holdout import hold_out_contigs, hold_out_stretches
from motifprint.core.intervals import Intervals
from motifprint.core.windows import best_first, centred_windows, tile, without_overlaps
from motifprint.errors import InputError
from motifprint.formats.bed import drop_blacklisted, read_bed, read_blacklist
from motifprint.formats.genome import Genome, open_genome
from motifprint.formats.sequences import read_sample
from motifprint.settings.dataset import DatasetSettings
from motifprint.settings.train_maresnet import PeakSettings
from motifprint.steps.places import usable

log = logging.getLogger(__name__)

CHUNK = 4_000_000  # bp of the genome that are read at a time


def peak_dataset(
    peaks: Path,
    genome: Path,
    blacklist: Path | None,
    negatives: Path | None,
    cut: PeakSettings,
    data: DatasetSettings,
) -> Dataset:
    rng = np.random.default_rng(data.seed)
    with open_genome(genome) as reference:
        regions = read_bed(peaks, reference)
        windows = usable(centred_windows(best_first(tile(regions, cut.width)), cut.width), reference)
        windows = drop_blacklisted(windows, blacklist, reference, "windows")
        windows = without_overlaps(windows, len(windows)).sorted()
        if not windows:
            raise InputError(f"no window is left of {peaks}. Are the files of one assembly?")
        sample = windows_sample(windows, reference, bound=True)
        if negatives:
            return make_dataset(Sample.join([sample, read_sample([], negatives)]), data)
        contig, start = windows.contig, windows.start
        if cut.background == "matched":
            avoided = [regions, windows, *([read_blacklist(blacklist, reference)] if blacklist else [])]
            others = matched_windows(windows, avoided, reference, rng)
            if 2 * len(others) < len(windows):
                raise InputError(
                    f"{genome} has room for only {len(others)} negatives outside the peaks, for "
                    f"{len(windows)} windows. Give the whole genome, or use --background shuffled."
                )
            sample = Sample.join([sample, windows_sample(others, reference, bound=False)])
            contig, start = np.r_[contig, others.contig], np.r_[start, others.start]

    shares = {Split.TEST: data.test_share, Split.VALIDATION: data.validation_share}
    if (split := hold_out_contigs(contig, shares, rng)) is None:
        log.warning("The peaks lie on too few contigs to hold out whole ones, so stretches are held out.")
        split = hold_out_stretches(contig, start, shares, rng)
    else:
        for part in shares:
            names = [reference.names[number] for number in np.unique(contig[split == part])]
            log.info(
                "Held out for %s: %s.", part.name.lower(), ", ".join(names[:8] + ["..."] * (len(names) > 8))
            )
    rows = without_leaks(find_families(sample), split)
    dataset = split_dataset(sample.take(rows), split[rows], data.shuffle, rng)
    if any(len(set(dataset.labels[dataset.rows(part)])) < 2 for part in Split):
        raise InputError(f"{peaks} has too few distinct peaks to test a model on. Give more.")
    return dataset if dataset.has_shuffles else replace(dataset, negatives="matched")


def windows_sample(windows: Intervals, genome: Genome, bound: bool) -> Sample:
    return Sample(
        list(genome.ids(windows)), Sequences.from_text(genome.texts(windows)), np.full(len(windows), bound)
    )


def without_leaks(family: Ints, split: Ints) -> Ints:
    """The rows to keep, so that copies of one repeat on several chromosomes stay in one split."""
    first_split = np.full(len(family), Split.TEST, split.dtype)
    np.minimum.at(first_split, family, split)
    if (leaks := split != first_split[family]).any():
        log.info("Left out %d held-out windows that have near copies in another split.", leaks.sum())
    return np.flatnonzero(~leaks)


def matched_windows(
    windows: Intervals, avoided: list[Intervals], genome: Genome, rng: np.random.Generator
) -> Intervals:
    """For each of the sorted windows another on its contig, alike in GC and in repeats (lower case)."""
    width = int(windows.end[0] - windows.start[0])
    contigs, starts, gaps, masked = [], [], [], False
    taken = Intervals.join(avoided).merged()
    for rows in groups(windows.contig):
        contig, own = int(windows.contig[rows.start]), windows.start[rows].tolist()
        wanted = composition("".join(genome.fetch(contig, start, start + width) for start in own), width)
        offered = contig_composition(genome, contig, width)
        grid = _windows(np.full(len(offered), contig), np.arange(len(offered)) * width, width)
        here = taken[slice(*np.searchsorted(taken.contig, [contig, contig + 1]))]
        free = np.flatnonzero(~grid.overlaps(here) & (offered[:, 2] == 0))
        partner = match_composition(wanted[:, :2], offered[free, :2], rng)
        chosen = free[partner[partner >= 0]]
        contigs.append(grid.contig[chosen])
        starts.append(grid.start[chosen])
        gaps.append(wanted[partner >= 0, :2] - offered[chosen, :2])
        masked |= bool(offered[:, 1].any())
    gc, repeats = np.concatenate(gaps).sum(axis=0) / len(windows) * 100
    remark = f"{repeats:+.1f} in repeats" if masked else "the genome has no repeats marked in lower case"
    log.info("Matched negatives: the peaks differ by %+.1f points in GC, and %s.", gc, remark)
    return _windows(np.concatenate(contigs), np.concatenate(starts), width)


def contig_composition(genome: Genome, contig: int, width: int) -> Floats:
    """Of windows that lie side by side along a contig."""
    end, size = int(genome.lengths[contig]) // width * width, CHUNK // width * width
    pieces = (genome.fetch(contig, start, min(start + size, end)) for start in range(0, end, size))
    return np.concatenate([composition(piece, width) for piece in pieces])


def _windows(contig: Ints, start: Ints, width: int) -> Intervals:
    return Intervals(contig, start, start + width, np.zeros(len(start)), start + width // 2)
