from dataclasses import dataclass

from motifprint.settings.base import Settings, setting

MOST_SITES = 100_000_000  # expected by chance alone; each takes about 100 bytes at the peak
COMMONEST_WORD = 0.002  # the largest p-value that --short-motifs lets through: about 5 bp
LEAST_GC, MOST_GC = 0.05, 0.95
SHOWN_PAIRS = 20  # in the report
FALSE_DISCOVERY_RATE = 0.05  # of protected motifs, and of pairs
PAIR_LEVEL = FALSE_DISCOVERY_RATE / 2  # a pair has two tests, and either may list it


@dataclass(frozen=True, kw_only=True)
class ScanSettings(Settings):
    max_p_value: float = setting(1e-4, "Report the sites up to this p-value.", low=1e-30, high=0.01)
    short_motifs: bool = setting(
        False, "If a motif is too short to reach --max-p-value, report its perfect matches all the same."
    )
    background_gc: float = setting(
        0.4509,
        "Share of G and C in the random DNA that sites are scored against.",
        low=LEAST_GC,
        high=MOST_GC,
    )
    pseudocount: float = setting(0.1, "Sites of background added to each motif.", low=1e-6, high=1000)
    fewest_cuts: int = setting(30, "With fewer cuts within 50 bp, a site is too shallow to tell.", low=1)
    widest_gap: int = setting(50, "Widest gap at which a pair's spacing is sought, in bp.", low=20, high=500)
