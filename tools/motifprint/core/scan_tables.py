"""The rows of the tables that scan-motifs writes and the report shows."""

from typing import NamedTuple


class MotifSummary(NamedTuple):
    """The last five are there only if the sites were measured on a footprint track."""

    motif: str
    family: str
    members: str
    sites: int  # overlapping ones count once
    regions: int  # that hold a site
    protection: float = float("nan")
    p_value: float = float("nan")
    q_value: float = float("nan")
    protected_sites: int = 0
    call: str = ""


class Pair(NamedTuple):
    """The spacing reads from left to right: the first motif, the gap, the second."""

    first: str
    second: str
    shared: int  # sequences that hold both, side by side
    expected: float
    fold: float
    q_value: float
    gap: int  # bp
    first_strand: str  # "." for a palindrome
    second_strand: str
    at_gap: int  # pairs of sites with that spacing
    spacing_q_value: float
