"""The workflows: what each asks for, and how it connects the tools."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from galaxy_wrappers.generator.native import SORT_LIST, Input, Output, Source, Step, tool, workflow

from motifprint.settings.base import Seeded
from motifprint.settings.match_motifs import MatchSettings
from motifprint.settings.run import SCANNING

Values = Mapping[str, Source | str | bool]


class Results(NamedTuple):
    """What a report is made of."""

    files: Mapping[str, Source]  # by the option of make-report
    steps: list[Step]  # whose metrics it shows


def dataset(label: str, doc: str, **state: Any) -> Input:
    return Input(label, doc, "data_input", state)


def samples(label: str, doc: str) -> Input:
    """A list, over which Galaxy maps the steps: each runs once for each sample."""
    return Input(label, doc, "data_collection_input", {"collection_type": "list"})


def parameter(label: str, doc: str, **state: Any) -> Input:
    return Input(label, doc, "parameter_input", state)


READS = samples("Reads", "A BAM, CRAM or fragment file for each sample.")
GENOME = dataset("Genome", "The assembly of your samples, as FASTA.", format=["fasta", "fasta.gz"])
TAXON = parameter(
    "Species group",
    "Whose known motifs, from JASPAR, give yours their names.",
    parameter_type="text",
    default=MatchSettings().taxon,
    restrictOnConnections=True,
)
DATABASE = dataset("Database", "Known motifs to use in place of JASPAR.", optional=True)
BLACKLIST = dataset("Blacklist", "Regions to leave out, as BED.", optional=True)
SEED = parameter(
    "Seed", "The same seed gives the same results.", parameter_type="integer", default=Seeded().seed
)
COMMON = (GENOME, TAXON, DATABASE, BLACKLIST, SEED)

ON_GENOME = {"genome|fasta": GENOME, "blacklist": BLACKLIST}
KNOWN = {"taxon": TAXON, "database": DATABASE}
SEEDED = {"tuning|seed": SEED}


def workflow_files() -> dict[str, str]:
    texts = {
        "reads-to-motifs": from_reads(),
        "footprints-to-motifs": from_footprints(),
        "peaks-to-motifs": from_peaks(),
        "maresnet-to-scores": maresnet(),
        "compare-conditions": study(),
    }
    return {f"workflows/{name}.ga": text for name, text in texts.items()}


def from_reads() -> str:
    peaks = samples("Peaks", "The peaks of each sample, under the same name as its reads.")
    return workflow(
        "Reads to named motifs",
        "For each sample: its footprints, the motifs under them, their names and sites, and a report.",
        [READS, peaks, *COMMON],
        report(discover_in_reads({"sample|reads": by_name(READS)}, by_name(peaks))),
    )


def from_footprints() -> str:
    tracks = samples("Footprint scores", "A bigWig track for each sample, from TOBIAS or call-footprints.")
    beds = samples("Footprints", "BED files from HINT-ATAC or call-footprints, named as their tracks.")
    scores = by_name(tracks)
    return workflow(
        "Footprints to named motifs",
        "For each sample: the motifs under its footprints, their names and sites, and a report.",
        [tracks, beds, *COMMON],
        report(discover({"centres|scores": scores, "centres|footprints": by_name(beds)}, {"scores": scores})),
    )


def from_peaks() -> str:
    peaks = samples("Peaks", "A BED or narrowPeak file for each sample.")
    return workflow(
        "Peaks to named motifs",
        "For each sample: the motifs at the summits of its peaks, their names and sites, and a report.",
        [peaks, *COMMON],
        report(discover({"centres|kind": "peaks", "centres|peaks": peaks}, {"regions": peaks})),
    )


def maresnet() -> str:
    bound = samples("Bound sequences", "A FASTA file, or a table with labels, for each factor or sample.")
    others = dataset("Sequences to score", "One FASTA file, which every model scores.")
    init = dataset(
        "Model to start from",
        "A MAResNet model that was trained on many sequences. It helps where yours are few.",
        optional=True,
        format=["safetensors", "zip"],
    )
    train = Step(
        "train",
        "Learn what tells the bound sequences from shuffled ones.",
        tool("train-maresnet"),
        {"bound|sequences": bound, "init": init, **SEEDED},
        {"model": "Model"},
    )
    score = Step(
        "score",
        "Predict binding.",
        tool("score"),
        {"model": train["model"], "target|sequences": others},
        {"scores": "Scores"},
    )
    explain = Step(
        "explain",
        "Draw what the model looks at.",
        tool("explain-model"),
        {"model": train["model"], "sequences": others, **SEEDED},
    )
    return workflow(
        "MAResNet training to scores",
        "For each set of bound sequences: a model, its scores for other sequences, and a report.",
        [bound, others, init, SEED],
        score,
        report(Results({"pictures": explain["pictures"]}, [train])),
    )


def study() -> str:
    sheet = dataset("Sample sheet", "CSV or TSV with the columns sample, as named in Reads, and condition.")
    peaks = dataset("Peaks", "One file for all samples, such as their consensus peaks.")
    reference = parameter(
        "Reference condition",
        "The one that the others are compared with. By default, the first in the sheet.",
        parameter_type="text",
        optional=True,
    )
    ends = Step(
        "read samples",
        "Read the samples side by side, and keep what the later steps need.",
        tool("call-footprints"),
        {"sample|reads": READS, "peaks": peaks, "ends": True, **ON_GENOME},
    )["read_ends"]
    files, steps = discover_in_reads({"sample|kind": "pooled", "sample|reads": ends}, peaks)
    design = {"samples": sheet, "reference": reference}
    compare = Step(
        "compare",
        "Test the discovered and the known motifs across replicates.",
        tool("compare-samples"),
        {"reads": ends, "peaks": peaks, "motifs": files["motifs"], **design, **KNOWN, **ON_GENOME},
        {"comparison": "Comparison", "table": "By sample"},
    )
    return workflow(
        "Compare conditions",
        "For a study with replicates: the motifs of all samples pooled, which of them differ, and a report.",
        [READS, sheet, peaks, reference, *COMMON],
        report(Results(files, [*steps, compare])),
    )


def by_name(collection: Input) -> Output:
    doc = "Galaxy pairs the samples of two lists by their order, not by their names."
    return Step(f"sort {collection.label.lower()}", doc, SORT_LIST, {"input": collection})["output"]


def discover_in_reads(reads: Values, peaks: Source) -> Results:
    call = Step(
        "call footprints",
        "Find where proteins shield the DNA.",
        tool("call-footprints"),
        {**reads, "peaks": peaks, **ON_GENOME},
        {"scores": "Footprint scores", "footprints": "Footprints"},
    )
    centres = {"centres|scores": call["scores"], "centres|footprints": call["footprints"]}
    files, steps = discover(centres, {"regions": peaks, "scores": call["scores"], "cuts": call["cuts"]})
    return Results(files, [call, *steps])


def discover(centres: Values, target: Values) -> Results:
    """The chain of `motifprint run`, from the `centres` of the windows; `target` is where to scan."""
    cut = Step(
        "cut windows", "Take the DNA to search.", tool("footprint-merge"), {**centres, **ON_GENOME, **SEEDED}
    )
    graph = Step(
        "build graph",
        "Add negatives, and set test sequences aside.",
        tool("build-graph"),
        {"sequences": cut["windows"], **SEEDED},
    )
    train = Step(
        "train",
        "Learn what tells the windows from the negatives.",
        tool("train-gnnmf"),
        {"graph": graph["graph"], **SEEDED},
        {"model": "Model"},
    )
    find = Step(
        "find motifs",
        "Find motifs, and test them.",
        tool("find-motifs"),
        {"model": train["model"], "source|graph": graph["graph"], **SEEDED},
        {"motifs": "Motifs"},
    )
    match = Step(
        "name motifs",
        "Compare them with known ones.",
        tool("match-motifs"),
        {"motifs": find["motifs"], **KNOWN},
        {"matches": "Matches"},
    )
    named = {"motifs": find["motifs"], "matches": match["matches"]}
    where = {f"target|{path}": source for path, source in {**target, **ON_GENOME}.items()}
    scan = Step(
        "scan",
        "Find all their sites.",
        tool("scan-motifs"),
        {**named, **where, "tuning|short_motifs": SCANNING.short_motifs},
        {"sites": "Sites", "summary": "Summary", "pairs": "Pairs"},
    )
    tables = {"summary": scan["summary"], "pairs": scan["pairs"]}
    return Results({**named, **tables, "database": DATABASE, "sequences": cut["windows"]}, [cut, train, scan])


def report(results: Results) -> Step:
    files, steps = results
    metrics = {f"steps_{number}|metrics": step["metrics"] for number, step in enumerate(steps)}
    return Step(
        "report", "Gather the results.", tool("make-report"), {**files, **metrics}, {"report": "Report"}
    )
