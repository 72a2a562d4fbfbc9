"""p-values as natural logarithms: their correction for many tests, and their form as text."""

import math

import numpy as np

from motifprint.core.arrays import Floats


def benjamini_hochberg(log_p: Floats) -> Floats:
    """q-values from p-values, both as natural logarithms, since they can be too small for a float."""
    order = np.argsort(-log_p)
    log_q = np.empty(len(log_p))
    log_q[order] = np.minimum.accumulate(log_p[order] + np.log(len(log_p) / np.arange(len(log_p), 0, -1)))
    return log_q


def q_values(p: Floats) -> Floats:
    q: Floats = np.exp(benjamini_hochberg(np.log(np.maximum(p, np.finfo(float).tiny))))
    return q


def scientific(log_value: float, digits: int = 2) -> str:
    """A number given as its natural logarithm, written like 1.2e-500."""
    if log_value == -math.inf:
        return "0"
    exponent, fraction = divmod(log_value / math.log(10), 1)
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent) + int(carry):+03d}"


def parse_log(text: str) -> float:
    """The natural logarithm of a number written like 1.2e-500."""
    mantissa, _, exponent = text.lower().partition("e")
    return math.log(float(mantissa)) + int(exponent or 0) * math.log(10) if float(mantissa) else -math.inf
