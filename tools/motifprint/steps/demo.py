"""motifprint demo: the whole chain on a simulated sample, in which the truth is known."""

import logging
from pathlib import Path
from typing import NamedTuple

from motifprint.core.likeness import likeness
from motifprint.core.motif import Motif
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.motifs import read_motifs, write_meme
from motifprint.formats.staging import staging
from motifprint.settings.simulation import SimulationSettings
from motifprint.steps.run import MOTIFS, Inputs, NamedMotif, run
from motifprint.steps.simulate_sample import simulate_sample

log = logging.getLogger(__name__)

# JASPAR's motifs of CTCF, GATA1, FOS::JUN, NFYA and SPI1: long and short ones, and a palindrome.
PLANTED = ("MA0139", "MA0035", "MA0099", "MA0060", "MA0080")
RECOVERED = 0.85  # the likeness that a motif must have to a planted one


class Outcome(NamedTuple):
    motifs: list[NamedMotif]
    recovered: dict[str, str | None]  # by planted factor, the motif that is its


def planted_motifs() -> list[Motif]:
    by_id = {motif.name.partition(".")[0]: motif for motif in read_jaspar("vertebrates")}
    return [by_id[name] for name in PLANTED]


def demo(output: Path) -> Outcome:
    """Leave what `run` does in `output`, and the simulated sample in its subfolder `sample`."""
    planted = planted_motifs()
    with staging() as stage:
        folder = stage.folder(output / "sample", replaces=())
        log.info("Simulating ATAC-seq reads, with sites of %s.", ", ".join(motif.label for motif in planted))
        sample = simulate_sample(folder, planted, SimulationSettings())
        write_meme(folder / "planted.meme", planted)
    reads, peaks, genome = (
        output / "sample" / path.name for path in (sample.reads, sample.peaks, sample.genome)
    )
    motifs = run(Inputs(reads=[reads], peaks=peaks, genome=genome), output)
    found = read_motifs(output / MOTIFS)
    recovered = {
        truth.label: next(
            (motif.name for motif in found if likeness(motif.matrix, truth.matrix) >= RECOVERED), None
        )
        for truth in planted
    }
    return Outcome(motifs, recovered)
