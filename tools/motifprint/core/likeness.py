"""How alike matrices are: the correlation of two whole ones, from 0 to 1, at their best offset and strand."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from motifprint.core.arrays import Floats
from motifprint.core.motif import UNIFORM, Motif


class Matrices:
    """Matrices side by side, for comparing one with all of them at once."""

    def __init__(self, matrices: Sequence[Floats] = ()) -> None:
        self._rows = np.zeros((len(matrices), max((matrix.size for matrix in matrices), default=0)), "f")
        for row, matrix in zip(self._rows, matrices, strict=True):
            row[: matrix.size] = _direction(matrix)

    def add(self, matrix: Floats) -> None:
        count, size = self._rows.shape
        rows = np.zeros((count + 1, max(size, matrix.size)), "f")
        rows[:count, :size], rows[count, : matrix.size] = self._rows, _direction(matrix)
        self._rows = rows

    def likeness(self, matrix: Floats) -> Floats:
        """Of the matrix to each."""
        size, own = self._rows.shape[1], _direction(matrix)
        gap = np.zeros(size, "f")
        both_strands = np.concatenate([gap, own, gap, own[::-1], gap])
        offsets = sliding_window_view(both_strands, size)[::4]
        best: Floats = (offsets.copy() @ self._rows.T).max(axis=0)
        return best


def likeness(one: Floats, other: Floats) -> float:
    return float(Matrices([other]).likeness(one)[0])


def likenesses(motifs: Sequence[Motif]) -> Floats:
    """[motif, motif]"""
    together = Matrices([motif.matrix for motif in motifs])
    table = np.array([together.likeness(motif.matrix) for motif in motifs]).reshape(len(motifs), len(motifs))
    symmetric: Floats = np.maximum(table, table.T)  # it is so already, but for rounding
    return symmetric


def _direction(matrix: Floats) -> Floats:
    """From even probabilities towards the matrix's, as a vector of length 1."""
    centred = (matrix - UNIFORM).ravel()
    direction: Floats = (centred / (np.sqrt(centred @ centred) or 1)).astype("f")
    return direction
