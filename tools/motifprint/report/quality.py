"""Whether to trust the run: the sections that are made from the steps' --metrics files."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from motifprint import __version__
from motifprint.core.protection import LEAST_DEEP_SHARE
from motifprint.report import plots
from motifprint.report.page import Picture, Section, Table, Text, note
from motifprint.report.wording import count

Metrics = Mapping[str, Any]

MODELS = {"gnnmf": "GNNMF", "maresnet": "MAResNet"}
SPOKES = {
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "accuracy": "Accuracy",
    "specificity": "Specificity",
    "mcc": "MCC",
    "auc": "AUC",
    "prc": "PRC",
}
NEGATIVES = {
    "dinucleotide": "shuffled copies",
    "base": "base-shuffled copies",
    "matched": "GC-matched genomic sequences",
    "given": "the given negatives",
}
WEAK_AUC = 0.6
LEAST_SHARE_IN_PEAKS = 0.2  # ENCODE's lower bound for ATAC-seq


def model_section(metrics: Metrics) -> Section:
    model, auc = MODELS.get(metrics["model"], metrics["model"]), metrics["auc"]
    positives, negatives = metrics["test_positives"], metrics["test_negatives"]
    against = NEGATIVES.get(metrics["negatives"], metrics["negatives"])
    curves, spokes = metrics["curves"], {title: metrics[key] for key, title in SPOKES.items()}
    prevalence = positives / (positives + negatives)
    parts: list[Text | Table | Picture] = [
        Text(f"Tested on {count(positives, 'sequence')} against {negatives:,} negatives ({against})."),
        Table([*spokes, "AEMR"], [[f"{value:.3f}" for value in (*spokes.values(), metrics["aemr"])]]),
        note("AUC is 0.5 for guessing and 1 at best. AEMR is the area of the radar chart, 2.83 at best."),
        plots.curve(
            "ROC curve", ("False positive rate", curves["fpr"]), ("True positive rate", curves["tpr"]), (0, 1)
        ),
        plots.curve(
            "Precision-recall curve",
            ("Recall", curves["recall"]),
            ("Precision", curves["precision"]),
            (prevalence, prevalence),
        ),
        plots.radar(f"AEMR {metrics['aemr']:.2f}", spokes),
    ]
    if history := metrics.get("history"):
        by = {key: [epoch[key] for epoch in history] for key in history[0]}
        losses = {"training": by["training_loss"], "validation": by["validation_loss"]}
        parts += [
            Text(f"Training ran for {count(len(history), 'epoch')}, and kept epoch {metrics['best_epoch']}."),
            plots.training_curve("Loss", by["epoch"], losses, metrics["best_epoch"]),
            plots.training_curve(
                "AUC", by["epoch"], {"validation": by["validation_auc"]}, metrics["best_epoch"]
            ),
        ]
        if metrics["settings"].get("loss") == "iterloss":
            parts.append(note("From epoch 2 on, the training loss includes a share of the epoch before."))
    title = f"{model} model" if history else f"{model} scores"
    # The standard error of the AUC of a model that guesses (Mann and Whitney).
    if auc - 0.5 < 2 * math.sqrt((positives + negatives + 1) / (12 * positives * negatives)):
        warning = f"The {model} model is no better than chance (AUC {auc:.2f}). Do not rely on its scores."
        return Section(title, parts, warnings=[warning])
    skill = "only weakly" if auc < WEAK_AUC else "moderately well" if auc < 0.8 else "well"
    finding = (
        f"The {model} model tells the sequences from {against} {skill} (AUC {auc:.2f}; guessing gives 0.5)."
    )
    return Section(title, parts, [finding])


def picture_section(pictures: Iterable[tuple[bytes, str]]) -> Section:
    parts: list[Text | Picture] = []
    for png, description in pictures:
        parts += [Text(description), plots.png_picture(png, description, sharpness=1.5)]
    return Section("What the model learned", parts)


def read_section(metrics: Metrics) -> Section:
    reads, peaks = metrics["reads"], metrics["peaks"]
    rows = {
        "Reads used": f"{reads['used']:,}",
        **{
            f"Reads left out: {rule.replace('_', ' ')}": f"{n:,}" for rule, n in reads["dropped"].items() if n
        },
        "Tn5 shift that the reads already had": ", ".join(metrics["shifts"]),
        "Share of the cuts that lie in peaks": f"{metrics['share_in_peaks']:.0%}",
        "Cuts per base in peaks": f"{metrics['cuts_per_base']:.2f}",
        "Share of the peaks' bases deep enough to test": f"{metrics['deep_share']:.0%}",
        "Peaks used": f"{peaks['used']:,}",
        "Peaks left out: on organelles": f"{peaks['organelle']:,}",
        "Peaks left out: blacklisted": f"{peaks['blacklisted']:,}",
        "Footprints called": f"{metrics['footprints']:,}",
    }
    parts: list[Text | Table | Picture] = [Table(["Measure", "Value"], list(rows.items()))]
    sizes = np.trim_zeros(np.array(metrics["fragment_sizes"], float), "b")
    if sizes.any():
        advice = (
            "A good library has a peak of fragments under 100 bp, and a hump near 200 bp from nucleosomes."
        )
        parts += [plots.fragment_sizes(sizes), note(advice)]
    warnings = [] if metrics["deep_enough"] else [metrics["advice"]]
    if metrics["share_in_peaks"] < LEAST_SHARE_IN_PEAKS:
        warnings.append(
            f"Only {metrics['share_in_peaks']:.0%} of the cuts lie in the peaks. Unless these are a "
            "selection, the library is noisy or the peaks are of another sample."
        )
    return Section(
        "Reads",
        parts,
        [f"{count(metrics['footprints'], 'single footprint')} called in {count(peaks['used'], 'peak')}."],
        warnings,
    )


def window_section(metrics: Metrics) -> Section:
    text = (
        f"Motifs were sought in {count(metrics['windows'], 'window')} of {metrics['settings']['width']} bp."
    )
    if metrics["blacklisted"]:
        text += f" The blacklist removed {count(metrics['blacklisted'], 'window')} before that."
    return Section("Windows", [Text(text)])


def scan_section(metrics: Metrics, warn_of_depth: bool) -> Section:
    text = f"{count(metrics['regions'], 'region')} of {metrics['bases']:,} bp in all were scanned for sites."
    if metrics["blacklisted_regions"] is not None:
        text += f" The blacklist removed {count(metrics['blacklisted_regions'], 'region')} before that."
    deep, warnings = metrics.get("deep_share"), []
    if "profiles" in metrics and deep is None:
        text += (
            " The depth of the reads was not known, so 'no footprint detected' may also mean too few reads."
        )
    if warn_of_depth and deep is not None and deep < LEAST_DEEP_SHARE:
        warnings.append(
            f"The sample is too shallow to judge single sites in {1 - deep:.0%} of the regions' length. "
            "Pool replicates, or sequence deeper."
        )
    return Section("Scanned regions", [Text(text)], warnings=warnings)


def settings_section(files: Iterable[Metrics]) -> Section:
    rows = [
        [
            metrics["command"],
            metrics["motifprint_version"],
            ", ".join(
                f"{key.replace('_', '-')} {value}" for key, value in metrics.get("settings", {}).items()
            ),
        ]
        for metrics in files
    ]
    table = Table(["Step", "Version", "Settings"], [*rows, ["make-report", __version__, ""]])
    return Section("Versions and settings", [table])
