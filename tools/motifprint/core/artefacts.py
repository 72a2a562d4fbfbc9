"""Motifs that are enriched for other reasons than a bound factor."""

import numpy as np

from motifprint.core.arrays import Floats
from motifprint.core.likeness import likeness
from motifprint.core.motif import UNIFORM, Motif, from_iupac

LOW_COMPLEXITY, TN5_BIAS = "low complexity", "Tn5 bias"

LONGEST_UNIT = 4
PERIODIC = 0.8
# What Tn5 prefers, as call-footprints measures it in yeast: the 9 bp that it spans, and their flanks.
TN5_SITES = ("GTYYWRRAC", "CWGTYYWRRACWG", "GCWCWGTYYWRRACWGWGC")
LIKE_TN5 = 0.65  # no motif of JASPAR comes this close


def artefact(motif: Motif) -> str:
    """Why to distrust the motif, or nothing."""
    if any(
        periodicity(motif.matrix, unit) >= PERIODIC
        for unit in range(1, min(LONGEST_UNIT, motif.width // 2) + 1)
    ):
        return LOW_COMPLEXITY
    return TN5_BIAS if any(likeness(motif.matrix, from_iupac(site)) >= LIKE_TN5 for site in TN5_SITES) else ""


def periodicity(matrix: Floats, unit: int) -> float:
    """The correlation of the columns with those `unit` further on."""
    earlier, later = (matrix[:-unit] - UNIFORM).ravel(), (matrix[unit:] - UNIFORM).ravel()
    return float(earlier @ later / (np.sqrt((earlier @ earlier) * (later @ later)) or 1))
