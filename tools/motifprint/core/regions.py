"""Stretches of DNA together with where they lie."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motifprint.core.arrays import Ints
from motifprint.core.dna import Sequences
from motifprint.core.names import distinct

log = logging.getLogger(__name__)

_PLACE = re.compile(r"(?:.*::)?(.+):(\d{1,12})-(\d{1,12})(?:\([+.]?\))?")  # as bedtools getfasta names


@dataclass(frozen=True)
class Regions:
    sequences: Sequences
    contigs: Sequence[str]
    contig: Ints  # for each sequence, its number in `contigs`
    start: Ints

    @classmethod
    def from_ids(cls, ids: Sequence[str], sequences: Sequences) -> "Regions":
        """A sequence named `contig:start-end`, as in BED, lies there. Any other is a contig of its own.

        Such contigs get names that differ, or else their sites could not be told apart.
        """
        names, start, unplaced = list(ids), np.zeros(len(ids), np.int64), []
        placed = set()
        for row, (name, length) in enumerate(zip(ids, sequences.lengths.tolist(), strict=True)):
            place = _PLACE.fullmatch(name)
            if place and int(place[3]) - int(place[2]) == length:
                names[row], start[row] = place[1], int(place[2])
                placed.add(place[1])
            else:
                unplaced.append(row)
        for row, name in zip(unplaced, distinct([ids[row] for row in unplaced], placed), strict=True):
            names[row] = name
        if repeats := sum(names[row] != ids[row] for row in unplaced):
            log.warning("%d sequences repeat an id, and get a number after it in the sites.", repeats)
        numbers: dict[str, int] = {}
        contig = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)
        return cls(sequences, list(numbers), contig, start)

    def place(self, positions: Ints) -> tuple[Ints, Ints]:
        """For positions in `sequences.bases`, the contig of each and its coordinate there."""
        rows, offsets = self.sequences.locate(positions)
        return self.contig[rows], self.start[rows] + offsets
