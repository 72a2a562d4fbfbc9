"""Scoring places of a genome: regions, and the alleles of variants."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from motifprint.core.arrays import Floats
from motifprint.core.dna import Sequences
from motifprint.core.envelope import envelope
from motifprint.core.intervals import Intervals
from motifprint.core.variants import Variant, allele_windows
from motifprint.formats.bigwig_writer import TrackWriter, encode
from motifprint.formats.genome import Genome
from motifprint.formats.vcf import is_in_genome
from motifprint.models.inference import Scorer, probabilities
from motifprint.steps.score_chunks import chunks, precise

log = logging.getLogger(__name__)

VARIANT_COLUMNS = "id", "chrom", "pos", "ref", "alt", "ref_score", "alt_score", "delta_logit", "ref_in_genome"


def score_regions(regions: Intervals, genome: Genome, scorer: Scorer, track: TrackWriter | None) -> Floats:
    """A region narrower than the model's window is widened to it. They are scored along the genome."""
    lengths = genome.lengths[regions.contig]
    margin = np.maximum(scorer.window - (regions.end - regions.start), 0)
    width = np.minimum(regions.end - regions.start + margin, lengths)
    start = np.clip(regions.start - margin // 2, 0, lengths - width)
    wide, scores = replace(regions, start=start, end=start + width), np.empty(len(regions))

    def scored_stretches() -> Iterator[Intervals]:
        for chunk in chunks(np.lexsort((regions.start, regions.contig)), lambda row: int(width[row])):
            rows = np.array(chunk)
            windows, logits = scorer.slide(Sequences.from_text(genome.texts(wide[rows])))
            found = probabilities(logits)
            scores[rows] = windows.best(found)
            if track:
                hosts = np.repeat(rows, np.diff(windows.bounds))
                own = regions[hosts]
                first, end = np.clip(start[hosts] + windows.nearest(), own.start, own.end)
                yield replace(own, start=first, end=end, score=found)[first < end]

    for part in envelope(scored_stretches()):
        assert track
        track.append(encode(*part))
    log.info("Scored %d regions.", len(regions))
    return scores


def effects(variants: Iterable[Variant], genome: Genome, scorer: Scorer) -> Iterator[Iterable[object]]:
    width, offsets, count = scorer.window, scorer.settings.offsets, 0
    for chunk in chunks(variants, lambda _: 2 * offsets * width):
        texts, count = [], count + len(chunk)
        for _, contig, start, ref, alt in chunk:
            left = genome.fetch(contig, max(0, start - width), start)
            right = genome.fetch(contig, start + len(ref), start + len(ref) + width)
            texts += allele_windows(left, ref, alt, right, width, offsets)
        logits = scorer.best(Sequences.from_text(texts)).reshape(len(chunk), 2, offsets).mean(2)
        found, changes = probabilities(logits).tolist(), np.diff(logits)[:, 0].tolist()
        for variant, scores, change in zip(chunk, found, changes, strict=True):
            place = genome.names[variant.contig], variant.start + 1, variant.ref, variant.alt
            name = variant.id or ":".join(map(str, place))
            yield name, *place, *map(precise, scores), change, int(is_in_genome(variant, genome))
    log.info("Scored %d alleles.", count)
