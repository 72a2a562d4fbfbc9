"""Every site of a motif on both strands, with its exact p-value.

A site's score is kept as its loss against the motif's best word, in whole steps. Losses only add up, so a
place can be given up as soon as a part of it has lost too much. Places are indexed by the word of eight bases
that starts there, and only the words that suit the motif's most telling eight positions are looked at.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from motifprint.core.arrays import Bases, Columns, Floats, Ints, Mask, spans
from motifprint.core.dna import N
from motifprint.core.motif import Motif
from motifprint.settings.base import thread_count
from motifprint.settings.match_motifs import WIDEST_MOTIF
from motifprint.settings.scan_motifs import COMMONEST_WORD, ScanSettings

STEPS = 1000  # between a matrix's lowest and highest entry, at most; FIMO's grid, so that p-values agree
WORD = 8
CHUNK = 1 << 20  # bases indexed at a time
MARGIN = WIDEST_MOTIF + 2 * WORD


@dataclass(frozen=True)
class Sites(Columns):
    """The sites of one motif, in order of position."""

    position: Ints  # of the leftmost base, in the array that was scanned
    reverse: Mask
    score: Floats  # log odds, in bits
    p: Floats

    def centres(self, width: int) -> Ints:
        """The same base of the motif on both strands, also where its width is even."""
        return self.position + (width - self.reverse) // 2

    def distinct(self, width: int) -> Mask:
        """The best of each run of overlapping sites, such as the two strands of a palindrome."""
        run = np.cumsum(np.diff(self.position, prepend=-width) >= width)
        best = np.zeros(len(self), np.bool_)
        best[np.lexsort((-self.score, run))[np.diff(run, prepend=0) > 0]] = True
        return best


class Scorer:
    """A motif as losses, with the largest that a site may have and the p-value of each up to there."""

    def __init__(self, motif: Motif, settings: ScanSettings) -> None:
        at, gc = 1 - settings.background_gc, settings.background_gc
        background = np.array([at, gc, gc, at]) / 2
        bits = np.log2(motif.smoothed(settings.pseudocount, background) / background)
        self.steps_per_bit = int(STEPS // max(bits.max() - np.floor(bits.min()), 1))
        steps = np.rint(bits * self.steps_per_bit).astype(np.int32)
        self.best = int(steps.max(axis=1).sum())
        self.losses: Ints = steps.max(axis=1, keepdims=True) - steps
        # The threshold is nearly always above 0 bits, and the scores below are most of the work.
        p = loss_distribution(self.losses, background, self.best + 1)
        if p[-1] <= settings.max_p_value:
            p = loss_distribution(self.losses, background, int(self.losses.max(axis=1).sum()) + 1)
        limit = settings.max_p_value
        if settings.short_motifs and p[0] <= COMMONEST_WORD:
            limit = max(limit, p[0])
        self.p = p[p <= limit]  # empty if even the best word is more common than that


def loss_distribution(losses: Ints, background: Floats, size: int) -> Floats:
    """The chance that a random word loses at most 0, 1, ... `size` - 1."""
    chances = np.zeros(size)
    chances[0] = 1
    for column in losses.tolist():
        before, chances = chances, np.zeros(size)
        for loss, share in zip(column, background.tolist(), strict=True):
            if loss < size:
                chances[loss:] += share * before[: size - loss]
    return np.cumsum(chances)


def scan(bases: Bases, motifs: Sequence[Motif], settings: ScanSettings = ScanSettings()) -> list[Sites]:
    """The sites of each motif. None holds an unknown base, so none spans two of `Sequences.bases`."""
    scorers = [Scorer(motif, settings) for motif in motifs]
    with ThreadPoolExecutor(thread_count()) as pool:
        chunks = [
            list(pool.map(Index(bases, start).find, scorers)) for start in range(0, len(bases) or 1, CHUNK)
        ]
    found = []
    for scorer, parts in zip(scorers, zip(*chunks, strict=True), strict=True):
        position, reverse, loss = (np.concatenate(column) for column in zip(*parts, strict=True))
        score = ((scorer.best - loss) / scorer.steps_per_bit).astype(np.float32)
        found.append(Sites(position, reverse, score, scorer.p[loss])[np.lexsort((reverse, position))])
    return found


class Index:
    """The places of one chunk of bases, ordered by the word that starts at each."""

    def __init__(self, bases: Bases, start: int) -> None:
        self.origin = start - MARGIN
        piece = bases[max(0, self.origin) : start + CHUNK + MARGIN]
        piece = np.pad(piece, (max(0, -self.origin), MARGIN), constant_values=N)
        self.unknown = np.flatnonzero(piece == N)
        self.words: Ints = np.zeros(len(piece) - WORD, np.uint16)
        for shift in range(WORD):
            self.words = self.words << 2 | piece[shift : shift - WORD] & 3
        places = MARGIN + np.flatnonzero(bases[start : start + CHUNK] != N)
        self.places = places[np.argsort(self.words[places], kind="stable")]
        self.counts = np.bincount(self.words[places], minlength=4**WORD)
        self.firsts = np.cumsum(self.counts) - self.counts

    def find(self, scorer: Scorer) -> tuple[Ints, Mask, Ints]:
        """The positions, strands and losses of the sites whose most telling word starts in this chunk."""
        strands = [
            self._find(losses, len(scorer.p) - 1) for losses in (scorer.losses, scorer.losses[::-1, ::-1])
        ]
        position, loss = (np.concatenate(column) for column in zip(*strands, strict=True))
        return position, np.arange(len(position)) >= len(strands[0][0]), loss

    def _find(self, losses: Ints, budget: int) -> tuple[Ints, Ints]:
        (core, table), *others = word_tables(losses, budget)
        words = np.flatnonzero(table <= budget)
        counts = self.counts[words]
        starts, loss = self.places[spans(self.firsts[words], counts)] - core, np.repeat(table[words], counts)
        for offset, table in others:
            loss += table.take(self.words.take(starts + offset))
            kept = np.flatnonzero(loss <= budget)
            starts, loss = starts[kept], loss[kept]
        known = self.unknown[np.searchsorted(self.unknown, starts)] >= starts + len(losses)
        return starts[known] + self.origin, loss[known]


def word_tables(losses: Ints, budget: int) -> list[tuple[int, Ints]]:
    """The motif cut into words, the most telling first: where each starts, and every word's loss there."""
    width = len(losses)
    padded = np.zeros((width + 2 * WORD, 4), losses.dtype)
    padded[WORD:-WORD] = losses
    # Losses far beyond the budget rule a word out no better than those just beyond it.
    telling = np.convolve(np.minimum(padded, budget + 1).sum(axis=1), np.ones(WORD), "valid")
    core = int(np.argmax(telling[WORD : WORD + max(1, width - WORD + 1)]))
    offsets = [start for start in range(core % WORD - WORD, width, WORD) if start > -WORD and start != core]
    tables = []
    for offset in [core, *sorted(offsets, key=lambda start: -telling[WORD + start])]:
        table = np.zeros(1, losses.dtype)
        for column in padded[WORD + offset : 2 * WORD + offset][::-1]:
            table = np.add.outer(column, table).ravel()
        tables.append((offset, table))
    return tables
