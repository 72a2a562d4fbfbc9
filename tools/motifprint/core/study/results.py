"""What compare-samples finds, as its tables and the report have it."""

from typing import NamedTuple

from motifprint.settings.compare_samples import CHANGE_LEVEL

MEASURES = ("protection", "accessibility")
SHARES_SITES = "shares sites with"


class SampleFacts(NamedTuple):
    sample: str
    condition: str
    batch: str
    reads: int  # those that were used
    cuts_in_peaks: int
    median_fragment: int  # bp; 0 where it is not known


class MotifChange(NamedTuple):
    """A motif in one condition against the reference. What is not known is None."""

    motif: str
    family: str
    condition: str
    reference: str
    protection_change: float | None
    protection_p: float | None
    protection_q: float | None
    accessibility_change: float | None
    accessibility_p: float | None
    accessibility_q: float | None
    sites: int
    source: str  # discovered or database
    members: str
    note: str

    @property
    def title(self) -> str:
        return self.family or self.motif

    @property
    def follows(self) -> bool:
        """Whether its change may be another factor's."""
        return self.note.startswith(SHARES_SITES)

    @property
    def changed(self) -> bool:
        return any(map(self.called, MEASURES))

    def called(self, measure: str) -> bool:
        q: float | None = getattr(self, f"{measure}_q")
        return q is not None and q < CHANGE_LEVEL
