"""The table of motifs that run and demo print."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from motifprint.steps.run import NamedMotif

SHOWN_MEMBERS = 4


def print_motifs(motifs: Sequence["NamedMotif"]) -> None:
    if not motifs:
        typer.echo("No motif is significant.")
        return
    table = [("motif", "sites", "enrichment", "q-value", "name", "resembles", "note")]
    for row, name in motifs:
        members = name.family.members if name else ()
        shown = ", ".join(members[:SHOWN_MEMBERS]) + (", ..." if len(members) > SHOWN_MEMBERS else "")
        family = name.family.name if name else "-"
        table.append(
            (row.motif, str(row.sites), f"{row.enrichment:.1f}", row.q_value, family, shown, row.note)
        )
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        typer.echo("  ".join(map(str.ljust, cells, widths)).rstrip())
