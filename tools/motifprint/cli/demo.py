from pathlib import Path
from typing import Annotated

import typer

from motifprint.cli.command import command
from motifprint.cli.printing import print_motifs


@command
def demo(
    *, output: Annotated[Path, typer.Option(help="The folder for the results.", metavar="DIR")] = Path("demo")
) -> None:
    """Run the whole chain on a simulated sample, and say which of its planted motifs were recovered."""
    from motifprint.steps.demo import demo

    motifs, recovered = demo(output)
    print_motifs(motifs)
    typer.echo()
    for factor, motif in recovered.items():
        typer.echo(f"{factor}: recovered as {motif}" if motif else f"{factor}: missed")
    count = sum(map(bool, recovered.values()))
    typer.echo(f"Recovered {count} of {len(recovered)} planted motifs. The results are in {output}.")
