from motifprint.core.finder.fitting import LEAST_EVIDENCE, fitted
from motifprint.core.motif import from_iupac
from motifprint.settings.find_motifs import FinderSettings


def test_a_part_of_a_stronger_motif_is_dropped_however_well_it_tested(contrast_of):
    whole, part, other = (
        0.96 * from_iupac(w) + 0.01 for w in ("TTCAGCACCATGGACAGCGCC", "GGACAGCG", "TGACTCAT")
    )
    contrast = contrast_of([whole, other], [0.3, 0.2], 600)
    passed = {key: contrast.evaluate(matrix) for key, matrix in enumerate((whole, part, other))}
    assert passed[1].evidence > 100
    assert list(fitted(passed, set(passed), contrast, FinderSettings())) == [0, 2]


def test_a_sharp_motif_needs_few_sites(contrast_of):
    matrix = 0.96 * from_iupac("CAAAATGGC") + 0.01
    contrast = contrast_of([matrix], [0.03], 500)
    candidate = contrast.evaluate(matrix)
    assert candidate.evidence < LEAST_EVIDENCE
    assert list(fitted({0: candidate}, set(), contrast, FinderSettings())) == [0]
