import numpy as np
import pytest

from motifprint.core.finder.shuffles import AgainstShuffles, Shuffler
from motifprint.core.motif import UNIFORM
from motifprint.core.simulation.sequences import planted_sequences


@pytest.fixture
def contrast_of():
    """Sequences with those matrices in those shares of them, against their shuffles."""

    def make(matrices, shares, count=2000):
        rng = np.random.default_rng(0)
        sequences, _ = planted_sequences(matrices, shares, count, rng)
        return AgainstShuffles.of(sequences, UNIFORM, Shuffler("dinucleotide", rng), 4)

    return make
