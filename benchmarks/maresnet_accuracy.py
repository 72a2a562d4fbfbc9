"""MAResNet's test AUC on real sets, through the commands with their defaults.

python benchmarks/maresnet_accuracy.py DATA FOLDER JOB [CASE...]

JOB is transfer, scratch, ablation, cell-lines, motifs or variants.
CASE picks sets or ablations by name. FOLDER keeps the models.
"""

import copy
import sys
import time
from pathlib import Path

import numpy as np
import torch
from maresnet_plain import PlainMAResNet, one_hot
from processes import motifprint
from sklearn.metrics import roc_auc_score

from motifprint.core.dna import decode, reverse_complement
from motifprint.core.simulation.sequences import planted_sequences
from motifprint.formats.jaspar import read_jaspar
from motifprint.formats.motifs import read_motifs
from motifprint.formats.sequences import read_sample, write_fasta

DEEPBIND = {"MYC_H1-hESC": 0.930, "ELK1_GM12878": 0.953, "SUZ12_H1-hESC": 0.658, "TAF7_H1-hESC": 0.795}
ABLATIONS = {
    "defaults": {},
    "attention": {"no_attention": True},
    "scales": {"scales": 3, "scale_channels": 96},
    "shuffles": {"no_fresh_shuffles": True},
    "strands": {"no_both_strands": True},
    "jitter": {"jitter": 0},
    "averaging": {"averaging": 0},
    "paper": {"paper": True},
    "seed": {"seed": 1},
}


def auc(model, **inputs):
    table = model.with_suffix(".tsv")
    motifprint("score", model=model, **inputs, output=table)
    return roc_auc_score(*np.loadtxt(table, delimiter="\t", skiprows=1, usecols=(2, 1), unpack=True))


def transfer(data, folder):
    weights, rows = data / "maresnet/pretrained.pth", []
    print("set, their AUC, on both strands, seconds, our AUC, seconds")
    for name in ("EZH2_Dnd41", "FOSL2_HepG2", "CTCF_GM12878"):
        train, test = (data / "binding_sets" / name / f"{part}.data.gz" for part in ("train", "test"))
        cost = motifprint("train-maresnet", sequences=train, init=weights, output=folder / name)
        rows.append([*published_recipe(weights, train, test), auc(folder / name, sequences=test), cost.cpu])
        print(name, *np.round(rows[-1], 4), flush=True)
    print("mean", *np.mean(rows, axis=0).round(4))


