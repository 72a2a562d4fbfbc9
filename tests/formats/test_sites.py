from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from motifprint.core.dna import Sequences
from motifprint.core.motif import Motif
from motifprint.core.protection import Call
from motifprint.core.regions import Regions
from motifprint.core.scanning import Sites
from motifprint.formats import sites as writer

IDS = ["c2:0-20", "c10:5-25", "c2:10-30"]
site = st.tuples(st.integers(0, 2), st.integers(0, 15), st.booleans())


@given(st.lists(st.sets(site), min_size=1, max_size=4), st.sampled_from([2, 6, 1000]))
def test_sites_come_sorted_and_once_whatever_the_batches(tmp_path_factory, found, batch):
    regions = Regions.from_ids(IDS, Sequences.from_text(["A" * 20] * 3))
    motifs = [Motif(f"m{number}%s", np.eye(4)) for number in range(len(found))]
    sites, expected, serial = [], {}, 0
    for motif, own in zip(motifs, map(sorted, found), strict=True):
        row, offset, reverse = np.array(own, int).reshape(-1, 3).T
        sites.append(Sites(21 * row + offset, reverse > 0, np.ones(len(row)), np.ones(len(row))))
        for row, offset, reverse in own:
            key = regions.contigs[regions.contig[row]], regions.start[row] + offset, motif.name, "+-"[reverse]
            expected.setdefault(key, serial)
            serial += 1
    path = tmp_path_factory.getbasetemp() / "sites.bed"
    with patch.multiple(writer, BATCH=batch, SAMPLED=2):
        count = writer.write_sites(path, regions, motifs, sites, (np.arange(serial), np.arange(serial) % 3))
    assert count == len(expected)
    assert path.read_text().splitlines() == [
        f"{contig}\t{start}\t{start + 4}\t{name}\t1.00\t{strand}\t1\t{number}\t{list(Call)[number % 3]}"
        for (contig, start, name, strand), number in sorted(expected.items())
    ]
