"""The part of the page on a study: what changed between conditions, and whether the samples agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from motifprint.core.arrays import Floats, Ints
from motifprint.core.motif import Motif
from motifprint.core.study.results import MEASURES, MotifChange
from motifprint.report import plots, study_plots
from motifprint.report.page import Cell, Picture, Section, Table, Text, note, strong
from motifprint.report.quality import Metrics
from motifprint.report.wording import count, listing, probability
from motifprint.settings.compare_samples import CHANGE_LEVEL, SHOWN_PROFILES

SHOWN_MOTIFS, MOST_LABELS = 25, 10
UNITS = {"protection": "Change in the share of cuts prevented", "accessibility": "Change in cuts (log2)"}
WORDS = {"protection": ("Less protected", "More protected"), "accessibility": ("Less open", "More open")}
NOTES = (
    "Protection: the share of Tn5's cuts that is missing at a motif's sites, against their flanks and the "
    "sample's own Tn5 bias. It is a mean over all sites, bound or not. Accessibility: the cuts around the "
    "sites, as a log2 ratio to the study's mean. Both are set against places in the peaks of like GC content "
    "and openness, at equal depth and with like fragments.",
    "Cuts: those around the sites over those that the bias predicts, by condition. The band is the motif.",
    "Related factors bind the same motif, so it names a family and not one protein. Check which members your "
    "samples express.",
)


@dataclass(frozen=True)
class Study:
    """The file of compare-samples --metrics."""

    conditions: list[str]  # the reference first
    samples: list[Metrics]
    motifs: list[Metrics]  # the surest change first, with the measured ones alone
    changes: list[MotifChange]

    @property
    def groups(self) -> Ints:
        return np.array([self.conditions.index(sample["condition"]) for sample in self.samples])

    @property
    def tested(self) -> bool:
        return any(row.protection_q is not None for row in self.changes)

    def values(self, measure: str) -> Floats:
        return np.array([motif[measure] for motif in self.motifs], float)

    def rows(self, condition: str) -> list[MotifChange]:
        """In the order of the motifs."""
        by_name = {row.motif: row for row in self.changes if row.condition == condition}
        return [by_name[motif["motif"]] for motif in self.motifs]


def study_sections(metrics: Metrics) -> list[Section]:
    motifs = [motif for motif in metrics["motifs"] if None not in motif["protection"]]
    changes = [MotifChange(**row) for row in metrics["changes"]]
    study = Study(metrics["conditions"], metrics["samples"], motifs, changes)
    if not motifs:
        return [Section("Samples", [sample_table(study)], warnings=metrics["warnings"])]
    return [
        Section("Changes between conditions", overview(study), findings(study), metrics["warnings"]),
        Section("Top motifs of the comparison", [legend(study), change_table(study), *map(note, NOTES)]),
        Section("Motifs by sample", heat_maps(study)),
        Section("Samples", [*component_plots(study), sample_table(study)]),
    ]


def column(rows: Sequence[MotifChange], name: str) -> Floats:
    return np.array([getattr(row, name) for row in rows], float)


def findings(study: Study) -> list[str]:
    sizes = listing(
        f"{n} of {name}" for name, n in zip(study.conditions, np.bincount(study.groups), strict=True)
    )
    found = [f"{count(len(study.motifs), 'motif')} measured in {len(study.samples)} samples: {sizes}."]
    for condition in study.conditions[1:] if study.tested else ():
        against = f"in {condition} than in {study.conditions[0]}"
        rows = [row for row in study.changes if row.condition == condition and row.changed]
        for measure, rises in product(MEASURES, (True, False)):
            own = [row for row in rows if row.called(measure) and not row.follows]
            if titles := [row.title for row in own if (getattr(row, f"{measure}_change") > 0) == rises]:
                found.append(f"{WORDS[measure][rises]} {against}: the sites of {listing(titles)}.")
        leading = {row.title for row in rows if not row.follows}
        if titles := [row.title for row in rows if row.title not in leading]:
            found.append(f"Changed too, but at sites that they share with those: {listing(titles)}.")
        if not rows:
            found.append(f"No motif is more or less protected or open {against}, at q < {CHANGE_LEVEL}.")
    return found


def overview(study: Study) -> list[Text | Picture]:
    parts: list[Text | Picture] = []
    ranks = np.arange(1, len(study.motifs) + 1)
    for condition in study.conditions[1:]:
        rows = study.rows(condition)
        parts.append(strong(f"{condition} against {study.conditions[0]}"))
        if not study.tested:
            protection, accessibility = (column(rows, f"{measure}_change") for measure in MEASURES)
            parts.append(
                study_plots.effect_sizes(protection, accessibility, ranks * (ranks <= SHOWN_PROFILES))
            )
        for measure in MEASURES if study.tested else ():
            called = np.array([row.called(measure) for row in rows])
            labels = ranks * (called & (np.cumsum(called) <= MOST_LABELS) & (ranks <= SHOWN_MOTIFS))
            change, p = column(rows, f"{measure}_change"), column(rows, f"{measure}_p")
            parts.append(study_plots.volcano(measure.capitalize(), UNITS[measure], change, p, called, labels))
    coloured = f" Coloured ones changed at q < {CHANGE_LEVEL}." if study.tested else ""
    return [*parts, note(f"Each dot is a motif, with its number in the next table.{coloured}")]


def legend(study: Study) -> Table:
    keys = [(Cell([study_plots.key(number)]), name) for number, name in enumerate(study.conditions)]
    return Table((), keys)


def change_table(study: Study) -> Table:
    by_condition = [study.rows(condition) for condition in study.conditions[1:]]
    table = []
    for number, facts in enumerate(study.motifs[:SHOWN_MOTIFS]):
        rows = [own[number] for own in by_condition]
        drawn = "profiles" in facts
        if not (drawn or any(row.changed for row in rows)):
            break
        cells: list[Cell | str] = [str(number + 1), factor_cell(rows[0], facts), f"{rows[0].sites:,}"]
        for measure in MEASURES:
            dots = study_plots.sample_values(np.array(facts[measure], float), study.groups)
            cells += [change_cell(rows, measure), Cell([dots] if drawn else [])]
        profiles = (
            [study_plots.cut_profiles(np.array(facts["profiles"]), len(facts["matrix"]))] if drawn else []
        )
        table.append([*cells, Cell(profiles)])
    header = ["Motif", "Factor", "Sites", "Protection", "By sample", "Accessibility", "By sample", "Cuts"]
    return Table(header, table)


def factor_cell(row: MotifChange, facts: Metrics) -> Cell:
    parts: list[Text | Picture] = [strong(row.title)]
    if "matrix" in facts:
        motif = Motif(row.motif, np.array(facts["matrix"], float))
        parts.append(plots.logo(motif, 0, (0, motif.width), 36))
    members = row.members.split(", ")
    notes = [listing(members, 5) if len(members) > 1 else "", f"{row.motif} ({row.source})", row.note]
    return Cell([*parts, *map(note, filter(None, notes))])


def change_cell(rows: Sequence[MotifChange], measure: str) -> Cell:
    parts = []
    for row in rows:
        change, q = getattr(row, f"{measure}_change"), getattr(row, f"{measure}_q")
        text = f"{row.condition}: {change:+.2f}" if len(rows) > 1 else f"{change:+.2f}"
        parts.append(Text(text, "strong" if row.called(measure) else "plain"))
        if q is not None:
            parts.append(note(f"q = {probability(q)}"))
    return Cell(parts)


def heat_maps(study: Study) -> list[Text | Picture]:
    order, shown = np.argsort(study.groups, kind="stable"), min(len(study.motifs), SHOWN_MOTIFS)
    maps = [
        study_plots.heat_map(
            name.capitalize(), study.values(name)[:shown, order], order + 1, study.groups[order]
        )
        for name in MEASURES
    ]
    names = "; ".join(f"{n} {row.title}" for n, row in enumerate(study.rows(study.conditions[1])[:shown], 1))
    caution = (
        "The motifs are those that differ most between the conditions, so a pattern here is no evidence."
    )
    return [*maps, note(f"Each row is shown against its own mean. {caution}"), note(f"Motifs: {names}.")]


def component_plots(study: Study) -> list[Text | Picture]:
    """A motif weighs by the root of its sites, or those with the fewest would fill the plot with noise."""
    if min(len(study.motifs), len(study.samples) - 1) < 2:
        return []
    weights = np.sqrt(column(study.rows(study.conditions[1]), "sites"))
    pictures = []
    for name in MEASURES:
        scores, shares = principal_components(study.values(name).T * weights / weights.mean())
        pictures.append(study_plots.components(name.capitalize(), scores, shares, study.groups))
    advice = "A sample that lies far from its replicates may be mislabelled, or a poor library."
    return [*pictures, note(f"The samples on the first two principal components of all motifs. {advice}")]


def principal_components(values: Floats) -> tuple[Floats, Floats]:
    """The rows' scores on the first two, and those components' shares of the variance."""
    left, sizes, _ = np.linalg.svd(values - values.mean(axis=0), full_matrices=False)
    return left[:, :2] * sizes[:2], sizes[:2] ** 2 / (np.sum(sizes**2) or 1)


def sample_table(study: Study) -> Table:
    keys = [study_plots.key(number) for number in range(len(study.conditions))]
    paired = any(sample["batch"] for sample in study.samples)
    rows: list[list[Cell | str]] = [
        [
            str(number),
            Cell([Text(sample["sample"])]),
            Cell([Table((), [[Cell([keys[group]]), Cell([Text(sample["condition"])])]])]),
            *([sample["batch"]] if paired else []),
            f"{sample['reads']:,}",
            f"{sample['cuts_in_peaks'] / sample['reads']:.0%}",
            f"{sample['median_fragment']} bp" if sample["median_fragment"] else "not known",
        ]
        for number, (sample, group) in enumerate(zip(study.samples, study.groups, strict=True), 1)
    ]
    batch = ["Batch or donor"] if paired else []
    return Table(["Sample", "Name", "Condition", *batch, "Reads used", "In peaks", "Median fragment"], rows)
