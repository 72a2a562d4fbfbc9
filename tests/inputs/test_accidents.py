"""What R, pandas, spreadsheets, awk and cat do to files gives the same result or a clear refusal."""

import gzip
import os

import numpy as np
import pyBigWig
import pysam
import pytest

from motifprint.core.dna import Sequences
from motifprint.core.intervals import Intervals
from motifprint.core.regions import Regions
from motifprint.core.variants import Variant
from motifprint.errors import InputError
from motifprint.formats.bigwig import open_track
from motifprint.formats.footprints import HEADER, read_footprints
from motifprint.formats.genome import open_genome
from motifprint.formats.sequences import read_sample
from motifprint.formats.tables import read_json, write_json
from motifprint.formats.vcf import is_in_genome

BED3 = "1\t100\t200\n1\t100000\t120000\n2\t300\t400\n"
BED6 = "1\t100\t200\ta\t5\t+\n1\t100000\t120000\tb\t2.5\t-\n2\t300\t400\tc\t0\t.\n"
PEAKS = BED6.replace("\n", "\t3.5\t-1\t-1\t40\n")
FASTA = ">a\nACGT\n>b\nGGCC\n"
TABLE = "id\tseq\tlabel\na\tACGT\t1\nb\tGGCC\t0\n"
VCF_HEADER = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
VCF_ROWS = "1\t100000\trs1\tA\tC\t.\t.\t.\n2\t7\t.\tAA\tA,AGG\t.\t.\t.\n2\t9\t.\tA\tTT\t.\t.\t.\n"
VCF = VCF_HEADER + VCF_ROWS
MEME = (
    "MEME version 4\n\nMOTIF m\nletter-probability matrix:\n1 0 0 0\n0 0.5 0 0.5\nURL http://example.org/m\n"
)
SHEET = "sample,condition,reads\nA,x,a.bam\nB,y,b.bam\n"
SUMMARY = "motif\tfamily\tmembers\tsites\tregions\tprotection\tcall\nm\tf\tg\t100000\t3\tnan\t\n"


def with_row_names(text, names="123", header=""):
    return header + "".join(f"{name}\t{row}\n" for name, row in zip(names, text.splitlines(), strict=True))


def each_row(text, added):
    return text.replace("\n", f"\t{added}\n")


