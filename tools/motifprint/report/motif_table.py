"""The table of motifs, and what it comes to in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from motifprint.core.arrays import Floats
from motifprint.core.artefacts import artefact
from motifprint.core.centrality import Centrality
from motifprint.core.families import Family
from motifprint.core.matching import Match
from motifprint.core.motif import Motif
from motifprint.core.protection import PROTECTED_MOTIF, Call
from motifprint.core.scan_tables import MotifSummary
from motifprint.report import plots
from motifprint.report.page import Cell, Section, Table, Text, note, strong
from motifprint.report.wording import count, from_log, listing, probability
from motifprint.settings.scan_motifs import FALSE_DISCOVERY_RATE

MOST_ROWS = 50
MOST_MATCHES = 3
OVERHANG = 5  # positions of a known motif shown beyond each end

NOTES = {
    "Factor": "Factor: related factors bind the same motif, so it names a family and not one protein. Check "
    "which members your sample expresses.",
    "Logo": "Logo: the motif, and under it the closest known motifs, aligned.",
    "E-value": "E-value: how many motifs as enriched as this one would turn up by chance. Smaller is better.",
    "Centrality": "Centrality: how many times more sites lie in the middle fifth of the sequences than would "
    "if they were spread evenly. Sites that cause a footprint or a peak tend to lie at its centre.",
    "Footprint": "Footprint: protection is a cautious estimate of the chance that a site has a higher "
    "footprint score than a place of like depth and sequence; 0.5 is none, and 'protected' takes "
    f"{PROTECTED_MOTIF} as well as q \N{LESS-THAN OR EQUAL TO} {FALSE_DISCOVERY_RATE}. Many factors bind "
    "without leaving a footprint, so 'no footprint detected' does not mean that a factor is absent.",
    "Cut profile": "Cut profile: Tn5 cuts by distance from the sites in bp, against what Tn5's preference "
    "for the sequence predicts, smoothed (blue) and by base (grey). A footprint is a dip around the shaded "
    "motif. Runs of A or T dip without a factor too; the footprint call allows for that.",
    "Score profile": "Score profile: the mean footprint score by distance from the sites in bp. A footprint "
    "is a rise over the shaded motif.",
}


@dataclass(frozen=True)
class Entry:
    """All that is known of one motif."""

    motif: Motif
    family: Family | None = None
    matches: Sequence[Match] | None = None  # the best first; None if it was compared with nothing
    summary: MotifSummary | None = None
    centrality: Centrality | None = None
    profile: Floats | None = None

    @property
    def title(self) -> str:
        return self.family.name if self.family and not self.doubt else self.motif.name

    @cached_property
    def doubt(self) -> str:
        """Why a discovered motif may be no factor's. Those of a database have no E-value."""
        return "" if self.motif.log_e is None else artefact(self.motif)

    @property
    def call(self) -> str:
        return self.summary.call if self.summary else ""


def motif_section(
    entries: Sequence[Entry], known: Mapping[str, Motif], profile_of: Literal["cuts", "scores"]
) -> Section:
    """`known` has the targets of the matches, as far as they are at hand."""
    if not entries:
        advice = (
            "The sequences may be too few or too noisy. Try more peaks, deeper or pooled reads, or scan for "
            "known motifs with scan-motifs, which needs less data than discovering them."
        )
        return Section("Motifs", [], [f"No motif was found. {advice}"])
    shown = entries[:MOST_ROWS]
    profile_title = "Cut profile" if profile_of == "cuts" else "Score profile"
    columns = {
        "Factor": [factor_cell(entry) for entry in shown],
        "Logo": [logo_cell(entry, known, rank) for rank, entry in enumerate(shown)],
        "E-value": [e_value_cell(entry.motif) for entry in shown],
        "Sites": [sites_cell(entry) for entry in shown],
        "Centrality": [centrality_cell(entry.centrality) for entry in shown],
        "Footprint": [footprint_cell(entry.summary) for entry in shown],
        profile_title: [profile_cell(entry, profile_of) for entry in shown],
    }
    columns = {title: cells for title, cells in columns.items() if any(cell.parts for cell in cells)}
    parts: list[Text | Table] = [
        Table(list(columns), list(zip(*columns.values(), strict=True)), sortable=True)
    ]
    if len(entries) > len(shown):
        parts.insert(
            0, Text(f"These are the first {len(shown)} of {len(entries):,}; the tables hold them all.")
        )
    parts += [note(NOTES[title]) for title in columns if title in NOTES]
    trusted = [entry for entry in entries if not entry.doubt]
    findings = [naming_finding(trusted), *protection_findings(trusted)] if trusted else []
    if doubtful := [f"{entry.motif.name} ({entry.doubt})" for entry in entries if entry.doubt]:
        number = count(len(doubtful), "further motif" if trusted else "motif")
        findings.append(
            f"{number} may come from the DNA or from Tn5, not from a factor: {listing(doubtful, 3)}."
        )
    return Section("Motifs", parts, findings)


