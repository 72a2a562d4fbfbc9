"""match-motifs against Tomtom, scan-motifs against FIMO, and the cost of a report.

    python benchmarks/known_motifs.py DATA [match] [scan] [scan-large] [protection] [report]

DATA is the folder of real data that the tests use. tomtom and fimo must be on PATH.
"""

import csv
import gzip
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from processes import measure, motifprint

from motifprint.core.dna import decode
from motifprint.core.protection import Call
from motifprint.core.scan_tables import MotifSummary
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.matches import read_matches
from motifprint.formats.motifs import read_motifs, write_meme
from motifprint.formats.sequences import write_fasta
from motifprint.formats.tables import read_rows

HOCOMOCO, FUNGI = "motifs/HOCOMOCOv11_core_HUMAN.meme", "motifs/JASPAR2024_core_fungi.meme"


def peer(output: Path, program: str, *options: object) -> float:
    return measure(program, "--verbosity", 1, *options, stdout=output).cpu


def match(data: Path, work: Path) -> None:
    known = (read_jaspar("vertebrates") + read_jaspar("plants") + read_jaspar("insects"))[:2000]
    by_width = {motif.width: motif for motif in read_motifs(data / HOCOMOCO) + known if motif.width <= 30}
    write_meme(work / "targets.meme", known)
    write_meme(work / "queries.meme", [*by_width.values(), *read_motifs(data / HOCOMOCO)][:30])
    for queries, targets in (
        (data / "expected/streme_open_K562.meme", data / HOCOMOCO),
        (work / "queries.meme", work / "targets.meme"),
    ):
        options = ("-no-ssc", "-text", "-dist", "pearson", "-evalue", "-thresh", 10, "-min-overlap", 5)
        tomtom = peer(work / "theirs", "tomtom", *options, queries, targets)
        cpu = motifprint("match-motifs", motifs=queries, database=targets, output=work / "ours").cpu
        motifprint("match-motifs", motifs=queries, database=targets, max_e_value=100, output=work / "ours")
        ours, theirs = read_matches(work / "ours"), read_matches(work / "theirs")
        best = [{found.query: found.target for found in reversed(table)} for table in (ours, theirs)]
        p = {found[:2]: found.p_value for found in ours}
        logs = np.log([(p[found[:2]], found.p_value) for found in theirs])
        print(
            f"{len(best[1])} queries: Tomtom {tomtom:.1f} s, ours {cpu:.2f} s ({tomtom / cpu:.0f}x); "
            f"{len(best[0].items() & best[1].items())} best agree, r = {np.corrcoef(logs.T)[0, 1]:.4f}"
        )


def scan(data: Path, work: Path) -> None:
    (work / "in.fa").write_bytes(gzip.decompress((data / "motif_sets/open_K562/discover.fa.gz").read_bytes()))
    against_fimo(data / HOCOMOCO, work)


def scan_large(data: Path, work: Path) -> None:
    bases = np.random.default_rng(0).integers(4, size=(100_000, 101), dtype=np.uint8)
    write_fasta(work / "in.fa", map(str, range(len(bases))), map(decode, bases))
    against_fimo(data / HOCOMOCO, work)


def against_fimo(motifs: Path, work: Path) -> None:
    fimo = peer(work / "theirs", "fimo", "--text", "--thresh", 1e-4, motifs, work / "in.fa")
    cost = motifprint("scan-motifs", motifs=motifs, sequences=work / "in.fa", output=work / "ours")
    with (work / "ours").open() as bed, (work / "theirs").open() as table:
        next(table)
        ours = {hash((r[3], r[0], r[2], r[5])) for r in csv.reader(bed, delimiter="\t")}
        theirs = {hash((r[0], r[2], r[4], r[5])) for r in csv.reader(table, delimiter="\t")}
    print(
        f"{len(theirs):,} sites: FIMO {fimo:.1f} s, ours {cost.cpu:.2f} s ({fimo / cost.cpu:.0f}x) in "
        f"{cost.memory:.2f} GB; {len(ours & theirs) / len(ours | theirs):.3%} in common"
    )


def yeast_inputs(data: Path, work: Path) -> dict[str, Path]:
    """For scan-motifs, with the tracks of call-footprints."""
    peaks, genome = data / "yeast/peaks.narrowPeak", data / "yeast/genome.fa.gz"
    inputs = {"genome": genome, "scores": work / "scores.bw", "cuts": work / "cuts.bw"}
    outputs = {"footprints": work / "footprints.bed", "metrics": work / "reads.json"}
    motifprint("call-footprints", reads=data / "yeast/reads.bam", peaks=peaks, **inputs, **outputs)
    return inputs | {"regions": peaks}


def protection(data: Path, work: Path) -> None:
    """Decoys are the database's matrices with their columns shuffled."""
    rng, motifs = np.random.default_rng(0), read_motifs(data / FUNGI)
    decoys = [
        replace(m, name=f"{m.name}.{i}", matrix=rng.permutation(m.matrix)) for m in motifs for i in range(3)
    ]
    write_meme(work / "decoys.meme", decoys)
    own = yeast_inputs(data, work)
    tobias = {"regions": own["regions"], "genome": own["genome"], "scores": data / "yeast/tobias_scores.bw"}
    for track, inputs in (("call-footprints", own), ("TOBIAS", tobias)):
        for path in (data / FUNGI, work / "decoys.meme"):
            motifprint("scan-motifs", motifs=path, **inputs, output=work / "sites", summary=work / "summary")
            rows = [row for row in read_rows(work / "summary", MotifSummary, "scan-motifs") if row.sites]
            called = [f"{row.motif} {row.protection:.2f}" for row in rows if row.call == Call.PROTECTED]
            print(f"{track}, {path.name}: {len(called)} of {len(rows)} with sites: {', '.join(called)}")


def report(data: Path, work: Path) -> None:
    """Twenty motifs, each with three matches, a profile and a histogram."""
    inputs = yeast_inputs(data, work)
    files = {name: work / name for name in ("motifs", "matches", "summary", "pairs")}
    write_meme(
        files["motifs"],
        [motif for motif in read_motifs(data / HOCOMOCO) if "FOX" in motif.name or "KLF" in motif.name][:20],
    )
    motifprint("match-motifs", motifs=files["motifs"], output=files["matches"])
    motifprint("scan-motifs", **inputs, **files, output=work / "sites", metrics=work / "scan.json")
    motifprint("footprint-merge", peaks=inputs["regions"], genome=inputs["genome"], output=work / "windows")
    motifprint("build-graph", sequences=work / "windows", output=work / "graph")
    motifprint("train-gnnmf", graph=work / "graph", output=work / "model", metrics=work / "model.json")
    others = {"sequences": work / "windows", "metrics": list(work.glob("*.json"))}
    cpu = motifprint("make-report", **files, **others, output=work / "page").cpu
    print(f"a report of 20 motifs: {cpu:.1f} s, {(work / 'page').stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    stages = {
        "match": match,
        "scan": scan,
        "scan-large": scan_large,
        "protection": protection,
        "report": report,
    }
    for stage in sys.argv[2:] or stages:
        with tempfile.TemporaryDirectory() as folder:
            stages[stage](Path(sys.argv[1]), Path(folder))
