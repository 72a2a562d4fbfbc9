"""Pairs of motifs that share sequences more often than chance, and their preferred spacing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement

import numpy as np
from scipy.special import bdtrc, gammainc

from motifprint.core.arrays import Bases, Floats, Ints, Mask, groups, runs, spans
from motifprint.core.dna import COMPLEMENT, N, Sequences, is_strong
from motifprint.core.families import ALIKE
from motifprint.core.likeness import likenesses
from motifprint.core.motif import Motif
from motifprint.core.repeats import find_repeats
from motifprint.core.scan_tables import Pair
from motifprint.core.scanning import Sites
from motifprint.core.statistics import q_values
from motifprint.settings.scan_motifs import PAIR_LEVEL, ScanSettings

MOST_PAIRED = 100  # of a database; the work grows with the square of this
RELATED = 0.7  # motifs this similar are not paired, since a cluster of one's sites would pass for a pair
LEAST_FOLD = 1.2
NEARBY_GAPS = 10  # on each side of a gap: its count is tested against theirs
SHORTEST_REPEAT, FLANK = 60, 20  # bp
REPEAT_IDENTITY = 0.4  # of the flanks; unrelated ones stay below 0.35 even in a genome of 80% A and T
PART_BASES = 1 << 21  # of the sequences that are counted at a time

Spacing = tuple[int, int, int]  # whether the first site is reversed, whether the second is, and the gap


@dataclass(frozen=True)
class Layout:
    """Where one motif's sites lie."""

    motif: Motif
    position: Ints
    row: Ints  # of the sequence
    reverse: Mask
    palindrome: bool

    @classmethod
    def of(cls, motif: Motif, sites: Sites, sequences: Sequences, copies: Mask) -> "Layout":
        sites = sites[sites.distinct(motif.width) & ~copies[sites.position + motif.width // 2]]
        centred = motif.matrix - 0.25
        palindrome = bool(np.sum(centred * centred[::-1, ::-1]) >= ALIKE * np.sum(centred**2))
        return cls(motif, sites.position, sequences.locate(sites.position)[0], sites.reverse, palindrome)

    def strand(self, reverse: int) -> str:
        return "." if self.palindrome else "+-"[reverse]


def find_pairs(
    sequences: Sequences,
    motifs: Sequence[Motif],
    sites: Sequence[Sites],
    settings: ScanSettings = ScanSettings(),
) -> list[tuple[Pair, Ints]]:
    """The significant pairs, best first, each with its counts by gap in the preferred orientation."""
    alike, widest = likenesses(motifs), settings.widest_gap
    chosen = representatives(alike, sites, len(sequences.bases))
    if len(chosen) < 2:
        return []
    # Copies of a transposon hold the same motifs at the same distances, so only the first counts.
    copies = repeat_copies(sequences)
    layouts = [Layout.of(motifs[row], sites[row], sequences, copies) for row in chosen]
    shared, expected = sharing(layouts, sequences, copies)
    tested = [(a, b) for a, b in combinations(range(len(chosen)), 2) if alike[chosen[a], chosen[b]] < RELATED]
    counts = [spacings(layouts[a], layouts[b], widest) for a, b in tested]
    best = [preferred_spacing(count) for count in counts]
    # The chance of a Poisson count this high.
    q = q_values(np.array([gammainc(shared[pair], expected[pair]) if shared[pair] else 1 for pair in tested]))
    spacing_q = q_values(np.array([p for _, p in best]))

    found = []
    for i, (a, b) in enumerate(tested):
        (first_reverse, second_reverse, gap), fold = best[i][0], shared[a, b] / expected[a, b]
        spaced = spacing_q[i] <= PAIR_LEVEL
        if (
            spaced
            and flank_identity(sequences.bases, layouts[a], layouts[b], best[i][0], widest) > REPEAT_IDENTITY
        ):
            continue  # copies of a repeat that are too diverged to have been aligned
        if spaced or (q[i] <= PAIR_LEVEL and fold >= LEAST_FOLD):
            pair = Pair(
                first=layouts[a].motif.name,
                second=layouts[b].motif.name,
                shared=int(shared[a, b]),
                expected=float(expected[a, b]),
                fold=float(fold),
                q_value=float(q[i]),
                gap=gap,
                first_strand=layouts[a].strand(first_reverse),
                second_strand=layouts[b].strand(second_reverse),
                at_gap=int(counts[i][first_reverse, second_reverse, gap]),
                spacing_q_value=float(spacing_q[i]),
            )
            found.append((pair, counts[i][first_reverse, second_reverse]))
    return sorted(found, key=lambda item: item[0].q_value * item[0].spacing_q_value)


def representatives(alike: Floats, sites: Sequence[Sites], size: int) -> list[int]:
    """One motif of each family, and of a large database those with the most sites beyond chance."""
    chance = np.array([2 * size * found.p.max(initial=1e-300) for found in sites])
    excess = (np.array([len(found) for found in sites]) - chance) / np.sqrt(chance + 1)
    chosen: list[int] = []
    for row in np.argsort(-excess, kind="stable").tolist():
        if len(chosen) < MOST_PAIRED and len(sites[row]) and not (alike[row, chosen] >= ALIKE).any():
            chosen.append(row)
    return sorted(chosen)


def sharing(layouts: Sequence[Layout], sequences: Sequences, copies: Mask) -> tuple[Ints, Floats]:
    """[motif, motif]: the sequences that hold both without overlap, and how many would by chance.

    Long sequences hold more of any motif, and GC-rich ones more of all GC-rich motifs. So presence is
    fitted by a cubic in the sequence's searched length, its GC and its CpG.
    """
    parts = groups(sequences.bounds[:-1] // PART_BASES)
    terms = cubic(np.hstack([traits(sequences, copies, rows) for rows in parts]))
    inverse = np.linalg.pinv(terms, rcond=1e-6)
    shared, effects = np.zeros((len(layouts), len(layouts)), int), np.zeros((len(inverse), len(layouts)))
    for rows in parts:
        first_end, last_start = extents(layouts, rows)
        present = last_start >= 0
        effects += inverse[:, rows] @ present
        for column, holders in enumerate(map(np.flatnonzero, present.T)):
            ends, starts = first_end[holders], last_start[holders]
            shared[column] += np.sum((ends[:, [column]] <= starts) | (ends <= starts[:, [column]]), axis=0)
    chances = (np.clip(terms[rows] @ effects, 0, 1) for rows in parts)
    return shared, np.maximum(sum(part.T @ part for part in chances), 1e-3)


def extents(layouts: Sequence[Layout], rows: slice) -> tuple[Ints, Ints]:
    """[sequence, motif]: where the first site ends and where the last starts, or -1 if there is none."""
    first_end = np.full((rows.stop - rows.start, len(layouts)), np.iinfo(np.int64).max)
    last_start = np.full(first_end.shape, -1)
    for column, layout in enumerate(layouts):
        own = slice(*np.searchsorted(layout.row, [rows.start, rows.stop]))
        row, position = layout.row[own] - rows.start, layout.position[own]
        np.minimum.at(first_end[:, column], row, position + layout.motif.width)
        np.maximum.at(last_start[:, column], row, position)
    return first_end, last_start


def traits(sequences: Sequences, copies: Mask, rows: slice) -> Floats:
    """[trait, sequence]."""
    part = slice(*sequences.bounds[[rows.start, rows.stop]])
    bases, starts = sequences.bases[part], sequences.bounds[rows] - part.start
    kinds = ((bases != N) & ~copies[part], is_strong(bases), (bases == 1) & (np.roll(bases, -1) == 2))
    searched, gc, cpg = (np.add.reduceat(kind, starts, dtype=np.int32) for kind in kinds)
    return np.array([np.log(searched + 50), gc / sequences.lengths[rows], cpg / sequences.lengths[rows]])


def cubic(traits: Floats) -> Floats:
    """[sequence, term]. The traits are bounded, so that outliers do not steer the fit."""
    spread = np.maximum(traits.std(axis=1, keepdims=True), 1e-6)
    factors = [np.ones(traits.shape[1]), *np.tanh((traits - traits.mean(axis=1, keepdims=True)) / spread / 2)]
    return np.array([a * b * c for a, b, c in combinations_with_replacement(factors, 3)]).T


def neighbours(first: Layout, second: Layout, widest: int) -> tuple[Ints, Mask, Ints]:
    """Pairs of sites, each read on the strand where `first` is left.

    Returns where each starts, whether that is the reverse strand, and its spacing: a flat index into
    [first's strand, second's strand, gap].
    """
    ends = first.position + first.motif.width
    low = np.searchsorted(second.position, first.position - second.motif.width - widest)
    near = np.searchsorted(second.position, ends + widest, "right") - low
    a, b = np.repeat(np.arange(len(ends)), near), spans(low, near)
    flipped = second.position[b] < first.position[a]
    before, after = first.position[a] - second.position[b] - second.motif.width, second.position[b] - ends[a]
    gap = np.where(flipped, before, after)
    first_reverse = (first.reverse[a] ^ flipped) & (not first.palindrome)
    second_reverse = (second.reverse[b] ^ flipped) & (not second.palindrome)
    spacing = (2 * first_reverse + second_reverse) * (widest + 1) + gap
    kept = (gap >= 0) & (first.row[a] == second.row[b])
    return np.where(flipped, ends[a] - 1, first.position[a])[kept], flipped[kept], spacing[kept]


def spacings(first: Layout, second: Layout, widest: int) -> Ints:
    return np.bincount(neighbours(first, second, widest)[2], minlength=4 * (widest + 1)).reshape(2, 2, -1)


def repeat_copies(sequences: Sequences) -> Mask:
    """Over `bases`: what an earlier sequence has too. Not short stretches, which a pair alone can explain."""
    copies = find_repeats(sequences).copies
    starts, ends = runs(copies)
    short = ends - starts < np.minimum(SHORTEST_REPEAT, sequences.lengths[sequences.locate(starts)[0]])
    copies[spans(starts[short], (ends - starts)[short])] = False
    return copies


def flank_identity(bases: Bases, first: Layout, second: Layout, spacing: Spacing, widest: int) -> float:
    """How alike the pairs of that spacing are beyond their ends: a quarter, unless they are of one repeat."""
    starts, flipped, found = neighbours(first, second, widest)
    chosen = found == np.ravel_multi_index(spacing, (2, 2, widest + 1))
    length = first.motif.width + spacing[2] + second.motif.width
    offsets = np.r_[-FLANK:0, length : length + FLANK]
    flanks = bases.take(
        starts[chosen, None] + np.where(flipped[chosen, None], -offsets, offsets), mode="clip"
    )
    flanks = np.where(flipped[chosen, None], COMPLEMENT[flanks], flanks)
    counts = np.sum(flanks[..., None] == np.arange(4), axis=0)
    known = counts.sum(axis=1)
    return float(np.sum(counts * (counts - 1)) / max(1, np.sum(known * (known - 1))))


def preferred_spacing(counts: Ints) -> tuple[Spacing, float]:
    """The cell that stands out most from the nearby gaps, and its p-value, corrected for the choice."""
    gaps = np.arange(counts.shape[2])
    nearby = np.abs(gaps[:, None] - gaps) <= NEARBY_GAPS
    p = np.where(counts > 0, bdtrc(np.maximum(counts - 1, 0), counts @ nearby, 1 / nearby.sum(axis=0)), 1)
    first, second, gap = map(int, np.unravel_index(p.argmin(), p.shape))
    return (first, second, gap), min(1.0, float(p.min()) * p.size)
