from functools import partial
from pathlib import Path
from typing import Annotated

from motifprint.cli import options
from motifprint.cli.command import command
from motifprint.cli.printing import print_motifs
from motifprint.settings.build_graph import GraphSettings
from motifprint.settings.call_footprints import FootprintSettings
from motifprint.settings.compare_samples import CompareSettings
from motifprint.settings.dataset import DatasetSettings
from motifprint.settings.find_motifs import FinderSettings
from motifprint.settings.footprint_merge import WindowSettings
from motifprint.settings.match_motifs import MatchSettings
from motifprint.settings.run import Chain, RunSettings
from motifprint.settings.train_gnnmf import GnnmfSettings, GnnmfTraining
from motifprint.settings.train_maresnet import MaresnetTraining

# For any other setting, run the steps one by one.
OFFERED = ("model", "reference", "taxon", "shift", "top", "width", "k", "epochs", "alpha", "seed", "device")


@partial(command, only=OFFERED)
def run(
    *,
    reads: Annotated[list[Path] | None, options.READS] = None,
    samples: Annotated[Path | None, options.SAMPLES] = None,
    peaks: options.Peaks = None,
    scores: options.Scores = None,
    footprints: options.Footprints = None,
    genome: options.Genome = None,
    blacklist: options.Blacklist = None,
    sequences: options.Sequences = None,
    negatives: options.Negatives = None,
    database: options.Database = None,
    init: Annotated[Path | None, options.file("A trained MAResNet model to start from.", "MODEL")] = None,
    output: Annotated[Path, options.file("The folder for the results.", "DIR")],
    run: RunSettings,
    matching: MatchSettings,
    comparing: CompareSettings,
    calling: FootprintSettings,
    windows: WindowSettings,
    dataset: DatasetSettings,
    graph: GraphSettings,
    gnnmf: GnnmfSettings,
    maresnet_training: MaresnetTraining,
    gnnmf_training: GnnmfTraining,
    finder: FinderSettings,
) -> None:
    """Go from reads, a study's samples, footprints, peaks or sequences to named motifs and a report."""
    from motifprint.steps import run as step

    inputs = step.Inputs(
        reads=reads or (),
        samples=samples,
        peaks=peaks,
        scores=scores,
        footprints=footprints,
        genome=genome,
        blacklist=blacklist,
        sequences=sequences,
        negatives=negatives,
        database=database,
        init=init,
    )
    settings = Chain(
        run=run,
        matching=matching,
        comparing=comparing,
        calling=calling,
        windows=windows,
        dataset=dataset,
        graph=graph,
        gnnmf=gnnmf,
        maresnet_training=maresnet_training,
        gnnmf_training=gnnmf_training,
        finder=finder,
    )
    print_motifs(step.run(inputs, output, settings))