R_TABLE = '"V1" "V2" "V3"\n"1" "1" 100 200\n"2" "1" 1e+05 120000\n"3" "2" 300 400\n'
# The format, the clean file and the same data as something else left it.
SAME = {
    "write.table": ("bed", BED3, R_TABLE),
    "write.table of fragments": ("fragments", BED3, R_TABLE),
    "filtered rows with no header": ("bed", BED3, with_row_names(BED3, "271")),
    "named rows": ("bed", BED3, with_row_names(BED3, "pqr", "chr\tstart\tend\n")),
    "to_csv": ("bed", BED6, with_row_names(BED6, "012", "\tchrom\tstart\tend\tname\tscore\tstrand\n")),
    "floats of pandas": ("bed", PEAKS, PEAKS.replace("\t40\n", "\t40.0\n").replace("\t300", "\t300.0")),
    "every digit in Excel": ("bed", BED3, BED3.replace("\t300", "\t3.00E+02")),
    "savetxt": ("bed", BED3, BED3.replace("120000", "1.200000000000000000e+05")),
    "quoted names with spaces": ("bed", BED6, BED6.replace("\t", " ").replace("a", '"a 9"')),
    "NA as score": ("scores", BED6, BED6.replace("\t0\t", "\tNA\t")),
    "a titled score": ("scores", BED6, "chr\tstart\tend\tname\tp\ts\tscore\n1\t100\t200\ta\t9\t+\t5\n"
        "1\t100000\t120000\tb\t9\t-\t2.5\n2\t300\t400\tc\t9\t.\t0\n"),
    "mixed white space": ("bed", BED6, BED6.replace("1\t100\t", "1 100\t").replace("2\t", "2\t\t")),
    "empty cells": ("bed", PEAKS, each_row(PEAKS, "\t") + "\t\t\t\n"),
    "IDR's columns": ("bed", PEAKS, each_row(PEAKS, "1.5\t2.5\t100\t200")),
    "BED12": ("bed", BED6, each_row(BED6, "100\t200\t0\t2\t5,5\t0,95")),
    "counts of samples": ("bed", BED3, each_row(BED3, "7\t0\t7\t7\t7\t7\t7")),
    "headers at a seam": ("bed", BED6 * 2, BED6 + "\ufefftrack name=b\nchrom\tstart\tend\n" + BED6),
    "kinds joined": ("fragments", BED3 * 3, BED3 + PEAKS + BED6),
    "FASTA joined with no newline": ("sequences", FASTA * 2, FASTA.strip() + "\ufeff" + FASTA),
    "comments and > in FASTA": ("sequences", FASTA, "; old > new\n" + FASTA.replace(">b", "# >c\n>b A>G")),
    "a heading": ("sequences", TABLE, "# ATAC seq peaks\nMy peaks\t\t\n\t\t\n" + TABLE),
    "empty last cells": ("sequences", TABLE, "id\tseq\tlabel\tnote\na\tACGT\t1\t\nb\tGGCC\t0\tok\n"),
    "a commented header": ("sequences", TABLE, "#" + TABLE),
    "VCF joined": ("vcf", VCF + VCF_ROWS, VCF + "\ufeff" + VCF),
    "VCF through R": ("vcf", VCF, '"X.CHROM" "POS" "ID" "REF" "ALT"\n1 1e+05 "rs1" "A" "C"\n'
        '2 7 NA "AA" "A,AGG"\n2 8 NA "A" NA\n2 9 NA "A" "TT"\n'),
    "VCF through Excel": ("vcf", VCF, each_row(VCF.replace("A,AGG", '"A,AGG"'), "") + "\t\t\t\t\t\n"),
    "MEME joined": ("motifs", MEME + MEME.split("\n", 1)[1], MEME + "\ufeff" + MEME),
    "our table through R": ("summary", SUMMARY, '"motif" "family" "members" "sites" "regions" '
        '"protection" "call"\n"1" "m" "f" "g" 1e+05 3 NA NA\n'),
    "our table through Excel": ("summary", SUMMARY, SUMMARY.replace("\t", ";") + ";;;;;;\n"),
    "our table trimmed": ("summary", SUMMARY, SUMMARY.strip()),
}  # fmt: skip
REFUSED = [
    ("bed", BED3.strip() + BED3, "line 3: two rows run together"),
    ("bed", BED6.strip() + PEAKS, "line 3: two rows run together"),
    ("bed", "1\t5\t9" + BED3, "line 1: two rows run together"),
    ("fragments", each_row(BED3, "ACGT-1\t2").strip() + each_row(BED3, "ACGT-1\t2"), "run together"),
    ("bed", PEAKS[:-12], "line 3: the last row has no line end"),
    ("fragments", each_row(BED3, "ACGT-1\t2")[:-10], "cut short"),
    ("bed", BED3.replace("120000", "1.20E+05"), "'1.20E.05' is no position"),
    ("bed", BED3.replace("120000", "1.23457e+06"), "is no position"),
    ("bed", BED3.replace("120000", "120.000"), "is no position"),
    ("bed", BED3.replace("120000", "120,000"), "is no position"),
    ("bed", "1\tNA\tNA\n" + BED3, "line 1: 'NA' is no position"),
    ("bed", BED6.replace("2.5", "2,5"), "line 2: .* decimal point"),
    ("bed", BED3.replace("\t", ";"), "with tabs"),
    ("bed", "seqnames\tstart\tend\twidth\tstrand\n1\t101\t200\t100\t*\n", "counts from 1"),
    ("bed", "# MACS\nchr\tstart\tend\tlength\tabs_summit\n1\t101\t200\t100\t150\n", "counts from 1"),
    ("bed", BED3.encode("utf-16"), "save it as UTF-8"),
    ("bed", BED3.encode("utf-16-le"), "zero bytes"),
    ("bed", BED6.replace("a", "Zoë").encode("cp1252"), "near '.*Zo\ufffd"),
    ("fragments", "1\t100\t136\t1\t200\t236\tread\n", "BEDPE"),
    ("fragments", "\ufeff@HD\tVN:1.6\n", "is SAM"),
    ("sequences", TABLE.replace("GGCC", "NA"), "line 3: the record has no sequence"),
    ("sequences", TABLE.replace("\t0", "\tNA"), "line 3: the label is 'NA'"),
    ("sequences", TABLE.strip() + TABLE, "line 3"),
    ("sequences", TABLE + "label\tid\tseq\n", "line 4: a second header has other columns"),
    ("sequences", ">a ACGT 1>b GGCC 0\n", "two rows run together"),
    ("sequences", "@read\nACGT\n+\nIIII\n", "neither FASTA"),
    ("vcf", VCF.strip() + VCF_ROWS, "line 5: two rows run together"),
    ("vcf", VCF[:-8], "line 5: the last row has no line end"),
    ("vcf", "##fileformat=VCFv4.2\n", "no #CHROM line"),
    ("vcf", "CHROM\tPOS\tREF\tALT\tID\n1\t5\tA\tA\t.\n", "the first columns must be"),
    ("vcf", "##contig=<ID=1,length=5>\n" + VCF, "5 bp in"),
    ("motifs", MEME.strip() + MEME.split("\n\n")[1], "line 8: this matrix has no MOTIF line"),
    ("motifs", MEME + ">j\nA [1]\nC [1]\nG [1]\nT [1]\n", "files of one format"),
    ("motifs", MEME.replace("0 0.5 0 0.5", "NA 0.5 0 0.5"), "line 6"),
    ("motifs", ">AC\tm\t4\n1\t0\t0\t0\n0\t0.5\t0\t0.", "line 3: the row sums to 0.5"),
    ("sheet", SHEET + "condition,sample,reads\nz,C,c.bam\n", "a second header has other columns"),
    ("sheet", SHEET.replace(",y,", ",#N/A,"), "'condition' is empty"),
    ("summary", SUMMARY.replace("protection", "q_value").replace("nan", "inf"), "out of range"),
    ("json", '{"auc": ' + "9" * 400 + "}", "Give a file that --metrics wrote"),
    ("json", '{"motifprint_version": 1}', "Give a file that --metrics wrote"),
    ("summary", SUMMARY.replace("nan", "0,5"), "no number"),
]


