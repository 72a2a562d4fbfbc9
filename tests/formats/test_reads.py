import gzip
import os
from collections import Counter

import numpy as np
import pysam
import pytest

from motifprint.core.parallel import Workers
from motifprint.errors import InputError
from motifprint.formats import alignments
from motifprint.formats.alignments import is_alignment, read_alignments
from motifprint.formats.fragments import read_fragments
from motifprint.formats.genome import open_genome

LENGTHS = {"chr1": 1000, "chr2": 800, "chrM": 300}
SECOND = 1 << 40  # where chr2 starts along the genome
# flag, contig, start (from 1), MAPQ, CIGAR and fragment size
RECORDS = [
    (99, "chr1", 101, 40, "30M", 120),
    (147, "chr1", 191, 40, "30M", -120),
    (0, "chr1", 215, 40, "30M", 0),
    (16, "chr1", 301, 40, "10M5D20M", 0),
    (256, "chr1", 401, 40, "30M", 0),
    (2048, "chr1", 402, 40, "30M", 0),
    (512, "chr1", 403, 40, "30M", 0),
    (1024, "chr1", 404, 40, "30M", 0),
    (0, "chr1", 405, 9, "30M", 0),
    (69, "chr1", 405, 0, "*", 0),
    (0, "chr2", 1, 10, "30M", 0),
    (0, "chrM", 11, 40, "30M", 0),
    (0, "decoy", 11, 40, "30M", 0),
    (4, "*", 0, 0, "*", 0),
]
DROPPED = {"secondary": 2, "unmapped": 2} | dict.fromkeys(
    ["failed_qc", "duplicate", "low_mapq", "organelle", "other_contig"], 1
)
ALIGNED = ([100, 214, SECOND], [219, 334], DROPPED, [120])
ROWS = "chr1\t100\t220\nchr1\t100\t220\nchr2\t0\t50\n"
FRAGMENTS = ([100, 100, SECOND], [219, 219, SECOND + 49], {}, [50, 120, 120])


@pytest.fixture
def genome(tmp_path):
    (tmp_path / "genome.fa").write_text(
        "".join(f">{n}\n{'ACGT' * (size // 4)}\n" for n, size in LENGTHS.items())
    )
    with open_genome(tmp_path / "genome.fa") as opened:
        yield opened


def write(path, mode="wb", records=RECORDS, lengths=LENGTHS, options=None):
    contigs = [{"SN": name, "LN": size} for name, size in (lengths | {"decoy": 500}).items()]
    with pysam.AlignmentFile(path, mode, header={"SQ": contigs}, format_options=options) as file:
        for number, (flag, contig, start, mapq, cigar, size) in enumerate(records):
            mate = f"=\t{start}" if size else "*\t0"
            line = f"r{number}\t{flag}\t{contig}\t{start}\t{mapq}\t{cigar}\t{mate}\t{size}\t{'A' * 30}\t*"
            file.write(pysam.AlignedSegment.fromstring(line, file.header))
    return path


def read(path, genome, workers=1):
    if is_alignment(path):
        parts = list(read_alignments(path, genome, 10, Workers(workers)))
    else:
        parts = list(read_fragments(path, genome, Workers(workers)))
    forward, reverse = (sorted(np.concatenate([part.strands[s] for part in parts])) for s in (0, 1))
    sizes = sum(part.counts.sizes for part in parts)
    dropped = sum((part.counts.dropped for part in parts), Counter())
    return forward, reverse, dropped, np.repeat(np.arange(len(sizes)), sizes).tolist()


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize(("mode", "index"), [("wb", None), ("wb", "-b"), ("wb", "-c"), ("w", None)])
def test_reads_are_filtered_and_counted_with_any_index_or_none(genome, tmp_path, mode, index, workers):
    path = write(tmp_path / "dataset 7é.dat", mode)
    if index:
        pysam.index(index, str(path))
    before = set(tmp_path.iterdir())
    assert read(path, genome, workers) == ALIGNED
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("workers", [1, 3])
def test_cram_needs_no_reference(genome, tmp_path, workers):
    reference = tmp_path / "gone.fa"
    reference.write_text(genome.source.read_text() + f">decoy\n{'A' * 500}\n")
    path = write(tmp_path / "reads.dat", "wc", options=[f"reference={reference}".encode()])
    pysam.index(str(path))
    reference.unlink()
    assert read(path, genome, workers)[:3] == ALIGNED[:3]


