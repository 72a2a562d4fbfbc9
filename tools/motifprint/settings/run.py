from dataclasses import dataclass
from typing import Literal

from motifprint.settings.base import Settings, setting
from motifprint.settings.build_graph import GraphSettings
from motifprint.settings.call_footprints import FootprintSettings
from motifprint.settings.compare_samples import CompareSettings
from motifprint.settings.dataset import DatasetSettings
from motifprint.settings.explain_model import ExplainSettings
from motifprint.settings.find_motifs import FinderSettings
from motifprint.settings.footprint_merge import WindowSettings
from motifprint.settings.match_motifs import MatchSettings
from motifprint.settings.scan_motifs import ScanSettings
from motifprint.settings.train_gnnmf import GnnmfSettings, GnnmfTraining
from motifprint.settings.train_maresnet import MaresnetTraining

Models = Literal["gnnmf", "maresnet", "both"]

# Where the chain departs from a command's own defaults.
SCANNING = ScanSettings(short_motifs=True)
EXPLAINING = ExplainSettings(examples=2)


@dataclass(frozen=True, kw_only=True)
class RunSettings(Settings):
    model: Models = setting(
        "gnnmf", "Which model to train and find motifs with. MAResNet takes minutes on a CPU."
    )


@dataclass(frozen=True, kw_only=True)
class Chain:
    """The settings of every step."""

    run: RunSettings = RunSettings()
    calling: FootprintSettings = FootprintSettings()
    windows: WindowSettings = WindowSettings()
    dataset: DatasetSettings = DatasetSettings()
    graph: GraphSettings = GraphSettings()
    gnnmf: GnnmfSettings = GnnmfSettings()
    gnnmf_training: GnnmfTraining = GnnmfTraining()
    maresnet_training: MaresnetTraining = MaresnetTraining()
    finder: FinderSettings = FinderSettings()
    matching: MatchSettings = MatchSettings()
    comparing: CompareSettings = CompareSettings()
