"""The GNNMF chain on its first run after installing, and against STREME on ten times the input.

    python benchmarks/chain_scale.py [cold] [peers]

cold   3,000 sequences with an empty cache of compiled code, and again
peers  30,000 sequences; a peer is stopped once it has taken twelve times as long as find-motifs
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from finders import chain_costs
from footprints_common import planted_motifs

from motifprint.core.dna import decode
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.formats.motifs import read_motifs
from motifprint.formats.sequences import write_fasta

scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)


def run(count):
    matrices = [motif.matrix for motif in planted_motifs()]
    sequences, _ = planted_sequences(matrices, [0.08] * len(matrices), count, np.random.default_rng(0))
    write_fasta(folder / "in.fa", map(str, range(count)), map(decode, sequences))
    costs = chain_costs(folder / "in.fa", folder)
    steps = ", ".join(f"{name} {cost.cpu:.1f} s {cost.memory:.2f} GB" for name, cost in costs.items())
    total, found = sum(cost.cpu for cost in costs.values()), len(read_motifs(folder / "motifs.meme"))
    print(
        f"{count:,}: {steps}; together {total:.1f} s; {found} motifs of {len(matrices)} planted", flush=True
    )
    return costs


def cold():
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "cache")
    run(3000)
    run(3000)


def peers():
    limit = round(12 * run(30_000)["find-motifs"].cpu)
    done = subprocess.run(
        ["streme", "--p", folder / "in.fa", "--dna", "--text"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
        check=False,
    )
    print(f"STREME {'was stopped after' if done.returncode < 0 else 'ended within'} {limit} s")


for part in sys.argv[1:]:
    {"cold": cold, "peers": peers}[part]()
