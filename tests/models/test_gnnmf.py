"""Equations 5 to 19 of the GNNMF paper, against dense loops."""

import math

import numpy as np
import pytest
import torch

from motifprint.core.dataset import Sample, make_dataset
from motifprint.core.dna import Sequences, reverse_complement
from motifprint.core.graph import inclusive_edges, make_graph
from motifprint.models.inference import logits, probabilities
from motifprint.models.training import Trainer, objective
from motifprint.settings.build_graph import GraphSettings
from motifprint.settings.dataset import DatasetSettings
from motifprint.settings.train_gnnmf import GnnmfSettings, GnnmfTraining
from motifprint.steps.train_gnnmf import untrained_gnnmf

CPU = torch.device("cpu")


def network(paper=False, jaccard=True, dropout=0):
    rng = np.random.default_rng(0)
    bases = rng.choice(5, (60, 24), p=[0.25, 0.24, 0.24, 0.25, 0.02]).astype(np.uint8)
    dataset = make_dataset(
        Sample([""] * 60, Sequences.from_arrays(bases), np.ones(60, bool)), DatasetSettings()
    )
    graph = make_graph(dataset, GraphSettings.paper(k=3) if paper else GraphSettings(k=3))
    return graph, untrained_gnnmf(
        graph, GnnmfSettings(view_width=4, sequence_width=7, jaccard=jaccard, dropout=dropout), seed=0
    )


def by_the_equations(graph, model):
    views = []
    for name, weights in zip(model.views, model.weights.double().chunk(len(model.views)), strict=True):
        edges = torch.from_numpy(graph.views[name].toarray()).double()
        views.append(torch.stack([(row / row.sum() @ edges @ weights).relu() for row in edges]))  # 5 to 11
    kmers = torch.cat(views, dim=1)  # 12
    inclusive = torch.from_numpy(np.vstack([part.toarray() for part in inclusive_edges(graph)])).double()
    sequences = torch.stack(
        [(row @ kmers @ model.inclusive.weight.double().T).relu() for row in inclusive]
    )  # 13, 14
    return kmers, sequences, sequences @ model.output.weight[0].double() + model.output.bias  # 15


@pytest.mark.parametrize(("paper", "jaccard"), [(True, True), (False, True), (True, False)])
def test_the_layers_and_their_gradients_are_the_papers(paper, jaccard):
    graph, model = network(paper, jaccard)
    bases = torch.from_numpy(graph.dataset.sequences.padded(np.arange(120)))
    expected = by_the_equations(graph, model)
    assert expected[0].shape[1] == (12 if jaccard else 8)
    for ours, theirs in zip(
        (model.kmer_embeddings(), model.embed(bases), model(bases)), expected, strict=True
    ):
        torch.testing.assert_close(ours.double(), theirs, rtol=1e-3, atol=1e-4)
    gradients = [
        torch.autograd.grad(y.square().sum(), list(model.parameters())) for y in (model(bases), expected[2])
    ]
    for ours, theirs in zip(*gradients, strict=True):
        torch.testing.assert_close(ours, theirs, rtol=1e-2, atol=1e-4 * float(theirs.abs().max()))
    scores = probabilities(logits(model.frozen(), graph.dataset.sequences, CPU, both_strands=False))
    np.testing.assert_allclose(scores, 1 / (1 + np.exp(-expected[2].detach().numpy())), atol=1e-4)  # 16


def test_attributions_add_up_to_the_logit_and_strands_agree():
    graph, model = network()
    bases = graph.dataset.sequences.padded(np.arange(120))
    forward, reverse = torch.from_numpy(bases), torch.from_numpy(reverse_complement(bases))
    torch.testing.assert_close(model.attribute(forward).sum(1) + model.output.bias, model(forward))
    torch.testing.assert_close(model(forward), model(reverse))


def test_dropout_acts_in_training_alone_and_keeps_the_scale():
    graph, model = network(dropout=0.75)
    varied, plain = (
        torch.from_numpy(graph.dataset.sequences.padded(np.arange(9))),
        torch.zeros((1, 24), dtype=torch.uint8),
    )
    assert not torch.allclose(model(varied), model.frozen()(varied))
    torch.testing.assert_close(model(plain), model.frozen()(plain))
    torch.testing.assert_close(model.eval()(varied), model.frozen()(varied))


def test_a_sequence_shorter_than_k_gets_the_bias():
    _, model = network()
    short = torch.zeros((1, 2), dtype=torch.uint8)
    assert model(short).item() == model.output.bias.item()
    assert model.attribute(short).tolist() == [[0, 0]]


def test_iterloss_is_equations_17_to_19():
    graph, model = network()
    trainer = Trainer(
        model, graph.dataset, GnnmfTraining(epochs=3, learning_rate=0, fresh_shuffles=False), CPU
    )
    scores = probabilities(logits(model.frozen(), trainer.training.sequences, CPU))
    entropy = [
        -math.log(p if bound else 1 - p) for p, bound in zip(scores, trainer.training.labels, strict=True)
    ]
    later = np.mean([loss + loss / (1 + math.exp(-loss)) for loss in entropy])
    losses = [epoch.training_loss for epoch in trainer.run()]
    assert losses == pytest.approx([np.mean(entropy), later, later], rel=2e-3)


@pytest.mark.parametrize(
    ("loss", "slope"), [("cross-entropy", 1), ("iterloss", 1), ("weighted-iterloss", 2.7616)]
)
def test_only_the_weighted_iterloss_changes_the_gradient(loss, slope):
    now = torch.tensor([0.5], requires_grad=True)
    objective(loss, now, torch.tensor([2.0])).backward()
    assert now.grad.item() == pytest.approx(slope, abs=1e-4)
