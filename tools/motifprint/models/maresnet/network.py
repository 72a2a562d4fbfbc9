"""The whole network: three stages of attention, the first at several scales."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from motifprint.core.dna import COMPLEMENT, N
from motifprint.models.base import SequenceModel
from motifprint.models.maresnet.blocks import Mask, Stage, Unit
from motifprint.models.maresnet.layer import Layer, Norm
from motifprint.models.maresnet.program import Program
from motifprint.settings.train_maresnet import MaresnetArchitecture

STEM_CHANNELS, LATER_POOL, DROPOUT = 32, 3, 0.2


class Maresnet(SequenceModel):
    kind = "maresnet"
    architecture_type = MaresnetArchitecture
    reads_padding = True
    one_hot: Tensor
    complement: Tensor

    def __init__(self, architecture: MaresnetArchitecture) -> None:
        """With no useful weights yet: load some, or call `initialise`."""
        super().__init__(architecture)
        narrow, wide, depth = architecture.scale_channels, architecture.channels, architecture.depth

        def stage(inputs: int, channels: int, depth: int, pool: int) -> Stage:
            mask = Mask(channels, max(1, depth), pool) if architecture.attention else None
            return Stage(inputs, channels, mask)

        self.stem = Layer(N, STEM_CHANNELS, 3, activated=False, biased=True)
        self.stem_norm = Norm(STEM_CHANNELS)
        self.scales = nn.ModuleList(stage(STEM_CHANNELS, narrow, depth, pool) for pool in architecture.pools)
        self.stages = nn.Sequential(
            stage(len(self.scales) * narrow, wide, depth - 1, LATER_POOL),
            stage(wide, wide, depth - 2, LATER_POOL),
        )
        self.last = Unit(wide, wide, stride=2)
        self.dropout, self.output = nn.Dropout(DROPOUT), nn.Linear(wide, 2)
        self.program: Program | None = None
        # N is all ones, as the published weights have it.
        self.register_buffer("one_hot", torch.cat([torch.eye(N), torch.ones(1, N)]), persistent=False)
        self.register_buffer("complement", torch.from_numpy(COMPLEMENT), persistent=False)

    @torch.no_grad()
    def initialise(self) -> None:
        for layer in self.layers():
            spread = layer.weight[0].numel() ** -0.5
            nn.init.trunc_normal_(layer.weight, std=spread, a=-2 * spread, b=2 * spread)

    def layers(self) -> list[Layer]:
        return [module for module in self.modules() if isinstance(module, Layer)]

    def forward(self, bases: Tensor) -> Tensor:
        return self._logits(self.embed(bases))

    def embed(self, bases: Tensor) -> Tensor:
        return (self.program or self.features)(self._encode(bases)).mean(1)

    def attribute(self, bases: Tensor) -> Tensor:
        """The slope of the logit towards each base, from the mean of the four, averaged over the strands."""
        other_strand = self.complement[bases.flip(1).int()]
        return (self._slopes(bases) + self._slopes(other_strand).flip(1)) / 2

    def attention(self, bases: Tensor) -> dict[str, Tensor]:
        names = [f"stage1_scale{number}_pool{pool}" for number, pool in enumerate(self.architecture.pools, 1)]
        names += [f"stage{number}" for number in range(2, 2 + len(self.stages))]
        masks: dict[str, Tensor] = {}

        def keep(name: str, _module: Mask, _inputs: object, mask: Tensor) -> None:
            masks[name] = mask.mT

        found = [module for module in self.modules() if isinstance(module, Mask)]
        hooks = [
            mask.register_forward_hook(partial(keep, name)) for name, mask in zip(names, found, strict=False)
        ]
        self.features(self._encode(bases))
        for hook in hooks:
            hook.remove()
        return masks

    def frozen(self) -> "Maresnet":
        fixed = Maresnet(self.architecture).to(self.one_hot).eval().requires_grad_(False)
        fixed.load_state_dict(self.state_dict())
        if fixed.stem.has_kernels:
            for layer in fixed.layers():
                layer.freeze()
            fixed.program = Program(fixed)
        return fixed

    def features(self, one_hot: Tensor) -> Tensor:
        x = self.stem_norm(self.stem(one_hot))
        y: Tensor = self.last(self.stages(torch.cat([scale(x) for scale in self.scales], 2)))
        return y

    def _encode(self, bases: Tensor) -> Tensor:
        return functional.embedding(bases.int(), self.one_hot)

    def _logits(self, features: Tensor) -> Tensor:
        """The softmax of two classes is the sigmoid of their difference."""
        classes: Tensor = self.output(self.dropout(features))
        return classes[:, 1] - classes[:, 0]

    def _slopes(self, bases: Tensor) -> Tensor:
        one_hot = self._encode(bases).requires_grad_()
        with torch.enable_grad():
            (slopes,) = torch.autograd.grad(self._logits(self.features(one_hot).mean(1)).sum(), one_hot)
        # A change common to all four bases is no change of sequence.
        return ((slopes - slopes.mean(2, keepdim=True)) * one_hot.detach()).sum(2)
