"""What find-motifs owes to its model, how often it reports nothing as something, and how much seeds differ.

    python benchmarks/motif_checks.py SETS JUDGE [gnnmf] [untrained] [counts] [maresnet] [nulls] [seeds]

SETS and JUDGE are as for motif_sets.py. The first four are the sources of seeds to compare; all of them are
tested on the same sequences.
"""

import math
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
from finders import judge, summary

from motifprint.core.dna import decode
from motifprint.core.likeness import likeness
from motifprint.core.statistics import parse_log
from motifprint.formats.motifs import read_motifs
from motifprint.formats.sequences import read_sample, write_fasta
from motifprint.settings.dataset import DatasetSettings
from motifprint.settings.find_motifs import FinderSettings
from motifprint.settings.train_gnnmf import GnnmfTraining
from motifprint.steps.build_graph import build_graph
from motifprint.steps.find_motifs import find_motifs
from motifprint.steps.train_gnnmf import train_gnnmf
from motifprint.steps.train_maresnet import train_maresnet

FOUND_AGAIN, IN_PART = 0.75, 0.6  # in likeness
SETS, JUDGE = sorted(Path(sys.argv[1]).iterdir()), Path(sys.argv[2])
scratch = tempfile.TemporaryDirectory()
graph, model, output = (Path(scratch.name) / name for name in ("graph", "model", "motifs.meme"))


def find(sequences, negatives=None, source="gnnmf", seed=0):
    data = DatasetSettings(seed=seed)
    if source == "maresnet":
        train_maresnet(sequences=[sequences], output=model, data=data)
    else:
        build_graph(sequences=sequences, negatives=negatives, output=graph, dataset=data)
        idle = {} if source == "gnnmf" else {"learning_rate": 0.0, "epochs": 1}
        train_gnnmf(graph=graph, output=model, training=GnnmfTraining(seed=seed, **idle))
    settings = FinderSettings(seed=seed, seeds="counts" if source == "counts" else "attribution")
    return find_motifs(
        model=model, sequences=sequences, negatives=negatives, output=output, settings=settings
    )


def sources(source):
    scores = []
    for folder in SETS:
        find(folder / "discover.fa.gz", source=source)
        scores.append(judge(JUDGE, folder, output))
        print(source, folder.name, scores[-1], flush=True)
    print(source, summary(scores))


def nulls():
    shuffled = sum(len(find(folder / "check_shuffled.fa.gz")) for folder in SETS)
    halves, split = [Path(scratch.name) / name for name in ("one.fa", "other.fa")], 0
    for folder in SETS:
        sample = read_sample([folder / "discover.fa.gz"])
        order = np.random.default_rng(0).permutation(len(sample.ids))
        for path, rows in zip(halves, np.array_split(order, 2), strict=True):
            write_fasta(path, map(str, rows), map(decode, sample.sequences.take(rows)))
        split += len(find(*halves))
    print(f"motifs in shuffles: {shuffled}; in one random half against the other: {split}")


def seeds():
    """Two groups of five, since the figures of one differ by a few points from the next's."""
    results = []
    for folder, first in product(SETS, (0, 5)):
        runs = [(find(folder / "discover.fa.gz", seed=first + i), read_motifs(output)) for i in range(5)]
        for row, motif in (pair for run in runs for pair in zip(*run, strict=True)):
            best = [max((likeness(motif.matrix, m.matrix) for m in motifs), default=0) for _, motifs in runs]
            results.append((first, parse_log(row.q_value), *sorted(best)[:2]))
    group, log_q, worst, next_worst = np.transpose(results)
    for first, level in product((0, 5), (0.05, 1e-6, 1e-10, 1e-15, 1e-30)):
        rows = (group == first) & (log_q < math.log(level))
        print(
            f"seeds from {first}, q < {level:g}: {rows.sum()} motifs, "
            f"{sum(worst[rows] >= FOUND_AGAIN)} in 5 runs, "
            f"{sum(next_worst[rows] >= FOUND_AGAIN)} in 4+, {sum(worst[rows] >= IN_PART)} partly in 5"
        )


for part in sys.argv[3:]:
    {"nulls": nulls, "seeds": seeds}.get(part, lambda part=part: sources(part))()
