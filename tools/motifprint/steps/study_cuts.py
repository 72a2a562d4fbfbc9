"""The cuts of all samples of a study, and what they show at sites. One batch of one sample is in memory."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from motifprint.core.arrays import Floats, Ints
from motifprint.core.cut_model import TINY
from motifprint.core.cuts import MARGIN, Cuts
from motifprint.core.intervals import Intervals
from motifprint.core.parallel import Workers
from motifprint.core.study.fragments import KINDS, FragmentWeights, Sorter, fragment_weights, reach
from motifprint.core.study.measures import Measures, Tally, measure, tally
from motifprint.core.study.profiles import profile_sums
from motifprint.core.study.sites import StudySites
from motifprint.core.tn5_bias import Bias, learn_bias
from motifprint.errors import InputError
from motifprint.formats.genome import Genome
from motifprint.formats.sample_sheet import StudySample
from motifprint.settings.call_footprints import ReadSettings
from motifprint.steps.sample_cuts import Batch, StoredCuts, open_reads, stored_cuts


class Stretch:
    """The DNA of a batch, which is fetched once for all samples."""

    def __init__(self, regions: Intervals, genome: Genome) -> None:
        self.regions, self.bases = regions, genome.bases(regions.widened(MARGIN))
        self.sorter = Sorter(reach(regions), genome.bases(reach(regions)))

    def cuts(self, batch: Batch, by_kind: Floats) -> Cuts:
        return batch.count(self.bases, lambda *ends: by_kind[self.sorter.kinds(*ends)])

    def pool(self, batches: Sequence[Batch], by_kind: Sequence[Floats]) -> Cuts:
        counts = sum(cuts.counts for cuts in map(self.cuts, batches, by_kind))
        return Cuts(self.regions, self.bases, np.asarray(counts))


class Part(NamedTuple):
    """The same regions in every sample, and the sites in them."""

    batches: Sequence[Batch]
    sites: StudySites


@dataclass(frozen=True)
class Scales:
    """What makes the samples' cuts comparable."""

    weights: FragmentWeights
    biases: list[Bias]
    depth: float  # weighted cuts per base in and near the peaks, of one sample

    def mean_bias(self, samples: Sequence[int]) -> Bias:
        return Bias(np.mean([self.biases[sample].log_ratios for sample in samples], axis=0))


@dataclass(frozen=True)
class StudyCuts:
    samples: list[StoredCuts]
    in_peaks: Ints  # each sample's cuts
    scales: Scales
    genome: Genome
    workers: Workers

    def measure(self, sites: StudySites, motifs: int) -> Measures:
        tallies = self.workers.map(partial(_tally, self.genome, self.scales, motifs), self._parts(sites))
        total = next(tallies)
        for part in tallies:
            total = Tally(*map(operator.iadd, total, part))
        return measure(total)

    def profiles(self, sites: StudySites, motifs: Sequence[int], groups: Sequence[Sequence[int]]) -> Floats:
        """[motif, group of samples, position]: the cuts around the sites, over those that bias predicts."""
        work = partial(_profiles, self.genome, self.scales, motifs, groups)
        parts = (Part(batches, own[np.isin(own.motif, motifs)]) for batches, own in self._parts(sites))
        seen, expected = np.asarray(sum(self.workers.map(work, parts)))
        ratios: Floats = seen / np.maximum(expected, TINY)
        return ratios

    def _parts(self, sites: StudySites) -> Iterator[Part]:
        for batches in _side_by_side(self.samples):
            regions = batches[0].regions
            span = regions.along_genome(regions.start)[0], regions.along_genome(regions.end)[-1]
            yield Part(batches, sites[slice(*np.searchsorted(sites.place, span))])


@contextmanager
def study_cuts(
    samples: Sequence[StudySample],
    regions: Intervals,
    genome: Genome,
    settings: ReadSettings,
    workers: Workers,
) -> Iterator[StudyCuts]:
    with ExitStack() as stack:
        stored = list(map(stack.enter_context, each_sample(samples, regions, genome, settings, workers)))
        census = np.asarray(sum(workers.map(partial(_census, genome), _side_by_side(stored))))
        weights = fragment_weights(census[:, :-1])
        biases = list(workers.map(partial(_own_bias, genome), zip(stored, weights.samples, strict=True)))
        length = sum(np.sum(b.regions.end - b.regions.start + 2 * MARGIN) for b in stored[0].batches)
        depth = float(census[:, :-1].mean(axis=0) @ weights.pooled / length)
        yield StudyCuts(stored, census[:, -1], Scales(weights, biases, depth), genome, workers)


def each_sample(
    samples: Sequence[StudySample],
    regions: Intervals,
    genome: Genome,
    settings: ReadSettings,
    workers: Workers,
) -> Iterator[AbstractContextManager[StoredCuts]]:
    """A wrong header in the last file is refused before the first is read."""

    @contextmanager
    def store(sample: StudySample) -> Iterator[StoredCuts]:
        with stored_cuts(sample.reads, regions, genome, settings, workers) as cuts:
            if not any(len(places) for _, places, _ in cuts.ends()):
                raise InputError(f"no read of {sample.reads[0]} lies in a peak. Give the study's own peaks.")
            yield cuts

    for path in (path for sample in samples for path in sample.reads):
        open_reads(path, regions, genome, settings, workers)
    return map(store, samples)


def _side_by_side(samples: Sequence[StoredCuts]) -> Iterator[Sequence[Batch]]:
    return zip(*(sample.batches for sample in samples), strict=True)


def _census(genome: Genome, batches: Sequence[Batch]) -> Ints:
    """[sample, kind]: the cuts in and near the regions. A last column has those in them."""
    regions, counts = batches[0].regions, np.zeros((len(batches), prod(KINDS) + 1), int)
    sorter = Stretch(regions, genome).sorter
    edges = regions.along_genome(np.array([regions.start, regions.end])).T.ravel()
    for row, batch in zip(counts, batches, strict=True):
        for strand, places, sizes in batch.ends():
            row += np.bincount(sorter.kinds(strand, places, sizes), minlength=len(row))
            row[-1] += np.sum(np.searchsorted(edges, places, side="right") % 2)
    return counts


def _own_bias(genome: Genome, sample: tuple[StoredCuts, Floats]) -> Bias:
    """From weighted cuts, so that the model's prior weighs as much in a deep sample as in a shallow one."""
    stored, by_kind = sample
    return learn_bias([Stretch(b.regions, genome).cuts(b, by_kind) for b in stored.training_batches()])


def _tally(genome: Genome, scales: Scales, motifs: int, part: Part) -> Tally:
    stretch, count = Stretch(part.batches[0].regions, genome), len(part.batches)
    pooled = stretch.pool(part.batches, [scales.weights.pooled] * count)
    samples = zip(map(stretch.cuts, part.batches, scales.weights.samples), scales.biases, strict=True)
    return tally(pooled, scales.mean_bias(range(count)), samples, part.sites, motifs, scales.depth * count)


def _profiles(
    genome: Genome, scales: Scales, motifs: Sequence[int], groups: Sequence[Sequence[int]], part: Part
) -> Floats:
    stretch, sums = Stretch(part.batches[0].regions, genome), []
    for group in groups:
        cuts = stretch.pool([part.batches[s] for s in group], [scales.weights.samples[s] for s in group])
        sums.append(profile_sums(cuts, scales.mean_bias(group), part.sites, motifs))
    return np.stack(sums, axis=2)
