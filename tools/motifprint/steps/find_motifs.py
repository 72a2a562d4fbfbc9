"""find-motifs: de novo motifs, seeded by a trained model and tested on sequences that it never saw."""

import logging
import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from motifprint.core.artefacts import artefact
from motifprint.core.centrality import Centrality, centrality
from motifprint.core.dataset import Sample
from motifprint.core.dna import Sequences
from motifprint.core.finder.centres import centres
from motifprint.core.finder.discovery import Discovery, Finding, Guidance, Guide, discover
from motifprint.core.finder.published import mutual_information, published_sites
from motifprint.core.motif import Motif
from motifprint.core.regions import Regions
from motifprint.core.scanning import Sites, scan
from motifprint.core.statistics import scientific
from motifprint.errors import InputError
from motifprint.formats.graph import read_dataset
from motifprint.formats.motifs import write_meme
from motifprint.formats.sequences import read_sample
from motifprint.formats.sites import write_sites
from motifprint.formats.staging import staging
from motifprint.formats.tables import write_table
from motifprint.models.base import SequenceModel
from motifprint.models.gnnmf import Gnnmf
from motifprint.models.inference import attributions, choose_device, embeddings
from motifprint.settings.build_graph import LONGEST_DENSE_KMER
from motifprint.settings.find_motifs import NARROWEST_MOTIF, FinderSettings
from motifprint.settings.scan_motifs import LEAST_GC, MOST_GC, ScanSettings
from motifprint.steps.model_files import load_model

log = logging.getLogger(__name__)

LOGO_FILES = f"[1-9]*-{'[ACGTRYSWKMBDHVN]' * NARROWEST_MOTIF}*.png"
COMMONEST_SITE = 0.005  # the p-value past which a word is not listed as a site, whatever the threshold


class MotifRow(NamedTuple):
    """A row of --summary."""

    motif: str
    width: int
    sites: int
    sequences: int  # that hold a site
    enrichment: float
    centrality: float
    p_value: str
    q_value: str
    e_value: str
    note: str


def find_motifs(
    *,
    model: Path,
    output: Path,
    graph: Path | None = None,
    sequences: Path | None = None,
    negatives: Path | None = None,
    sites: Path | None = None,
    summary: Path | None = None,
    logos: Path | None = None,
    settings: FinderSettings = FinderSettings(),
) -> list[MotifRow]:
    """Write the significant motifs in MEME format. Returns what `summary` gets."""
    if bool(graph) == bool(sequences) or (graph and negatives):
        raise InputError("give either --graph, or --sequences and, if you have them, --negatives.")
    with staging(model, graph, sequences, negatives) as stage:
        output, sites, summary = stage.file(output), stage.file(sites), stage.file(summary)
        logos = stage.folder(logos, replaces=[LOGO_FILES])
        device = choose_device(settings.device)
        network, stored = load_model(model)
        sample = (
            read_dataset(graph).given() if graph else read_sample([sequences] if sequences else [], negatives)
        )
        discovery = discover(
            sample, stored.seen, model_guide(network.to(device).frozen(), device, settings), settings
        )

        bound = sample.take(np.flatnonzero(sample.labels))
        motifs, found, rows = describe(discovery, bound)
        write_meme(output, motifs, discovery.background)
        if sites:
            write_sites(sites, Regions.from_ids(bound.ids, bound.sequences), motifs, found)
        if summary:
            write_table(summary, MotifRow._fields, rows)
        if logos:
            from motifprint.report.logos import write_logos  # matplotlib takes a second to load

            write_logos(logos, motifs)
    outcome = f"Significant motifs: {len(motifs)}" if motifs else "Found no significant motif"
    log.info(
        "%s. %d candidates were tested on %d unseen sequences.", outcome, discovery.tested, discovery.unseen
    )
    return rows


def model_guide(network: SequenceModel, device: torch.device, settings: FinderSettings) -> Guide:
    if settings.seeds == "counts":
        return lambda *_: Guidance()
    if settings.seeds == "attribution":
        return lambda positives, _: Guidance(attribution=attributions(network, positives, device))
    if not isinstance(network, Gnnmf) or network.vocabulary.k > LONGEST_DENSE_KMER + 1:
        raise InputError(
            f"seeds by mutual information need a GNNMF model with k up to {LONGEST_DENSE_KMER + 1}. "
            "Use --seeds attribution."
        )

    def as_published(positives: Sequences, negatives: Sequences) -> Guidance:
        kmers = network.kmer_embeddings().cpu().numpy()
        bound, unbound = (
            mutual_information(kmers, embeddings(network, s, device)) for s in (positives, negatives)
        )
        is_seed = bound > unbound.mean()
        return Guidance(
            in_site=published_sites(positives, negatives, network.vocabulary, is_seed, settings.coexistence)
        )

    return as_published


def describe(discovery: Discovery, bound: Sample) -> tuple[list[Motif], list[Sites], list[MotifRow]]:
    """Name the motifs by rank, with the doubtful ones last, and find their sites."""
    findings = sorted(discovery.findings, key=lambda finding: bool(artefact(finding.motif)))
    gc = float(np.clip(2 * discovery.background[1], LEAST_GC, MOST_GC))
    scanning = ScanSettings(max_p_value=COMMONEST_SITE, background_gc=gc, pseudocount=1e-6)
    motifs, found, rows, centre = [], [], [], centres(bound.sequences)
    matches = scan(bound.sequences.bases, [finding.motif for finding in findings], scanning)
    for rank, (finding, sites) in enumerate(zip(findings, matches, strict=True), 1):
        width, sites = finding.motif.width, sites[sites.score >= finding.threshold]
        sites = sites[sites.distinct(width)]
        central = centrality(bound.sequences, sites, width)
        if finding.central:
            sites = sites[centre[sites.position] & centre[sites.position + width - 1]]
        motif = replace(finding.motif, name=f"{rank}-{finding.motif.consensus}", sites=max(len(sites), 1))
        motifs.append(motif)
        found.append(sites)
        rows.append(motif_row(motif, finding, sites, bound.sequences, central))
    return motifs, found, rows


def motif_row(
    motif: Motif, finding: Finding, sites: Sites, sequences: Sequences, central: Centrality | None
) -> MotifRow:
    return MotifRow(
        motif.name,
        motif.width,
        len(sites),
        len(np.unique(sequences.locate(sites.position)[0])),
        round(finding.enrichment, 2),
        round(central.fold, 2) if central else math.nan,
        scientific(finding.log_p),
        scientific(finding.log_q),
        scientific(motif.log_e or 0),
        artefact(motif),
    )
