"""Variants, and the windows in which their alleles are compared."""

from itertools import takewhile
from typing import NamedTuple


class Variant(NamedTuple):
    """One alternative allele."""

    id: str
    contig: int
    start: int  # zero-based
    ref: str
    alt: str


def allele_windows(left: str, ref: str, alt: str, right: str, width: int, offsets: int) -> list[str]:
    """The windows of the reference allele and then those of the other, around the middle of what differs.

    The variant takes `offsets` places in the window's middle half. Their spacing is odd, since a network
    that halves lengths sees odd and even places differently.
    """
    before = _common_start(ref, alt)
    after = _common_start(ref[before:][::-1], alt[before:][::-1])
    step, windows = width // (2 * offsets) | 1, []
    for allele in (ref, alt):
        text, middle = left + allele + right, len(left) + (before + len(allele) - after) // 2
        first, last = middle - width // 2 - offsets // 2 * step, max(0, len(text) - width)
        for start in range(first, first + offsets * step, step):
            inside = start if 0 <= start <= last else min(max(start, 0), last)
            windows.append(text[inside : inside + width])
    return windows


def _common_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))
