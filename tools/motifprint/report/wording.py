"""Numbers and lists as they stand in a sentence."""

import math
from collections.abc import Iterable

from motifprint.core.statistics import scientific


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[str], most: int = 8) -> str:
    """`a, b and c`, or `a, b and 5 more`. Each item comes once."""
    shown = list(dict.fromkeys(items))
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def from_log(log_value: float) -> str:
    """A p-, q- or E-value from its logarithm: 0.03, or 1.2e-500."""
    return f"{math.exp(log_value):.2g}" if -7 < log_value < 4 else scientific(log_value)


def probability(value: float) -> str:
    return from_log(math.log(max(value, 1e-300))) if math.isfinite(value) else "unknown"