def published_recipe(weights, train, test):
    """On the plain network. The time is of the epochs alone."""
    torch.manual_seed(0)
    plain = PlainMAResNet()
    plain.load_state_dict(torch.load(weights, map_location="cpu", weights_only=True))
    optimiser = torch.optim.SGD(plain.parameters(), 4e-4, momentum=0.9, weight_decay=5e-4)
    schedule = torch.optim.lr_scheduler.MultiStepLR(optimiser, [6, 12, 18], 0.8)

    @torch.no_grad()
    def logits(bases):
        return torch.cat([plain.eval()(batch) for batch in one_hot(bases).split(200)]).diff()[:, 0]

    bases, labels = arrays(train)
    order = torch.randperm(len(labels)).numpy()
    validation, training = order[: len(order) // 10], order[len(order) // 10 :]
    aucs, start = [], time.process_time()
    while len(aucs) < 20 and (not aucs or len(aucs) - 1 - np.argmax(aucs) < 6):
        for rows in np.array_split(training[torch.randperm(len(training))], range(64, len(training), 64)):
            optimiser.zero_grad()
            predicted = plain.train()(one_hot(bases[rows]))
            torch.nn.functional.cross_entropy(predicted, torch.tensor(labels[rows]).long()).backward()
            optimiser.step()
        schedule.step()
        aucs.append(roc_auc_score(labels[validation], logits(bases[validation])))
        if aucs[-1] == max(aucs):
            best = copy.deepcopy(plain.state_dict())
    seconds = time.process_time() - start
    plain.load_state_dict(best)
    bases, labels = arrays(test)
    one, other = logits(bases), logits(reverse_complement(bases))
    return roc_auc_score(labels, one), roc_auc_score(labels, one + other), seconds


def arrays(path):
    sample = read_sample([path])
    return sample.sequences.padded(np.arange(len(sample.ids))), sample.labels


def scratch(data, folder, *names):
    for name in names or DEEPBIND:
        train, test = (data / "binding_sets" / name / f"{part}.seq.gz" for part in ("train", "test"))
        cost = motifprint("train-maresnet", sequences=train, output=folder / name)
        found = auc(folder / name, sequences=test)
        print(f"{name}: {found:.4f} (DeepBind {DEEPBIND[name]}), {cost.cpu:.0f} s", flush=True)


def check(source):
    return {"sequences": source / "check.fa.gz", "negatives": source / "check_shuffled.fa.gz"}


def ablation(data, folder, *names):
    source = data / "motif_sets/GATA3_SH-SY5Y"
    for name in names or ABLATIONS:
        files = {"sequences": source / "discover.fa.gz", "output": folder / name}
        cost = motifprint("train-maresnet", **files, epochs=8, **ABLATIONS[name])
        print(f"{name}: {auc(folder / name, **check(source)):.4f}, {cost.cpu:.0f} s", flush=True)


def cell_lines(data, folder):
    """Needs the model of `ablation defaults`."""
    for name in ("GATA3_SH-SY5Y", "open_K562"):
        print(f"GATA3_SH-SY5Y on {name}: {auc(folder / 'defaults', **check(data / 'motif_sets' / name)):.4f}")


def motifs(data, folder):
    """Needs the same model."""
    sequences, output = data / "motif_sets/GATA3_SH-SY5Y/discover.fa.gz", folder / "motifs.meme"
    motifprint("find-motifs", model=folder / "defaults", sequences=sequences, output=output)
    print(*(motif.name for motif in read_motifs(output)))


def variants(_, folder):
    """A variant breaks a site if it costs it 4 bits or more. The others lie anywhere outside it."""
    matrix = next(motif for motif in read_jaspar("vertebrates") if motif.label.upper() == "GATA3").matrix
    rng, bits = np.random.default_rng(0), np.log2(matrix + 0.001)
    for name, count in (("bound.fa", 2000), ("genome.fa", 500)):
        sequences, planted = planted_sequences([matrix], [1], count, rng)
        write_fasta(folder / name, map(str, range(count)), map(decode, sequences))
    lines, breaks = [], []
    for row, (bases, inside) in enumerate(zip(sequences, planted.reshape(count, -1)[:, :-1], strict=True)):
        site, columns = np.flatnonzero(inside), np.arange(len(bits))
        strand = max((bits, bits[::-1, ::-1]), key=lambda scores: scores[columns, bases[site]].sum())
        offset, alt = rng.choice(np.argwhere(strand[columns, bases[site], None] - strand >= 4))
        other = rng.choice(np.flatnonzero(~inside))
        for place, base in ((site[offset], alt), (other, (bases[other] + rng.integers(1, 4)) % 4)):
            lines.append(f"{row}\t{place + 1}\t.\t{decode(bases[place])}\t{decode(base)}\n")
            breaks.append(inside[place])
    model, vcf, table = (folder / name for name in ("simulated", "variants.vcf", "effects.tsv"))
    vcf.write_text("".join(lines))
    motifprint("train-maresnet", sequences=folder / "bound.fa", output=model)
    motifprint("score", model=model, variants=vcf, genome=folder / "genome.fa", output=table)
    effects = np.genfromtxt(table, delimiter="\t", names=True)["delta_logit"]
    print(f"{len(breaks)} variants: AUC {roc_auc_score(breaks, -effects):.4f}")


if __name__ == "__main__":
    torch.set_num_threads(1)
    jobs = {
        job.__name__.replace("_", "-"): job
        for job in (transfer, scratch, ablation, cell_lines, motifs, variants)
    }
    Path(sys.argv[2]).mkdir(exist_ok=True)
    jobs[sys.argv[3]](Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[4:])