def test_sam_may_start_with_any_header_line_and_a_read_needs_a_cigar(genome, tmp_path):
    path = write(tmp_path / "reads", "w")
    path.write_text("@PG\tID:aligner\n" + path.read_text())
    assert read(path, genome) == ALIGNED
    with pysam.AlignmentFile(path) as sam, pysam.AlignmentFile(tmp_path / "bam", "wb", template=sam) as bam:
        record = next(sam)
        record.flag, record.cigartuples = 16, None
        bam.write(record)
    assert read(tmp_path / "bam", genome)[:3] == ([], [], {"unmapped": 1})


def test_unsorted_reads_in_small_chunks(genome, tmp_path, monkeypatch):
    monkeypatch.setattr(alignments, "CHUNK", 2)
    assert read(write(tmp_path / "reads.bam", records=RECORDS[::-1]), genome, 3) == ALIGNED


def test_small_chunks_of_an_indexed_file(genome, tmp_path, monkeypatch):
    monkeypatch.setattr(alignments, "CHUNK", 2)
    pysam.index(str(write(tmp_path / "reads.bam")))
    assert read(tmp_path / "reads.bam", genome, 3) == ALIGNED


def test_the_index_of_an_earlier_file_is_not_used(genome, tmp_path):
    pysam.index(str(write(tmp_path / "reads.bam", records=RECORDS[:2])))
    os.utime(tmp_path / "reads.bam.bai", (0, 0))
    assert read(write(tmp_path / "reads.bam"), genome, 3) == ALIGNED


@pytest.mark.parametrize("kept", [0.5, 0.95])
@pytest.mark.parametrize(("mode", "options"), [("wb", None), ("wc", [b"no_ref=1"])])
def test_a_truncated_file_is_refused(genome, tmp_path, mode, options, kept):
    path = write(tmp_path / "reads", mode, options=options)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(InputError, match="cut short"):
        read(path, genome)


def test_another_assembly_is_refused(genome, tmp_path):
    with pytest.raises(InputError, match=r"1,001 bp .* 1,000 bp"):
        read(write(tmp_path / "reads.bam", lengths=LENGTHS | {"chr1": 1001}), genome)


@pytest.mark.parametrize("block", [5, 1000])
@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "# id=pbmc\n#\n" + ROWS.replace("\n", "\tACGT-1\t7\n"),
        "\ufeff" + ROWS.replace("\n", "\r\n\r\n").strip(),
        "chrom\tstart\tend\n" + ROWS.replace("\t", " "),
        "track name=x\n" + ROWS.replace("\n", "\t\n"),
        ROWS.replace("chr", ""),
        ROWS.replace("chr1", '"chr1"').replace("100", "1e+02"),
        ROWS.replace("chr2", "\ufeffchr2"),
    ],
)
def test_fragments_as_they_are_saved(genome, tmp_path, monkeypatch, text, block):
    monkeypatch.setattr("motifprint.formats.text.BLOCK", block)
    (tmp_path / "plain").write_bytes(text.encode())
    (tmp_path / "packed").write_bytes(gzip.compress(text.encode()))
    assert read(tmp_path / "plain", genome) == read(tmp_path / "packed", genome) == FRAGMENTS


def test_a_shift_may_turn_a_tiny_fragment_around(genome, tmp_path):
    (tmp_path / "reads").write_text("chr1\t104\t97\n")
    assert read(tmp_path / "reads", genome)[:2] == ([104], [96])


@pytest.mark.parametrize("row", ["chr1\t500\t400", "chr1\t-5\t40", "chr1\t5\tx", "chr1\t5", "chr1\t1.5\t40"])
def test_a_bad_row_is_named_in_any_block(genome, tmp_path, monkeypatch, row):
    monkeypatch.setattr("motifprint.formats.text.BLOCK", 20)
    (tmp_path / "reads").write_text(ROWS * 2 + row)
    with pytest.raises(InputError, match="line 7"):
        read(tmp_path / "reads", genome)


def test_truncated_fragments_are_refused(genome, tmp_path):
    (tmp_path / "reads").write_bytes(gzip.compress(ROWS.encode())[:-10])
    with pytest.raises(InputError, match="cut short"):
        read(tmp_path / "reads", genome)
