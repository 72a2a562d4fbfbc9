"""Recall and false motifs on simulated sets, beside --paper and whichever peers are on PATH.

    python benchmarks/motif_truth.py [SETS]

A set has 3,000 sequences and 20 unrelated JASPAR motifs of 6 to 25 bp, each in 1% to 10% of the sequences.
"""

import math
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from finders import chain, peers

from motifprint.core.dna import decode
from motifprint.core.likeness import likeness
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.motifs import read_motifs
from motifprint.formats.sequences import write_fasta

RECOVERED, RELATED = 0.8, 0.6  # in likeness


def unrelated_matrices(rng):
    known, chosen = [motif.matrix for motif in read_jaspar("vertebrates") if motif.width <= 25], []
    for width in range(25, 5, -1):
        nearest = sorted((known[i] for i in rng.permutation(len(known))), key=lambda m: abs(len(m) - width))
        chosen.append(next(m for m in nearest if all(likeness(m, other) < RELATED for other in chosen)))
    return chosen


def tally(motifs, planted):
    alike = np.array([[likeness(m.matrix, truth) for truth in planted] for m in motifs]).reshape(
        -1, len(planted)
    )
    recovered, false = (
        int(np.sum((alike >= RECOVERED).any(axis=0))),
        int(np.sum((alike < RELATED).all(axis=1))),
    )
    return Counter(recovered=recovered, false=false, partial_or_repeated=len(motifs) - recovered - false)


finders = {"motifprint": chain, "--paper": lambda *paths: chain(*paths, "--paper")} | peers()
sets, totals = int(sys.argv[1]) if sys.argv[1:] else 2, {}
with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for seed in range(100, 100 + sets):
        rng = np.random.default_rng(seed)
        planted = unrelated_matrices(rng)
        sequences, _ = planted_sequences(planted, rng.permutation(np.linspace(0.01, 0.1, 20)), 3000, rng)
        write_fasta(folder / "in.fa", map(str, range(3000)), map(decode, sequences))
        for name, finder in finders.items():
            seconds = Counter(seconds=round(sum(finder(folder / "in.fa", folder).values()) / sets, 1))
            motifs = read_motifs(folder / "motifs.meme")
            lists = {name: motifs}
            if name in peers():  # STREME's list runs on past its own test
                lists[f"{name}, E < 0.05"] = [m for m in motifs if (m.log_e or 0) < math.log(0.05)]
            for title, listed in lists.items():
                totals.setdefault(title, Counter()).update(tally(listed, planted) + seconds)
for name, counts in totals.items():
    print(f"{name}: of {20 * sets} planted,", dict(counts))
