"""The middles of sequences, where the sites lie in windows around footprints."""

import numpy as np

from motifprint.core.arrays import Mask, spans
from motifprint.core.dna import Sequences

CENTRE = 35  # bp: a motif, and how far from a footprint's middle it may lie


def centres(sequences: Sequences) -> Mask:
    """Along the bases: the middle of each sequence, and the N that ends it."""
    widths, kept = np.minimum(sequences.lengths, CENTRE), np.zeros(len(sequences.bases), np.bool_)
    kept[spans(sequences.bounds[:-1] + (sequences.lengths - widths) // 2, widths)] = True
    kept[sequences.bounds[1:] - 1] = True
    return kept


def cropped(sequences: Sequences) -> Sequences:
    kept = centres(sequences)
    return Sequences(sequences.bases[kept], np.r_[0, np.cumsum(kept)][sequences.bounds])
