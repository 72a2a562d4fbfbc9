"""The matrices that are reported: those that passed the test, fitted on all sequences, each factor once."""

from collections.abc import Iterator
from dataclasses import replace

from motifprint.core.arrays import Floats
from motifprint.core.finder.contrast import Candidate, Contrast
from motifprint.core.finder.polish import polished
from motifprint.core.finder.refinement import COLUMN_BITS, best_stretch, refine
from motifprint.core.likeness import Matrices, likeness
from motifprint.core.motif import Motif
from motifprint.settings.find_motifs import NARROWEST_MOTIF, FinderSettings

FIT_STEPS = 2
LEAST_EVIDENCE = 22  # in the whole sample: a vague matrix with less is too uncertain to find sites with
SHARP = 3  # the enrichment from which a few sites are enough
LEAST_OWN_EVIDENCE = 8  # beyond stronger motifs, whose weak sites come back as faint copies
SAME_MOTIF = 0.75  # in likeness
STILL_THE_SAME = 0.8  # the likeness that a refitted matrix must keep, for its test to speak of it


def fitted(
    passed: dict[int, Candidate], certain: set[int], contrast: Contrast, settings: FinderSettings
) -> dict[int, Candidate]:
    """`passed` has the strongest first, and those that stay keep their keys.

    The `certain` ones did so well in the test that they need no LEAST_EVIDENCE.
    """
    kept = {
        key: candidate
        for key, candidate in in_turn(passed, contrast, FIT_STEPS, settings.widest)
        if key in certain
        or candidate.enrichment >= SHARP
        or contrast.part(candidate.central).evaluate(candidate.matrix).evidence >= LEAST_EVIDENCE
    }
    matrices = [candidate.matrix for candidate in kept.values()]
    if settings.polish and kept:
        matrices = polished(list(kept.values()), contrast)
    final = {
        key: replace(kept[key], matrix=trimmed(matrix)) for key, matrix in zip(kept, matrices, strict=True)
    }
    return dict(in_turn(final, contrast, 0, settings.widest))


def in_turn(
    candidates: dict[int, Candidate], rest: Contrast, steps: int, widest: int
) -> Iterator[tuple[int, Candidate]]:
    """Refine each on what the earlier ones leave, and pass over those that add nothing to them."""
    stronger = Matrices()
    for key, tested in candidates.items():
        part = rest.part(tested.central)
        start = part.evaluate(tested.matrix)
        refined = refine(start, part, steps, widest)
        candidate = refined if likeness(refined.matrix, tested.matrix) >= STILL_THE_SAME else start
        if candidate.evidence >= LEAST_OWN_EVIDENCE and all(stronger.likeness(candidate.matrix) < SAME_MOTIF):
            stronger.add(candidate.matrix)
            yield key, candidate
        rest = rest.without(candidate.weights, candidate.threshold)


def trimmed(matrix: Floats) -> Floats:
    return matrix[best_stretch(Motif("", matrix).information - COLUMN_BITS, NARROWEST_MOTIF, len(matrix))]
