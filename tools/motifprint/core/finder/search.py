"""The search: try many seeds briefly, refine the best, set their sites aside, and look again."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice

import numpy as np

from motifprint.core.arrays import Bases, Floats
from motifprint.core.finder.centres import centres
from motifprint.core.finder.contrast import Candidate, Contrast
from motifprint.core.finder.extension import extended
from motifprint.core.finder.partners import partner_seeds
from motifprint.core.finder.refinement import refine
from motifprint.core.finder.seeds import ranked_seeds, seed_matrix
from motifprint.core.likeness import Matrices

SEEDS_IN_A_ROUND = 30
MOST_ROUNDS, MOST_BARREN = 14, 2  # in all, and in a row with nothing found
MOST_REPEATS = 3  # trials that come to a dominant motif again, after which their round ends
FULL_STEPS = 10
TRIAL_SHUFFLES = 2  # of each sequence
SAME_SEED, SAME_TRIAL = 0.7, 0.8  # the likeness from which a seed would only lead where another has, or did
LEAST_EVIDENCE = 16  # about what refining makes of pure noise
PROMISING, STRONG, DOMINANT = 10, 30, 100  # the evidence of trials
STILL_THERE = 0.5  # of a trial's evidence, once other motifs' sites are set aside
CLEAR = 0.5  # the share of a candidate's sites that chance does not explain
CENTRAL = 1.7  # times its share of the sites that the centre must hold, to be searched by itself


@dataclass
class Search:
    """Iterates over candidates, each enriched in what the earlier ones leave."""

    rest: Contrast
    attribution: Floats | None  # along the positives' bases
    widest: int
    vague: list[Candidate] = field(default_factory=list)

    def __iter__(self) -> Iterator[Candidate]:
        centre, crowding = centres(self.rest.positives.sequences), []
        for candidate in self.clear_candidates(central=False):
            crowding.append(centre[candidate.bound.start + len(candidate.matrix) // 2].mean() / centre.mean())
            yield candidate
        # In windows around footprints the flanks add only chance sites, which hide the weakest motifs.
        if crowding and np.median(crowding) >= CENTRAL:
            yield from self.clear_candidates(central=True)
        # The vague ones have waited, since each would swallow the sites of several.
        for trial in sorted(self.vague, key=lambda trial: -trial.evidence * trial.clarity):
            if refined := self.followed_up(trial):
                yield self.accepted(refined)

    def clear_candidates(self, central: bool) -> Iterator[Candidate]:
        spent, partners, barren = set[bytes](), list[Bases](), 0
        attribution = self.attribution
        if central and attribution is not None:
            attribution = attribution[centres(self.rest.positives.sequences)]
        # The model has not learnt the rarest motifs, so every other round goes by the counts alone.
        for weighting in islice(cycle([attribution, None]), MOST_ROUNDS):
            before, contrast = self.rest, self.rest.part(central)
            seeds = (word for word in ranked_seeds(contrast, weighting) if word.tobytes() not in spent)
            contrast = contrast.reshuffled(TRIAL_SHUFFLES)
            trials = {word.tobytes(): self.tried(word, contrast) for word in partners}
            trials.update(islice(self.trials(seeds, contrast), SEEDS_IN_A_ROUND))
            partners.clear()
            for seed, trial in sorted(trials.items(), key=lambda item: -item[1].merit):
                candidate = trial if trial.clarity < CLEAR else self.followed_up(trial)
                # A seed that has strayed to a stronger motif may lead elsewhere once that one is known.
                if candidate or trial.evidence < STRONG:
                    spent.add(seed)
                if candidate and candidate.clarity < CLEAR:
                    self.vague.append(candidate)
                elif candidate:
                    partners += partner_seeds(candidate, self.rest.part(central), self.widest)
                    yield self.accepted(candidate)
            barren = barren + 1 if self.rest is before else 0
            if barren == MOST_BARREN:
                return

    def trials(self, seeds: Iterator[Bases], contrast: Contrast) -> Iterator[tuple[bytes, Candidate]]:
        """Seeds and their trials, until one motif draws them all."""
        covered, repeats = Matrices(), 0
        for word in seeds:
            matrix = seed_matrix(word, contrast.background)
            if any(covered.likeness(matrix) >= SAME_SEED):
                continue
            trial = self.tried(word, contrast)
            if trial.evidence >= DOMINANT and trial.clarity >= CLEAR:
                repeats += any(covered.likeness(trial.matrix) >= SAME_TRIAL)
            covered.add(matrix)
            covered.add(trial.matrix)
            yield word.tobytes(), extended(trial, contrast, self.widest)
            if repeats == MOST_REPEATS:
                return

    def tried(self, word: Bases, contrast: Contrast) -> Candidate:
        """One step only: more would lead a rare motif's seed away to a common, vague one."""
        return refine(contrast.evaluate(seed_matrix(word, contrast.background)), contrast, 1, self.widest)

    def followed_up(self, trial: Candidate) -> Candidate | None:
        """The trial refined in full, if it holds up in what is left of the sequences."""
        if trial.evidence < PROMISING:
            return None
        contrast = self.rest.part(trial.central)
        candidate = contrast.evaluate(trial.matrix)
        if candidate.evidence < max(PROMISING, STILL_THERE * trial.evidence):
            return None
        candidate = extended(refine(candidate, contrast, FULL_STEPS, self.widest), contrast, self.widest)
        return candidate if candidate.evidence >= LEAST_EVIDENCE else None

    def accepted(self, candidate: Candidate) -> Candidate:
        self.rest = self.rest.without(candidate.weights, candidate.threshold)
        return candidate
