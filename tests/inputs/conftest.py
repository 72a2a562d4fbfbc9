import logging

import numpy as np
import pytest

from motifprint.core.dna import decode
from motifprint.core.parallel import Workers
from motifprint.core.scan_tables import MotifSummary
from motifprint.formats.bed import read_bed
from motifprint.formats.fragments import read_fragments
from motifprint.formats.genome import open_genome
from motifprint.formats.motifs import read_motifs
from motifprint.formats.sample_sheet import read_sheet
from motifprint.formats.sequences import read_records
from motifprint.formats.tables import read_json, read_rows
from motifprint.formats.vcf import read_variants


@pytest.fixture(scope="session")
def numbered_genome(tmp_path_factory):
    """Ensembl's contig names are the hardest, since a misplaced number is still a name. Every base is A."""
    path = tmp_path_factory.mktemp("genome") / "genome.fa"
    path.write_text("".join(f">{name}\n{decode(np.zeros(200_000, np.uint8))}\n" for name in "123"))
    with open_genome(path) as genome:
        yield genome


@pytest.fixture
def read(numbered_genome, tmp_path, caplog):
    """read("bed", text or bytes) gives what that format's reader makes of it, as plain values."""
    caplog.set_level(logging.ERROR, "motifprint")
    for name in ("a.bam", "b.bam", "c.bam"):
        (tmp_path / name).touch()

    def bed(path, scored=False):
        found = read_bed(path, numbered_genome, scored)
        columns = (found.contig + 1, found.start, found.end, found.score, found.summit)
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def fragments(path):
        parts = list(read_fragments(path, numbered_genome, Workers()))
        return [np.concatenate([part.strands[strand] for part in parts]).tolist() for strand in (0, 1)]

    def genome(path):
        with open_genome(path) as opened:
            return {n: opened.fetch(i, 0, int(opened.lengths[i])) for i, n in enumerate(opened.names)}

    readers = {
        "bed": bed,
        "scores": lambda path: bed(path, scored=True),
        "fragments": fragments,
        "genome": genome,
        "sequences": lambda path: list(read_records(path)),
        "vcf": lambda path: list(read_variants(path, numbered_genome)),
        "motifs": lambda path: [(m.name, m.sites, m.matrix.round(3).tolist()) for m in read_motifs(path)],
        "sheet": lambda path: [(s, [file.name for file in s.reads]) for s in read_sheet(path)],
        "summary": lambda path: list(map(str, read_rows(path, MotifSummary, "scan-motifs"))),
        "json": read_json,
    }

    def read(kind, content):
        (tmp_path / "input").write_bytes(content.encode() if isinstance(content, str) else content)
        return readers[kind](tmp_path / "input")

    return read
