"""The similarity of motifs and its significance: Tomtom's method (Gupta et al. 2007, Tanaka et al. 2011).

Two columns score their Pearson correlation, and an alignment the sum over the query's columns. A column
that overhangs the target gets its median score. The null draws each target column from the whole database.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motifprint.core.arrays import Floats, Ints, Mask
from motifprint.core.families import Family, namesakes
from motifprint.core.motif import Motif, readable
from motifprint.core.statistics import q_values
from motifprint.settings.match_motifs import NAMING_LEVEL, MatchSettings

STEPS = 100  # correlations from -1 to 1 are rounded to this many steps, so that null sums can be counted


class Match(NamedTuple):
    query: str
    target: str
    offset: int
    p_value: float
    e_value: float
    q_value: float
    overlap: int
    query_consensus: str
    target_consensus: str  # of the strand that matched
    orientation: str
    target_name: str = ""
    target_family: str = ""

    @property
    def label(self) -> str:
        return self.target_name or readable(self.target)

    @property
    def significant(self) -> bool:
        """Never by the p-value: any random matrix has a match with p < 0.05 in a database of hundreds."""
        return min(self.e_value, self.q_value) <= NAMING_LEVEL


class Name(NamedTuple):
    family: Family
    best: Match


def find_matches(
    queries: Iterable[Motif], targets: Sequence[Motif], settings: MatchSettings
) -> Iterator[Match]:
    """For each query in turn its matches, the best first."""
    database = Database(targets)
    for query in queries:
        found = database.align(query, settings.min_overlap)
        for row in np.lexsort((-found.score, found.p)):
            p, offset, reverse = float(found.p[row]), int(found.offset[row]), found.reverse[row]
            if p * len(targets) > settings.max_e_value:
                break
            target = targets[row].reverse_complement() if reverse else targets[row]
            yield Match(
                query=query.name,
                target=target.name,
                offset=offset,
                p_value=p,
                e_value=p * len(targets),
                q_value=float(found.q[row]),
                overlap=min(target.width, offset + query.width) - max(0, offset),
                query_consensus=query.consensus,
                target_consensus=target.consensus,
                orientation="-" if reverse else "+",
                target_name=target.label,
                target_family=target.family,
            )


def name_motifs(matches: Iterable[Match]) -> dict[str, Name]:
    """The name of each query that has a significant match.

    Its family takes in the significant matches whose log p-value is at least half the best one's, and any
    match to a namesake of the best, such as GATA3 for GATA1.
    """
    by_query: dict[str, list[Match]] = {}
    for match in sorted(matches, key=lambda match: match.p_value):
        by_query.setdefault(match.query, []).append(match)
    return {
        query: Name(Family.of(match.label for match in found if _related(match, found[0])), found[0])
        for query, found in by_query.items()
        if found[0].significant
    }


def _related(match: Match, best: Match) -> bool:
    return (match.significant and match.p_value <= best.p_value**0.5) or namesakes(match.label, best.label)


@dataclass(frozen=True)
class Alignments:
    """The best alignment of one query with each target."""

    offset: Ints  # the target's column under the query's first, on the strand that matched
    reverse: Mask  # whether it is the target's reverse complement that matched
    score: Ints
    p: Floats
    q: Floats


class Database:
    """Targets, made ready to be compared with many queries."""

    def __init__(self, targets: Sequence[Motif]) -> None:
        strands = [target.matrix for target in targets] + [t.reverse_complement().matrix for t in targets]
        widths = np.array([len(matrix) for matrix in strands])
        self.size = len(targets)
        self.by_width = {width: np.flatnonzero(widths == width) for width in sorted(set(widths.tolist()))}
        # Within a width, columns lie position by position, so that one slice serves all its targets.
        blocks = [np.stack([strands[row] for row in rows], axis=1) for rows in self.by_width.values()]
        self.columns = standardised(np.concatenate([block.reshape(-1, 4) for block in blocks])).T.copy()

    def align(self, query: Motif, min_overlap: int) -> Alignments:
        steps = np.rint((standardised(query.matrix) @ self.columns + 1) * (STEPS / 2)).astype(np.int16)
        counts = np.array([np.bincount(row, minlength=STEPS + 1) for row in steps])
        medians = np.argmax(2 * np.cumsum(counts, axis=1) >= steps.shape[1], axis=1)
        steps -= medians[:, None].astype(np.int16)
        null = Null(counts / steps.shape[1], medians)

        offset, score = np.empty((2, 2 * self.size), int)
        p, start = np.empty(2 * self.size), 0
        for width, rows in self.by_width.items():
            block = steps[:, start : start + width * len(rows)].reshape(query.width, width, -1)
            overlap = min(min_overlap, width, query.width)
            offset[rows], score[rows] = best_offsets(block, overlap)
            p[rows] = null.p_values(score[rows], width, overlap)
            start += width * len(rows)

        # As in Tomtom, each strand counts as a test towards the q-values.
        q = q_values(p)
        reverse = score[self.size :] > score[: self.size]
        best = np.arange(self.size) + self.size * reverse
        return Alignments(offset[best], reverse, score[best], p[best], q[best])


def standardised(columns: Floats) -> Floats:
    """Rows whose dot products are Pearson correlations. A flat one correlates with nothing."""
    centred = columns - columns.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    scaled: Floats = (centred / np.where(lengths > 1e-6, lengths, np.inf)).astype(np.float32)
    return scaled


def best_offsets(scores: Ints, overlap: int) -> tuple[Ints, Ints]:
    """For [query column, target column, target] scores, each target's best offset and the sum there."""
    query_width, width, targets = scores.shape
    sums = np.zeros((query_width + width - 1, targets), scores.dtype)
    for column, row in enumerate(scores[::-1]):
        sums[column : column + width] += row
    sums = sums[overlap - 1 : len(sums) - overlap + 1]
    return sums.argmax(axis=0) + overlap - query_width, sums.max(axis=0)


class Null:
    """How well random targets score against one query, taking their alignments to be independent."""

    def __init__(self, chances: Floats, medians: Ints) -> None:
        """`chances` is [query column, step]: how often a target column gets each score."""
        self.width = len(chances)
        self.zero = int(medians.sum())  # the place of a score of 0 in the tables
        # By [length of the overlap, score]: the log chance that alignments all score less. Those are the
        # ones that put the target anywhere inside the query, and the two in which it overhangs an end.
        self.inside, self.overhanging = np.zeros((2, self.width + 1, self.width * STEPS + 1))
        for first in range(self.width):
            sums, lowest = np.ones(1), self.zero
            for length, column in enumerate(range(first, self.width), 1):
                sums, lowest = np.convolve(sums, chances[column]), lowest - medians[column]
                reached = np.cumsum(sums[::-1])[::-1]  # summed from the top, which keeps tiny tails exact
                missed = np.log1p(-np.minimum(reached, 1 - 1e-16))
                at_an_end = first == 0 or column == self.width - 1
                for table in (self.inside, self.overhanging) if at_an_end else (self.inside,):
                    table[length, :lowest] = -np.inf
                    table[length, lowest : lowest + len(missed)] += missed

    def p_values(self, scores: Ints, target_width: int, overlap: int) -> Floats:
        """The chance that some offset, on either strand, scores as high."""
        longest, places = min(self.width, target_width), scores + self.zero
        whole = self.inside[longest, places] * (target_width - longest + 1)
        p: Floats = -np.expm1(2 * (whole + self.overhanging[overlap:longest, places].sum(axis=0)))
        return p