def naming_finding(entries: Sequence[Entry]) -> str:
    motifs, named = count(len(entries), "motif"), [entry.title for entry in entries if entry.family]
    if entries[0].matches is None:
        return f"This report covers {motifs}."
    if not named:
        return f"{motifs}, of which none resembles a known one. Is the database of the right taxon?"
    verb = "resembles a known one" if len(named) == 1 else "resemble known ones"
    share = "which" if len(named) == len(entries) else f"of which {len(named)}"
    return f"{motifs}, {share} {verb}: {listing(named)}."


def protection_findings(entries: Sequence[Entry]) -> list[str]:
    called = {call: [entry.title for entry in entries if entry.call == call] for call in Call}
    sentences = {
        Call.PROTECTED: "Protected from Tn5, as DNA under a protein is: the sites of {}.",
        Call.NO_FOOTPRINT: "No footprint detected, which does not rule binding out: {}.",
        Call.TOO_SHALLOW: "Too few reads or sites to tell: {}.",
    }
    return [sentences[call].format(listing(titles)) for call, titles in called.items() if titles]


def factor_cell(entry: Entry) -> Cell:
    if entry.doubt:
        return Cell([strong(f"Doubtful: {entry.doubt}"), note(entry.motif.name)])
    if entry.family is None:
        unknown = [] if entry.matches is None else [strong("No known match")]
        return Cell([*unknown, Text(entry.motif.name, "note" if unknown else "strong")])
    members = [note(listing(entry.family.members, 10))] if len(entry.family.members) > 1 else []
    return Cell([strong(entry.family.name), *members])


def logo_cell(entry: Entry, known: Mapping[str, Motif], rank: int) -> Cell:
    """Under the motif come the first members of its family, or else the closest match."""
    by_factor: dict[str, Match] = {}
    for match in entry.matches or ():
        if not by_factor or (entry.family and match.label in entry.family.members):
            by_factor.setdefault(match.label.upper(), match)
    matches = [(match, aligned_target(match, known)) for match in list(by_factor.values())[:MOST_MATCHES]]
    width = entry.motif.width
    edges = [0, width, *(edge - m.offset for m, target in matches if target for edge in (0, target.width))]
    span = max(min(edges), -OVERHANG), min(max(edges), width + OVERHANG)

    name = [note(entry.motif.name)] if entry.family and not entry.doubt else []
    rows = [[Cell([plots.logo(entry.motif, 0, span, 48)]), Cell(name)]]
    for match, target in matches:
        shape = plots.logo(target, -match.offset, span, 26) if target else note(match.target_consensus)
        doubt = "" if match.significant else ", not significant"
        rows.append([Cell([shape]), Cell([note(f"{match.label}, E = {probability(match.e_value)}{doubt}")])])
    return Cell([Table((), rows)], rank)


def aligned_target(match: Match, known: Mapping[str, Motif]) -> Motif | None:
    """On the strand that matched, unless the motif at hand is another one of that name."""
    target = known.get(match.target)
    if target is None or target.width != len(match.target_consensus):
        return None
    return target.reverse_complement() if match.orientation == "-" else target


def e_value_cell(motif: Motif) -> Cell:
    return Cell([]) if motif.log_e is None else Cell([Text(from_log(motif.log_e), "number")], motif.log_e)


def sites_cell(entry: Entry) -> Cell:
    """Those of the scan, or else those that the motif was made of."""
    if summary := entry.summary:
        return Cell(
            [Text(f"{summary.sites:,}"), note(f"in {count(summary.regions, 'region')}")],
            summary.sites,
        )
    return (
        Cell([]) if entry.motif.log_e is None else Cell([Text(f"{entry.motif.sites:,}")], entry.motif.sites)
    )


def centrality_cell(centrality: Centrality | None) -> Cell:
    if centrality is None:
        return Cell([])
    return Cell(
        [Text(f"{centrality.fold:.1f} times"), plots.position_histogram(centrality.counts)], centrality.fold
    )


def footprint_cell(summary: MotifSummary | None) -> Cell:
    if not (summary and summary.call):
        return Cell([])
    call = Text(summary.call, "strong" if summary.call == Call.PROTECTED else "plain")
    figures = [f"protection {summary.protection:.2f}", f"q = {probability(summary.q_value)}"]
    return Cell([call, *(note(figure) for figure in figures if summary.sites)], summary.protection)


def profile_cell(entry: Entry, of: Literal["cuts", "scores"]) -> Cell:
    if entry.profile is None or not entry.profile.any():
        return Cell([])
    order = entry.summary.protection if entry.summary else None
    return Cell([plots.site_profile(entry.profile, entry.motif.width, of)], order)
