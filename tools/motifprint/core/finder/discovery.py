"""From sequences to tested motifs: search in one part, test in the rest, then fit on all."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from motifprint.core.arrays import Floats, Ints, Mask, shares
from motifprint.core.dataset import Sample
from motifprint.core.dna import N, Sequences
from motifprint.core.finder.contrast import Candidate, Contrast
from motifprint.core.finder.fitting import fitted
from motifprint.core.finder.search import Search
from motifprint.core.finder.shuffles import AgainstShuffles, Shuffler
from motifprint.core.finder.significance import unseen_rows, verdicts
from motifprint.core.finder.sites import Searchable
from motifprint.core.motif import Motif
from motifprint.core.repeats import find_repeats
from motifprint.core.statistics import benjamini_hochberg
from motifprint.errors import InputError
from motifprint.settings.find_motifs import FEWEST_UNSEEN, FinderSettings

SHUFFLES, TEST_SHUFFLES = 4, 10  # of each sequence
CERTAIN = 1e-4  # a q-value


@dataclass(frozen=True)
class Guidance:
    """What a model says about each base of the sequences that are searched."""

    attribution: Floats | None = None
    in_site: Mask | None = None  # if given, the search keeps to these bases


Guide = Callable[[Sequences, Sequences], Guidance]  # from the positives and their negatives


@dataclass(frozen=True)
class Finding:
    motif: Motif
    threshold: float  # bits, against the background
    enrichment: float  # at that threshold
    central: bool  # whether it was found and tested in the sequences' centres alone
    log_p: float
    log_q: float


@dataclass(frozen=True)
class Discovery:
    findings: list[Finding]  # those with the most evidence first
    background: Floats
    tested: int  # candidates
    unseen: int  # bound sequences that they were tested on


def discover(sample: Sample, seen: Ints, guide: Guide, settings: FinderSettings) -> Discovery:
    """`seen` are the fingerprints of the sequences that the model behind `guide` has learnt from."""
    rng = np.random.default_rng(settings.seed)
    # In random order, since of each repeat the first copy stays, and that must favour neither class.
    sample = sample.take(rng.permutation(len(sample.ids)))
    repeats = find_repeats(sample.sequences)
    unseen = unseen_rows(
        repeats.family, np.isin(sample.sequences.fingerprints(), seen), settings.unseen_share, rng
    )
    check_split(sample.labels, unseen)
    sequences = sample.sequences.masked(repeats.copies)
    background = tempered_background(sequences)

    def contrast(rows: Mask, shuffles: int) -> Contrast:
        bound, unbound = (sequences.take(np.flatnonzero(rows & (sample.labels == label))) for label in (1, 0))
        if unbound:
            return Contrast(Searchable(bound), Searchable(unbound), background)
        return AgainstShuffles.of(bound, background, Shuffler(settings.shuffle, rng), shuffles)

    candidates = guided_search(contrast(~unseen, SHUFFLES), guide, settings)
    level = settings.alpha / max(len(candidates), 1)
    tested = list(verdicts(candidates, contrast(unseen, TEST_SHUFFLES), level))
    log_p = np.array([verdict.log_p for verdict in tested])
    log_q = benjamini_hochberg(log_p)
    ranked = sorted(range(len(tested)), key=lambda index: -tested[index].evidence)
    passed = {index: candidates[index] for index in ranked if log_q[index] < math.log(settings.alpha)}

    certain = {index for index in passed if log_q[index] < math.log(CERTAIN)}

    findings, whole = [], contrast(np.ones_like(unseen), SHUFFLES)
    for index, final in fitted(passed, certain, whole, settings).items():
        motif = Motif("", final.matrix, log_e=log_p[index] + math.log(len(candidates)))
        findings.append(
            Finding(motif, final.threshold, final.enrichment, final.central, log_p[index], log_q[index])
        )
    return Discovery(findings, background, len(candidates), int(np.sum(unseen & sample.labels)))


def check_split(labels: Mask, unseen: Mask) -> None:
    for label in np.unique(labels):
        kind, count = "bound" if label else "negative", np.sum(unseen & (labels == label))
        if count < FEWEST_UNSEEN or not np.any(~unseen & (labels == label)):
            raise InputError(
                f"of {np.sum(labels == label)} {kind} sequences, {count} are distinct and new to the model, "
                "too few to test motifs on. Give more sequences, or train with a higher --test-share."
            )


def tempered_background(sequences: Sequences) -> Floats:
    """Halfway between the sequences' own bases and even ones, which many users will scan with."""
    counts = np.array([np.count_nonzero(sequences.bases == base) + 1 for base in range(N)])
    return shares(np.sqrt(counts + counts[::-1]))


def guided_search(contrast: Contrast, guide: Guide, settings: FinderSettings) -> list[Candidate]:
    positives = contrast.positives.sequences
    guidance = guide(positives, contrast.reshuffled(1).negatives.sequences)
    if guidance.in_site is not None:
        contrast = contrast.masked(~guidance.in_site)
    return list(islice(Search(contrast, guidance.attribution, settings.widest), settings.most_motifs))
