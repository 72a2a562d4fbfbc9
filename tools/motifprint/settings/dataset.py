from dataclasses import dataclass
from typing import Literal

from motifprint.settings.base import Seeded, setting

Shuffle = Literal["dinucleotide", "base"]

TEST_SHARE = 0.3  # large, because these sequences also test the motifs
SHUFFLE = "What a shuffled negative keeps of its positive, if none are given."
FEWEST_SEQUENCES = 50  # distinct ones of each class, for training
LONGEST_SEQUENCE = 10_000  # bp, for training and motif finding


@dataclass(frozen=True, kw_only=True)
class DatasetSettings(Seeded):
    shuffle: Shuffle = setting("dinucleotide", SHUFFLE, paper="base")
    validation_share: float = setting(
        0.05, "Share of the sequences that chooses the epoch.", paper=0.1, low=0.01, high=0.4
    )
    test_share: float = setting(
        TEST_SHARE,
        "Share of the sequences kept unseen, to test the model and the motifs.",
        paper=0.1,
        low=0.01,
        high=0.5,
    )
