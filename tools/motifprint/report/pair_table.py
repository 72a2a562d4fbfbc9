"""The pairs of motifs."""

from collections.abc import Mapping, Sequence

from motifprint.core.scan_tables import Pair
from motifprint.report import plots
from motifprint.report.page import Cell, Section, Table, Text, note, strong
from motifprint.report.wording import count, listing, probability
from motifprint.settings.scan_motifs import PAIR_LEVEL, SHOWN_PAIRS

ARROWS = {"+": "\N{RIGHTWARDS ARROW}", "-": "\N{LEFTWARDS ARROW}", ".": "\N{LEFT RIGHT ARROW}"}
HEADER = ("First", "Second", "Regions with both", "Against chance", "Preferred spacing", "Pairs by gap (bp)")
NOTE = (
    "Chance allows for each region's length and base composition, and copies of a repeat count once. Arrows "
    "give the direction of each site, as in its logo; a palindrome has both. Factors that keep a fixed "
    "spacing often bind DNA together, but two motifs may also be parts of one factor's site."
)


def pair_section(
    pairs: Sequence[Pair], names: Mapping[str, str], gaps: Mapping[tuple[str, str], Sequence[int]]
) -> Section:
    """`names` has the families of the motifs that have one, and `gaps` some pairs' counts by gap."""
    if not pairs:
        return Section(
            "Pairs", [Text("No two motifs share regions, or keep a spacing, more often than chance.")]
        )
    rows, described = [], []
    for pair in pairs[:SHOWN_PAIRS]:
        spaced, counts = pair.spacing_q_value <= PAIR_LEVEL, gaps.get((pair.first, pair.second))
        spacing = [
            strong(f"{ARROWS[pair.first_strand]} {pair.gap} bp {ARROWS[pair.second_strand]}"),
            note(f"{count(pair.at_gap, 'time')}, q = {probability(pair.spacing_q_value)}"),
        ]
        cells = [
            *(motif_cell(motif, names) for motif in (pair.first, pair.second)),
            Cell([Text(f"{pair.shared:,}"), note(f"{pair.expected:,.0f} by chance")], pair.shared),
            Cell([Text(f"{pair.fold:.1f} times"), note(f"q = {probability(pair.q_value)}")], pair.fold),
            Cell(spacing, pair.gap) if spaced else Cell([Text("none")]),
            Cell([plots.gap_histogram(counts, pair.gap if spaced else None)] if counts else [], pair.at_gap),
        ]
        rows.append(cells if gaps else cells[:-1])
        first, second = (names.get(motif, motif) for motif in (pair.first, pair.second))
        described.append(f"{first} with {second}" + (f" ({pair.gap} bp apart)" if spaced else ""))
    parts: list[Text | Table] = [Table(HEADER[: len(rows[0])], rows, sortable=True), note(NOTE)]
    if len(pairs) > len(rows):
        parts.insert(0, Text(f"These are the first {len(rows)} of {len(pairs):,} pairs."))
    return Section("Pairs", parts, [f"Together more often than chance: {listing(described, 3)}."])


def motif_cell(motif: str, names: Mapping[str, str]) -> Cell:
    return Cell([strong(names[motif]), note(motif)] if motif in names else [strong(motif)])
