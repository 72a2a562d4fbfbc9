"""Fitting all matrices together, so that their best sites tell bound sequences from negatives.

Alone, a matrix sees only the sites above its threshold. In one logistic model with the others it also learns
from weak sites, and from sequences that another motif already explains it learns little.
"""

from collections.abc import Sequence

import numpy as np

from motifprint.core.arrays import Floats, Mask
from motifprint.core.finder.contrast import Candidate, Contrast
from motifprint.core.finder.sites import best_sites

STEPS, STEP_SIZE = 16, 0.35
MARGIN, SOFTNESS = 4, 1.5  # bits: how far below its threshold a site starts to count, and how gradually
ANCHOR = 0.02  # the weight of each of a motif's own sites, which keep it the motif that was tested
WEIGHT_PRIOR, SLOPE_PRIOR = 1, 10  # precisions: of a weight around its first value, and of a slope around 0


def polished(candidates: Sequence[Candidate], contrast: Contrast) -> list[Floats]:
    background = contrast.background
    weights = [candidate.weights.copy() for candidate in candidates]
    onsets = np.array([[candidate.threshold - MARGIN] for candidate in candidates])
    slopes: Floats = np.zeros(len(candidates) + 1)
    for step in range(STEPS):
        contrast = contrast.reshuffled(1)
        classes, size = (contrast.positives, contrast.negatives), len(contrast.positives)
        labels = np.arange(size + len(contrast.negatives)) < size
        sites = [best_sites(matrix, *classes) for matrix in weights]
        excess = (
            np.array([np.concatenate([part.score for part in pair]) for pair in sites]) - onsets
        ) / SOFTNESS
        growth = np.exp(np.clip(excess, -30, 60))
        features = np.vstack([SOFTNESS * np.log1p(growth), np.ones(len(labels))])
        slopes, predicted = fit_logistic(features, labels, slopes, newton_steps=1 if step else 6)

        pulls = np.maximum(slopes[:-1, None], 0) * growth / (1 + growth)  # of each best site on its logit
        for matrix, candidate, pair, pull in zip(weights, candidates, sites, pulls, strict=True):
            gradient, curvature = (
                sum(
                    sequences.count_bases(part, len(matrix), weights=share)
                    for sequences, part, share in zip(classes, pair, np.split(terms, [size]), strict=True)
                )
                for terms in (pull * (labels - predicted), pull**2 * predicted * (1 - predicted))
            )
            anchor, shares = ANCHOR * len(candidate.bound), 2**matrix * background
            gradient += anchor * (candidate.matrix - shares) - WEIGHT_PRIOR * (matrix - candidate.weights)
            matrix += STEP_SIZE * gradient / (curvature + anchor * shares + WEIGHT_PRIOR)
            matrix -= np.log2(2**matrix @ background)[:, None]
    return [2**matrix * background for matrix in weights]


def fit_logistic(features: Floats, labels: Mask, slopes: Floats, newton_steps: int) -> tuple[Floats, Floats]:
    """The slopes after so many steps from those given, and the probabilities that they predict."""

    def predict() -> Floats:
        probabilities: Floats = (1 + np.tanh(slopes @ features / 2)) / 2
        return probabilities

    for _ in range(newton_steps):
        predicted = predict()
        curvature = (features * (predicted * (1 - predicted))) @ features.T + SLOPE_PRIOR * np.eye(
            len(slopes)
        )
        slopes = slopes + np.linalg.solve(curvature, features @ (labels - predicted) - SLOPE_PRIOR * slopes)
    return slopes, predict()
