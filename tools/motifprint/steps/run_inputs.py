"""The files that motifprint run can start from, and which of them go together."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from motifprint.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Inputs:
    reads: Sequence[Path] = ()
    samples: Path | None = None
    peaks: Path | None = None
    scores: Path | None = None
    footprints: Path | None = None
    genome: Path | None = None
    blacklist: Path | None = None
    sequences: Path | None = None
    negatives: Path | None = None
    database: Path | None = None
    init: Path | None = None

    def __post_init__(self) -> None:
        starts = (self.reads, self.samples, self.scores or self.footprints, self.sequences)
        if sum(map(bool, starts)) > 1 or not (any(starts[2:]) or self.peaks):
            raise InputError(
                "give one starting point: --reads or --samples with --peaks, --scores and --footprints, "
                "--peaks, or --sequences."
            )
        if self.sequences and (self.peaks or self.genome or self.blacklist):
            raise InputError("--sequences are used as they are. Leave out --peaks, --genome and --blacklist.")
        if not (self.sequences or self.genome):
            raise InputError("give the --genome that the other files are on.")
        if pipe := next((path for path in self.paths() if path.is_fifo()), None):
            raise InputError(
                f"{pipe} is a pipe, but several steps read it. Give a file, which may be gzipped."
            )

    def paths(self) -> list[Path]:
        return [*self.reads, *(path for path in vars(self).values() if isinstance(path, Path))]
