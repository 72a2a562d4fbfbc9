from dataclasses import replace

import numpy as np

from motifprint.core.dna import Sequences
from motifprint.core.families import ALIKE
from motifprint.core.likeness import likenesses
from motifprint.core.motif import Motif, from_iupac
from motifprint.core.regions import Regions
from motifprint.core.study.motifs import join_motifs
from motifprint.core.study.sites import family_sites
from motifprint.formats.jaspar import read_jaspar


def test_every_motif_is_in_one_family_and_no_two_families_are_alike():
    known = read_jaspar("fungi")
    reb1 = next(motif for motif in known if motif.label == "REB1")
    found = replace(reb1.reverse_complement(), name="new", alt_name="")
    joined = join_motifs([found, replace(found, name="again")], known, {})
    assert (joined[0].motif, joined[0].discovered, joined[0].family.members[0]) == (found, True, "REB1")
    assert not any(entry.discovered for entry in joined[1:])
    names = sorted(member.name for entry in joined for member in entry.members)
    assert names == sorted(["new", "again", *(motif.name for motif in known)])
    assert np.triu(likenesses([entry.motif for entry in joined]), 1).max() < ALIKE


def test_a_family_has_the_sites_of_all_its_motifs_each_once():
    words = ("ACGGATTACAGTC", "ACGGATTACAGTG", "ACGGATTACAGTC")
    joined = join_motifs([], [Motif(f"m{n}", from_iupac(word)) for n, word in enumerate(words)], {})
    texts = ["TT" + words[0], "AAAA", "TTTT" + words[1]]
    regions = Regions(Sequences.from_text(texts), ["chr1"], np.zeros(3, int), np.array([100, 200, 300]))
    sites = family_sites(regions, joined, 2e-8)
    assert len(joined) == 1
    assert (sites.place.tolist(), sites.fold.tolist()) == ([108, 310], [0, 2])
