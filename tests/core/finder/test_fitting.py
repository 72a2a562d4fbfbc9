import numpy as np

from motifprint.core.finder.contrast import Contrast, Null
from motifprint.core.finder.fitting import LEAST_EVIDENCE, fitted
from motifprint.core.motif import UNIFORM, from_iupac
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.settings.find_motifs import FinderSettings


def test_a_part_of_a_stronger_motif_is_dropped_however_well_it_tested():
    whole, part, other = (
        0.96 * from_iupac(w) + 0.01 for w in ("TTCAGCACCATGGACAGCGCC", "GGACAGCG", "TGACTCAT")
    )
    rng = np.random.default_rng(0)
    sequences, _ = planted_sequences([whole, other], [0.3, 0.2], 600, rng)
    contrast = Contrast.with_shuffles(sequences, Null(UNIFORM, "dinucleotide", rng), 4)
    passed = {key: contrast.evaluate(matrix) for key, matrix in enumerate((whole, part, other))}
    assert passed[1].evidence > 100
    assert list(fitted(passed, set(passed), contrast, FinderSettings())) == [0, 2]


def test_a_sharp_motif_needs_few_sites():
    matrix, rng = 0.96 * from_iupac("CAAAATGGC") + 0.01, np.random.default_rng(0)
    sequences, _ = planted_sequences([matrix], [0.03], 500, rng)
    contrast = Contrast.with_shuffles(sequences, Null(UNIFORM, "dinucleotide", rng), 4)
    candidate = contrast.evaluate(matrix)
    assert candidate.evidence < LEAST_EVIDENCE
    assert list(fitted({0: candidate}, set(), contrast, FinderSettings())) == [0]