@pytest.mark.parametrize(("kind", "clean", "saved"), SAME.values(), ids=SAME)
def test_the_same(read, kind, clean, saved):
    assert read(kind, saved) == read(kind, clean)


def test_what_the_clean_files_hold(read):
    assert read("bed", PEAKS) == [
        (1, 100, 200, 5, 140),
        (1, 100_000, 120_000, 2.5, 100_040),
        (2, 300, 400, 0, 340),
    ]
    assert read("vcf", VCF)[:2] == [("rs1", 0, 99_999, "A", "C"), ("", 1, 6, "AA", "A")]
    assert read("sequences", TABLE) == [("a", "ACGT", True), ("b", "GGCC", False)]


@pytest.mark.parametrize(("kind", "content", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_refused(read, kind, content, cause):
    with pytest.raises(InputError, match=cause):
        read(kind, content)


@pytest.mark.parametrize(("kind", "text"), [("fragments", BED3), ("vcf", VCF), ("genome", FASTA)])
def test_bgzip_must_have_its_end(read, tmp_path, kind, text):
    with pysam.BGZFile(str(tmp_path / "packed"), "wb") as file:
        file.write(text.encode())
    packed = (tmp_path / "packed").read_bytes()
    assert read(kind, packed) == read(kind, packed + gzip.compress(b"\n")) == read(kind, text)
    with pytest.raises(InputError, match="cut short"):
        read(kind, packed[:-28])


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "other", [">a\nACG\n>b\nGGCCA\n", ">b\nACGT\n>a\nGGCC\n", FASTA[:-3], FASTA + ">c\nA\n"]
)
def test_a_newer_index_of_another_genome_is_refused(tmp_path, other, packed):
    path = tmp_path / "genome"

    def save(text):
        with pysam.BGZFile(str(path), "wb") if packed else path.open("wb") as file:
            file.write(text.encode())
        os.utime(path, (0, 0))

    save(FASTA.replace("\n", "\r\n") + "\r\n")
    pysam.faidx(str(path))
    with open_genome(path) as genome:
        assert (genome.indexed, genome.fetch(1, 0, 4)) == (path, "GGCC")
    save(FASTA)
    pysam.faidx(str(path))
    save(other)
    with pytest.raises(InputError, match="of another file"), open_genome(path):
        pass


def test_organelles_by_name_or_accession_but_not_lettered_chromosomes(tmp_path):
    lengths = {"ChrC": 9, "NC_012920.1": 9, "Mt": 600_000, "ChrM": 600_000, "NC_000001.11": 9, "chr1": 9}
    (tmp_path / "genome").write_text("".join(f">{name}\n{'A' * n}\n" for name, n in lengths.items()))
    with open_genome(tmp_path / "genome") as genome:
        assert genome.is_organelle.tolist() == [True] * 3 + [False] * 3


def test_vcf_spells_an_ambiguous_base_as_the_first_that_it_stands_for(tmp_path):
    (tmp_path / "genome").write_text(">1\nRyK\n")
    with open_genome(tmp_path / "genome") as genome:
        assert [is_in_genome(Variant("", 0, 0, ref, "T"), genome) for ref in ("ACG", "GCG")] == [True, False]


def test_our_footprints_are_known_without_their_header(numbered_genome, tmp_path):
    row = "1\t5\t20\t1:5-20\t4.5\t.\t15\t1.0e-09\t1.0e-400\n"
    for text, tested in {row: True, row + "\t".join(HEADER) + "\n": True, BED6: False, PEAKS: False}.items():
        (tmp_path / "footprints").write_text(text)
        assert read_footprints(tmp_path / "footprints", numbered_genome)[1] == tested


def test_a_track_skips_infinity_and_other_contigs(numbered_genome, tmp_path, caplog):
    with pyBigWig.open(str(tmp_path / "track"), "w") as file:
        file.addHeader([("1", 200_000), ("decoy", 9)])
        file.addEntries("1", 0, values=[-1.0, np.inf, 2.0], span=1, step=1)
        file.addEntries("decoy", 0, values=[1.0], span=1, step=1)
    with open_track(tmp_path / "track", numbered_genome) as track:
        values = track.values(Intervals.plain(*np.array([[0], [0], [4]])))
    np.testing.assert_array_equal(values, [-1, np.nan, 2, np.nan])
    assert "on 1 contigs that are not in the genome" in caplog.text


def test_negatives_may_be_labelled_0_but_not_1(tmp_path):
    (tmp_path / "unbound").write_text(TABLE.replace("\t1", "\t0"))
    assert read_sample([], tmp_path / "unbound").labels.tolist() == [False, False]
    (tmp_path / "both").write_text(TABLE)
    with pytest.raises(InputError, match="'a' has the label 1"):
        read_sample([], tmp_path / "both")


def test_repeated_ids_are_contigs_of_their_own_unless_they_are_places():
    regions = Regions.from_ids(["a", "a", "c:0-4", "c:0-4", "c", "a_2"], Sequences.from_text(["ACGT"] * 6))
    assert [regions.contigs[contig] for contig in regions.contig] == ["a", "a_3", "c", "c", "c_2", "a_2"]


def test_json_has_null_for_what_is_not_finite(tmp_path):
    write_json(tmp_path / "json", {"figures": [float("nan"), float("inf"), 0.1]})
    assert read_json(tmp_path / "json")["figures"] == [None, None, 0.1]
