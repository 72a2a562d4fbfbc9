"""explain-model: show what a model looks at in chosen sequences, and how it arranges a whole set."""

import logging
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from motifprint.core.arrays import Floats, Ints
from motifprint.core.dataset import Sample
from motifprint.core.dna import decode
from motifprint.core.tree_map import tree_map
from motifprint.errors import InputError
from motifprint.formats.sequences import read_sample
from motifprint.formats.staging import staging
from motifprint.formats.tables import write_table
from motifprint.formats.text import excerpt
from motifprint.models.inference import (
    Scorer,
    attention_masks,
    attributions,
    choose_device,
    embeddings,
    probabilities,
)
from motifprint.report.explanations import write_example, write_tree_map
from motifprint.settings.explain_model import ExplainSettings
from motifprint.settings.score import ScoreSettings
from motifprint.steps.model_files import load_model

log = logging.getLogger(__name__)


def explain_model(
    *,
    model: Path,
    sequences: Path,
    output: Path,
    negatives: Path | None = None,
    settings: ExplainSettings = ExplainSettings(),
) -> None:
    """Write pictures, and the arrays behind them, into the folder `output`."""
    with staging(model, sequences, negatives) as stage:
        folder = stage.folder(output, replaces=["example_*.png"])
        device, rng = choose_device(settings.device), np.random.default_rng(settings.seed)
        network, stored = load_model(model)
        scorer = Scorer(network.to(device).frozen(), device, stored.window, ScoreSettings())
        sample = read_sample([sequences], negatives)
        examples = sample.take(named(sample, settings.ids, sequences)) if settings.ids else None
        mapped = sample.take(np.sort(rng.permutation(len(sample.ids))[: settings.most]))
        scores = probabilities(scorer.best(mapped.sequences))
        write_map(
            folder,
            mapped,
            scores,
            embeddings(scorer.model, mapped.sequences, device),
            not sample.labels.all(),
            rng,
        )
        examples = examples or mapped.take(extremes(scores, settings.examples))
        write_examples(folder, examples, scorer)
    log.info("Mapped %d of %d sequences, and drew %d.", len(mapped.ids), len(sample.ids), len(examples.ids))


def named(sample: Sample, ids: str, path: Path) -> Ints:
    rows = {name: row for row, name in reversed(list(enumerate(sample.ids)))}
    names = [ids] if ids in rows else ids.replace(",", " ").split()
    if missing := [name for name in names if name not in rows]:
        raise InputError(
            f"{path} has no sequence {excerpt(missing[0])}. Its ids are like {excerpt(sample.ids[0])}."
        )
    return np.array([rows[name] for name in names], int)


def extremes(scores: Floats, count: int) -> Ints:
    order, count = np.argsort(-scores, kind="stable"), min(count, len(scores))
    return np.concatenate([order[: count - count // 2], order[len(order) - count // 2 :]])


def write_map(
    folder: Path, sample: Sample, scores: Floats, features: Floats, labelled: bool, rng: np.random.Generator
) -> None:
    tree = tree_map(features, rng)
    with BytesIO() as array:  # on a file of its own, numpy overlooks a last write that fails
        np.save(array, features)
        (folder / "embeddings.npy").write_bytes(array.getvalue())
    columns = {"id": sample.ids, "score": scores.tolist()}
    if labelled:
        columns["label"] = sample.labels.astype(int).tolist()
    columns |= {
        "x": tree.places[:, 0].tolist(),
        "y": tree.places[:, 1].tolist(),
        "parent": tree.parent.tolist(),
    }
    write_table(folder / "tree_map.tsv", list(columns), zip(*columns.values(), strict=True))
    write_tree_map(folder / "tree_map.png", tree, scores, sample.labels if labelled else None)


def write_examples(folder: Path, examples: Sample, scorer: Scorer) -> None:
    arrays: dict[str, Any] = {}
    rows = []
    for row, name in enumerate(examples.ids):
        one, example = examples.sequences.take(np.array([row])), f"example_{row + 1}"
        (score,) = probabilities(scorer.best(one))
        attribution = attributions(scorer.model, one, scorer.device)[:-1]
        masks = attention_masks(scorer.model, one[0], scorer.device)
        write_example(
            folder / f"{example}.png", f"{name[:60]}: score {score:.3f}", one[0], attribution, masks
        )
        arrays |= {f"{example}_{stage}": mask for stage, mask in masks.items()}
        bases = zip(decode(one[0]), attribution.tolist(), strict=True)
        rows += [(row + 1, name, position, *base) for position, base in enumerate(bases, 1)]
    np.savez(folder / "attention.npz", **arrays)
    write_table(folder / "attributions.tsv", ("example", "id", "position", "base", "attribution"), rows)
