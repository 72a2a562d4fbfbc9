"""The best site of a matrix in each sequence: finding them, counting their bases, and marking them."""

from dataclasses import dataclass

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, Mask, runs
from motifprint.core.dna import N, Sequences, reverse_complement
from motifprint.core.finder.scan import number_words, scan, word_tables
from motifprint.core.jit import jit

SITE_RATES = np.geomspace(1e-6, 1, 20)  # for each place, from the rarest motif to the commonest


@dataclass(frozen=True)
class BestSites:
    score: Floats  # bits; very low where a sequence has no room for a site
    start: Ints  # in `Sequences.bases`
    reverse: Mask

    def __len__(self) -> int:
        return len(self.score)

    def where(self, kept: Mask) -> "BestSites":
        rows = np.flatnonzero(kept)
        return BestSites(self.score[rows], self.start[rows], self.reverse[rows])


class Searchable:
    """Sequences, with the word at each place worked out."""

    def __init__(self, sequences: Sequences) -> None:
        self.sequences = sequences
        self.words = number_words(sequences.bases)
        self._chance_hits: dict[int, Floats] = {}

    def __len__(self) -> int:
        return len(self.sequences)

    def chance_hits(self, width: int) -> Floats:
        """How many sequences would hold a site by chance, at each of a range of rates."""
        if width not in self._chance_hits:
            starts, ends = runs(self.sequences.bases != N)
            places = np.bincount(self.sequences.locate(starts)[0], np.maximum(ends - starts - width + 1, 0))
            sizes, counts = np.unique(places, return_counts=True)
            self._chance_hits[width] = -np.expm1(-np.outer(SITE_RATES, sizes)) @ counts
        return self._chance_hits[width]

    def count_bases(
        self, sites: BestSites, width: int, flank: int = 0, weights: Floats | None = None
    ) -> Floats:
        """[width + 2 flanks, 4]: the bases in and beside the sites, each site on its own strand."""
        counts = np.zeros((2, width + 2 * flank, N + 1))
        weights = np.ones(len(sites)) if weights is None else weights
        _count(self.sequences.bases, sites.start - flank, sites.reverse, weights, counts)
        forward, reverse = counts[:, :, :N]
        both: Floats = forward + reverse[::-1, ::-1]
        return both

    def windows(self, sites: BestSites, width: int, flank: int, most: int) -> Bases:
        """[sites, width + 2 flanks]: the best of the sites, each on its own strand."""
        best = np.argsort(-sites.score, kind="stable")[:most, None]
        windows = self.sequences.bases.take(sites.start[best] + np.arange(-flank, width + flank), mode="clip")
        return np.where(sites.reverse[best], reverse_complement(windows), windows)


def best_sites(weights: Floats, *searchables: Searchable) -> list[BestSites]:
    """In each set of sequences. `weights` are log odds in bits: [width, 4]."""
    tables, found = word_tables(weights), []
    for searchable in searchables:
        size = len(searchable)
        columns = np.empty(size), np.empty(size, np.int64), np.empty(size, np.bool_)
        scan(searchable.words, searchable.sequences.bounds, tables, len(weights), *columns)
        found.append(BestSites(*columns))
    return found


def site_mask(searchable: Searchable, weights: Floats, threshold: float) -> tuple[Mask, Ints]:
    """The bases without which no site would reach the threshold, and the rows that they are in."""
    erased = Sequences(searchable.sequences.bases.copy(), searchable.sequences.bounds)
    [sites] = best_sites(weights, searchable)
    rows = changed = np.flatnonzero(sites.score >= threshold)
    starts = sites.start[rows]
    while len(rows):
        erased.bases[starts[:, None] + np.arange(len(weights))] = N
        rest = erased.take(rows)
        [sites] = best_sites(weights, Searchable(rest))
        again = sites.score >= threshold
        rows, starts = rows[again], (sites.start - rest.bounds[:-1] + erased.bounds[rows])[again]
    return erased.bases != searchable.sequences.bases, changed


@jit
def _count(bases: Bases, starts: Ints, reverse: Mask, weights: Floats, counts: Floats) -> None:
    for site in range(len(starts)):
        start, strand, weight = starts[site], np.uint64(reverse[site]), weights[site]
        for i in range(max(0, -start), min(counts.shape[1], len(bases) - start)):
            counts[strand, np.uint64(i), bases[np.uint64(start + i)]] += weight
