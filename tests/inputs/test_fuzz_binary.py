"""A damaged binary file or index gives what the whole one gives, or a refusal."""

import os
import random
from pathlib import Path

import numpy as np
import pysam
import pytest
import torch

from motifprint.core.intervals import Intervals
from motifprint.core.parallel import Workers
from motifprint.core.read_ends import ReadCounts
from motifprint.errors import InputError
from motifprint.formats.alignments import read_alignments
from motifprint.formats.bigwig import open_track
from motifprint.formats.bigwig_writer import create_track, encode
from motifprint.formats.checkpoint import read_checkpoint, write_checkpoint
from motifprint.formats.ends import read_ends, write_ends
from motifprint.formats.genome import open_genome
from motifprint.formats.graph import read_graph, write_graph
from motifprint.formats.model import read_model, write_model
from motifprint.settings.dataset import DatasetSettings

ROUNDS = int(os.environ.get("MOTIFPRINT_FUZZ_ROUNDS", "60"))
STORED = Path(__file__).parents[1] / "stored/version_1"
CRAM = ("wc", [b"no_ref=1", b"seqs_per_slice=20"])


def spoilt(data, rng):
    data, at = bytearray(data), rng.randrange(min(len(data), rng.choice([4000, len(data)])))
    if (how := rng.randrange(3)) == 0:
        del data[at:]
    elif how == 1:
        data[at : at + 64] = bytes(len(data[at : at + 64]))
    else:
        data[at] ^= 1 << rng.randrange(8)
    return data


def places(parts):
    return sorted(np.concatenate([strand for part in parts for strand in part.strands]).tolist())


def write_reads(path, genome, mode="wb", options=None):
    header = {"SQ": [{"SN": name, "LN": 200_000} for name in genome.names]}
    with pysam.AlignmentFile(path, mode, header=header, format_options=options) as file:
        for number in range(60):
            line = f"r\t{number % 2 * 16}\t{1 + number // 20}\t{1 + number * 999}\t40\t3M\t*\t0\t0\tAAA\t*"
            file.write(pysam.AlignedSegment.fromstring(line, file.header))
    return lambda workers=1: places(read_alignments(path, genome, 10, Workers(workers)))


def bam(path, genome):
    return path, write_reads(path, genome)


def index(suffix, *flags, how=()):
    def make(path, genome):
        read = write_reads(path, genome, *how)
        pysam.index(*flags, str(path))
        return path.with_suffix(suffix), lambda: read(2)

    return make


def fai(path, _):
    def read():
        with open_genome(path) as opened:
            return opened.names, [opened.fetch(n, 0, int(size)) for n, size in enumerate(opened.lengths)]

    path.write_text(">a one\nACGT\nAC\n>b\nGGCC\nTTAA\nA\n")
    pysam.faidx(str(path))
    return path.with_suffix(".fai"), read


def bigwig(path, genome):
    def read():
        with open_track(path, genome) as opened:
            return opened.values(regions.widened(50)).tobytes()

    starts = np.tile([100, 1000], 3)
    regions = Intervals.plain(np.repeat([0, 1, 2], 2), starts, starts + 20)
    with create_track(path, genome) as track:
        track.append(encode(regions, np.arange(120.0)))
    return path, read


def ends(path, genome):
    regions = Intervals.plain(*np.array([[0], [0], [3000]]))
    write_ends(path, [(0, np.arange(99), np.arange(99))], regions, ReadCounts(99), genome)
    return path, lambda: places(read_ends(path, regions, genome))


def graph_arrays(path):
    graph = read_graph(path)
    arrays = (graph.dataset.sequences.bases, graph.dataset.split, graph.idf, graph.views["jaccard"].toarray())
    return [array.tobytes() for array in arrays]


def graph(path, _):
    write_graph(path, read_graph(STORED / "graph.h5"), DatasetSettings())
    return path, lambda: (graph_arrays(path), read_graph(path).dataset.ids)


def graph_without_checksum(path, _):
    """Only its arrays can be checked."""
    path.write_bytes((STORED / "graph.h5").read_bytes())
    return path, lambda: graph_arrays(path)


def model_content(path):
    stored = read_model(path)
    return stored.architecture, stored.window, [tensor.tolist() for tensor in stored.weights.values()]


def model(path, _):
    write_model(path, read_model(STORED / "gnnmf.safetensors"))
    return path, lambda: model_content(path)


def pth(path, _):
    with path.open("wb") as file:
        torch.save({"weight": torch.ones(40)}, file)
    return path, lambda: model_content(path)


def checkpoint(path, _):
    write_checkpoint(path, "job", {"steps": 7}, [torch.ones(40), torch.tensor(3)])
    return path, lambda: repr(read_checkpoint(path, "job"))


FILES = {"bai": index(".bai"), "csi": index(".csi", "-c"), "crai": index(".crai", how=CRAM)} | {
    make.__name__: make
    for make in (bam, fai, bigwig, ends, graph, graph_without_checksum, model, pth, checkpoint)
}


@pytest.mark.filterwarnings("ignore:Exception ignored in.*pysam")  # as it closes what it could not open
@pytest.mark.parametrize("kind", FILES)
def test_damage_is_harmless_or_refused(numbered_genome, tmp_path, kind):
    path, read = FILES[kind](tmp_path / "file", numbered_genome)
    rng, data, expected = random.Random(kind), path.read_bytes(), read()
    for number in range(ROUNDS):
        path.write_bytes(spoilt(data, rng))
        try:
            found = read()
        except InputError:
            continue
        assert found == expected, f"round {number}"


@pytest.mark.parametrize("how", [(), CRAM], ids=["bam", "cram"])
def test_reads_cut_short_at_any_byte_are_refused(numbered_genome, tmp_path, how):
    read = write_reads(tmp_path / "reads", numbered_genome, *how)
    for size in reversed(range((tmp_path / "reads").stat().st_size)):
        os.truncate(tmp_path / "reads", size)
        with pytest.raises(InputError):
            read()
