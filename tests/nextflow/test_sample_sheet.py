import json
from pathlib import Path

import pytest
from containers.images import ROOT

pytestmark = pytest.mark.engine

FILES = ("a.bam", "a.bam.bai", "b.bam", "b.bam.csi", "c.bam", "p.bed", "q.bed", "s.fa", "x, y.fa", "$HOME.fa")
CLEAN = "sample,reads,peaks,sequences\nliver,a.bam,p.bed,\nset,,,s.fa\n"
SAME = {
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "empty_rows": "\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "empty_column": CLEAN.replace("\n", ",\n"),
    "short_rows": CLEAN.replace(",\n", "\n").rstrip(),
    "from_r": '"",sample,reads,peaks,sequences\n1,liver,a.bam,p.bed,NA\n2,set,NA,NA,s.fa\n',
    "other_words_for_empty": "sample,reads,peaks,sequences\nliver,a.bam,p.bed,#N/A\nset,NaN,nan,s.fa\n",
    "capitals": CLEAN.replace("sample,reads", "Sample,READS"),
    "quotes": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
}
STUDY = "sample,condition,reads,peaks\nA,wild type,a.bam,p.bed\n"
REFUSED = {
    "empty": ("", "has no samples"),
    "header_alone": ("sample,peaks\n", "has no samples"),
    "no_header": ("liver,p.bed\nlung,q.bed\n", "line 1: the column 'liver' is unknown"),
    "no_sample_column": ("peaks\np.bed\n", "line 1: the header has no column 'sample'"),
    "misspelt": ("sample,read,peaks\nA,a.bam,p.bed\n", "line 1: the column 'read' is unknown"),
    "column_twice": ("sample,peaks,peaks\nA,p.bed,q.bed\n", "the column 'peaks' is there twice"),
    "extra_cell": ("sample,sequences\nA,x, y.fa\n", "line 2: a cell has no column"),
    "open_quote": ('sample,sequences\nA,"s.fa\n', "line 2: a quote is not closed"),
    "no_name": ("sample,peaks\n,p.bed\n", "line 2 (sample ''): name a sample with"),
    "markup": ("sample,peaks\n<script>,p.bed\n", "line 2 (sample '<script>'): name a sample with"),
    "shell": ("sample,peaks\nA$(date),p.bed\n", "name a sample with"),
    "parent_folder": ("sample,peaks\n..,p.bed\n", "name a sample with"),
    "reserved": ("sample,peaks\npipeline_info,p.bed\n", "a folder of this name"),
    "no_start": ("sample,peaks\nA,p.bed\n\nB,\n", "line 4 (sample 'B'): give one starting point"),
    "two_starts": ("sample,peaks,sequences\nA,p.bed,s.fa\n", "give one starting point"),
    "reads_alone": ("sample,reads\nA,a.bam\n", "reads need peaks"),
    "no_genome": ("sample,peaks\nA,p.bed\n", "it needs --genome"),
    "missing_file": ("sample,peaks\nA,gone.bed\n", "gone.bed, which does not exist"),
    "folder": ("sample,peaks\nA,.\n", "which is a folder"),
    "dollar": ("sample,sequences\nA,$HOME.fa\n", "Nextflow cannot stage"),
    "name_twice": ("sample,peaks\nA,p.bed\nA,q.bed\n", "line 3 (sample 'A'): line 2 has this name too"),
    "name_in_two_cases": ("sample,reads,peaks\nA,a.bam,p.bed\na,b.bam,p.bed\n", "line 2 has this name too"),
    "replicate_twice": ("sample,reads,peaks\nA,a.bam,p.bed\nA,a.bam,p.bed\n", "line 2 has the same reads"),
    "one_condition": (STUDY + "B,wild type,b.bam,p.bed\n", "every sample is in the condition 'wild type'"),
    "no_condition": (STUDY + "B,,b.bam,p.bed\n", "line 3 (sample 'B'): in a study, every row needs"),
    "two_conditions": (STUDY + "A,mutant,b.bam,p.bed\n", "line 2 has this name too"),
    "own_peaks": (STUDY + "B,mutant,b.bam,q.bed\n", "share their peaks"),
    "shared_reads": (STUDY + "B,mutant,a.bam,p.bed\n", "line 2 has the same reads"),
    "no_donor": (
        "sample,condition,reads,peaks,donor\nA,x,a.bam,p.bed,1\nB,y,b.bam,p.bed\n",
        "the donor",
    ),
    "empty_donors": (
        "sample,condition,reads,peaks,donor\nA,x,a.bam,p.bed,\nB,y,b.bam,p.bed,\n",
        "the donor is empty",
    ),
    "respelt_condition": (STUDY + "B,Wild Type,b.bam,p.bed\n", "line 2 spells the condition 'wild type'"),
    "named_study": (STUDY + "study,mutant,b.bam,p.bed\n", "a folder of this name"),
}
READ = {
    "clean": CLEAN,
    "comma": 'sample,sequences\nA,"x, y.fa"\n',
    "replicates": "sample,reads,peaks\nA,a.bam,p.bed\nB,a.bam,q.bed\nA,b.bam,p.bed\nB,c.bam,q.bed\n",
    "scores": "sample,scores\ntrack,track.dat\nbed,p.bed\n",
}


