"""Whether a motif's measures differ between conditions.

A change must hold up between replicates, or it is the donors'. It must also hold up between peaks, or it is
that of a few peaks which happen to hold the motif. Its p-value is the larger of those two tests'.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtr

from motifprint.core.arrays import Floats, Ints
from motifprint.core.statistics import q_values
from motifprint.core.study.design import Design
from motifprint.core.study.measures import Measures
from motifprint.core.study.moderation import SMALLEST, moderate, variance_trend


class Changes(NamedTuple):
    """Each is [measure, motif, other condition], and NaN for a motif that could not be measured."""

    change: Floats
    p: Floats  # NaN without replicates, as is q
    q: Floats
    between_peaks: Floats  # the p-value of that test alone


def find_changes(measures: Measures, design: Design) -> Changes:
    change = measures.values @ design.contrasts.T
    p, q, peaks = np.full((3, *change.shape), np.nan)
    known = ~np.isnan(measures.values[0, :, 0])
    if not known.any():
        return Changes(change, p, q, peaks)
    protection, folds = measures.values[0, known].mean(axis=1), measures.folds[known, None]
    for row, (values, parts) in enumerate(zip(measures.values, measures.parts, strict=True)):
        values, parts, own = values[known], parts[known], change[row, known]
        peaks[row, known] = _two_sided(own, _between_folds(parts, design.contrasts, folds), folds - 1)
        if design.has_replicates:
            noise = _between_folds(parts, design.residuals, folds).mean(axis=1)
            replicates = between_replicates(values, design, noise, protection)
            p[row, known] = np.maximum(replicates, peaks[row, known])
    if design.has_replicates:  # one correction over both measures and all conditions: a study is one question
        q[:, known] = q_values(p[:, known].ravel()).reshape(p[:, known].shape)
    return Changes(change, p, q, peaks)


def between_replicates(values: Floats, design: Design, noise: Floats, protection: Floats) -> Floats:
    """[motif, other condition]: the p-values of a moderated t-test of `values`, which are [motif, sample]."""
    variances = np.mean((values @ design.residuals.T) ** 2, axis=1)
    trend = variance_trend(variances, noise, protection)
    own_freedom = len(design.residuals)
    moderated = moderate(variances / trend, own_freedom)
    # One factor may differ between donors far more than all others. So a variance is never made smaller,
    # and the further it lies above the moderated one, the fewer degrees of freedom it borrows.
    cautious = np.maximum(variances, moderated.variances * trend) + SMALLEST
    freedom = own_freedom + (moderated.freedom - own_freedom) * moderated.variances * trend / cautious
    errors = np.outer(cautious, np.sum(design.contrasts**2, axis=1))
    return _two_sided(values @ design.contrasts.T, errors, freedom[:, None])


def _between_folds(parts: Floats, weights: Floats, folds: Ints) -> Floats:
    """[motif, row of weights]: the variance of a weighted sum of samples, were other peaks drawn."""
    variances: Floats = np.sum((weights.astype(np.float32) @ parts) ** 2, axis=2) * folds / (folds - 1)
    return variances


def _two_sided(change: Floats, variance: Floats, freedom: Floats | Ints) -> Floats:
    p: Floats = np.maximum(2 * stdtr(freedom, -np.abs(change) / np.sqrt(variance + SMALLEST)), 1e-300)
    return p
