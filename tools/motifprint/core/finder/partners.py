"""Seeds for composite motifs: words that lie at a fixed distance from the sites of a known motif.

They are a second factor's site, as PBX's is beside NFY's, or the other half of a dimer. Only some of the
known motif's sites have one, so its own matrix does not grow to hold them.
"""

from collections.abc import Iterator

import numpy as np

from motifprint.core.arrays import Bases
from motifprint.core.dna import N
from motifprint.core.finder.contrast import Candidate, Contrast
from motifprint.core.kmers import Vocabulary

WORD, REACH = 4, 18  # bp
MOST_SITES, MOST_PARTNERS = 3000, 8
LEAST_EVIDENCE = 9  # the logarithm of the number of words and distances that are tried
LEAST_FOLD = 2  # times as common as at other distances

_WORDS = Vocabulary(WORD, both_strands=False)


def partner_seeds(candidate: Candidate, contrast: Contrast, widest: int) -> Iterator[Bases]:
    """The candidate's consensus with one such word each, the best first, and N between the two."""
    width = len(candidate.matrix)
    reach = min(REACH, widest - width)
    if reach < WORD:
        return
    windows = contrast.positives.windows(candidate.bound, width, reach, MOST_SITES)
    starts = np.r_[: reach - WORD + 1, reach + width : 2 * reach + width - WORD + 1]
    codes, kinds = _WORDS.nodes(windows)[:, starts], len(_WORDS) + 1  # the last holds an unknown base
    consensus = np.where(candidate.matrix.max(axis=1) > 0.5, candidate.matrix.argmax(axis=1), N)
    for _ in range(MOST_PARTNERS):
        cells = codes + kinds * np.arange(len(starts))
        counts = np.bincount(cells.ravel(), minlength=kinds * len(starts)).reshape(-1, kinds)[:, :-1]
        usual = counts.mean(axis=0) + 0.25
        evidence = counts * np.log(np.maximum(counts, 1) / usual) - counts + usual  # of a Poisson count
        evidence[counts <= LEAST_FOLD * usual] = 0
        place, word = divmod(int(evidence.argmax()), len(_WORDS))
        if evidence[place, word] < LEAST_EVIDENCE:
            return
        seed, start = np.pad(consensus.astype(np.uint8), reach, constant_values=N), starts[place]
        seed[start : start + WORD] = _WORDS.kmers[word]
        yield seed[min(reach, start) : max(reach + width, start + WORD)]
        codes = codes[codes[:, place] != word]  # or the next would be the same word, shifted