@pytest.fixture(scope="module")
def folder(nextflow, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    for name in FILES:
        (folder / name).write_text("text")
    (folder / "track.dat").write_bytes(0x888FFC26.to_bytes(4, "little"))
    for name, text in (READ | SAME | {name: text for name, (text, _) in REFUSED.items()}).items():
        (folder / f"{name}.csv").write_bytes(text.encode())
    # From another folder, since paths start from the sheet's.
    nextflow(
        tmp_path_factory.mktemp("launch"),
        "run",
        Path(__file__).with_name("read_sheets.nf"),
        "--folder",
        folder,
    )
    return folder


def outcome(folder, name):
    return json.loads((folder / f"{name}.json").read_text().replace(f"{folder}/", ""))


@pytest.mark.parametrize("name", ["clean", *SAME])
def test_a_sheet_is_read_however_it_was_saved(folder, name):
    assert outcome(folder, name) == [
        {"id": "liver", "reads": ["a.bam"], "read_indexes": ["a.bam.bai"], "peaks": "p.bed"},
        {"id": "set", "sequences": "s.fa"},
    ]


def test_quotes_keep_a_comma(folder):
    assert outcome(folder, "comma") == [{"id": "A", "sequences": "x, y.fa"}]


def test_replicates_are_pooled_with_all_their_indexes_or_none(folder):
    assert outcome(folder, "replicates") == [
        {
            "id": "A",
            "reads": ["a.bam", "b.bam"],
            "read_indexes": ["a.bam.bai", "b.bam.csi"],
            "peaks": "p.bed",
        },
        {"id": "B", "reads": ["a.bam", "c.bam"], "peaks": "q.bed"},
    ]


def test_a_track_is_told_from_a_scored_bed_by_content(folder):
    assert [sample.get("track") for sample in outcome(folder, "scores")] == ["track.dat", None]


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_sheet_is_refused(folder, name):
    message = outcome(folder, name)
    assert message.startswith(f"{name}.csv")
    assert REFUSED[name][1] in message


def test_the_pipeline_names_every_bad_row_before_any_task_starts(nextflow, data, tmp_path):
    (tmp_path / "sheet.csv").write_text(f"sample,sequences\ngood,{data}/sequences.fa.gz\nB,gone.fa\nC,\n")
    run = nextflow(tmp_path, "run", ROOT, "--input", "sheet.csv", code=1)
    assert "line 3 (sample 'B')" in run.output
    assert "line 4 (sample 'C')" in run.output
    assert not list(tmp_path.glob("work/*/*"))
