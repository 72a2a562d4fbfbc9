from dataclasses import dataclass
from typing import Literal

from motifprint.settings.base import OnDevice, Seeded, setting
from motifprint.settings.dataset import SHUFFLE, TEST_SHARE, DatasetSettings, Shuffle

Seeds = Literal["attribution", "mutual-information", "counts"]
Coexistence = Literal["background", "fixed"]

NARROWEST_MOTIF = 6
FEWEST_UNSEEN = 5  # bound sequences: with fewer, no motif could be significant


@dataclass(frozen=True, kw_only=True)
class FinderSettings(Seeded, OnDevice):
    seeds: Seeds = setting(
        "attribution",
        "Where the search starts: at enriched words that the model relies on, at GNNMF's sites by mutual "
        "information, or at enriched words alone.",
        paper="mutual-information",
    )
    coexistence: Coexistence = setting(
        "background",
        "With seeds by mutual information: what two k-mers' coexistence is held against, that in the "
        "negatives or a fixed 0.5.",
    )
    shuffle: Shuffle = setting(DatasetSettings.shuffle, SHUFFLE, paper=DatasetSettings.paper().shuffle)
    unseen_share: float = setting(
        TEST_SHARE,
        "Share of the sequences that test the motifs, if the model has not seen that many.",
        low=0.05,
        high=0.5,
    )
    alpha: float = setting(0.05, "Report the motifs whose q-value is below this.", low=1e-100, high=1)
    most_motifs: int = setting(60, "Most candidates to test.", low=1, high=500)
    widest: int = setting(30, "Greatest width of a motif, in bp.", low=8, high=50)
    polish: bool = setting(
        True, "At last, fit all matrices together to tell the sequences from the negatives.", paper=False
    )
