"""The one layer that MAResNet is made of: batch normalisation, ReLU and a convolution."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from motifprint.models.maresnet.convolution import backward_kernel, forward_kernel
from motifprint.models.maresnet.normalisation import gradient_kernel, statistics_kernel, vectors
from motifprint.models.maresnet.schemes import Shape, mixing_kernel, unmixing_kernel

MOMENTUM, EPSILON = 0.1, 1e-5  # torch's defaults, with which the published weights were trained
NOTHING = torch.empty(0)  # for an operand that a kernel does not read


class Norm(nn.Module):
    running_mean: Tensor
    running_var: Tensor

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.ones(channels)), nn.Parameter(torch.zeros(channels))
        self.register_buffer("running_mean", torch.zeros(channels))
        self.register_buffer("running_var", torch.ones(channels))

    def forward(self, x: Tensor) -> Tensor:
        statistics = self.running_mean, self.running_var, self.weight, self.bias
        rows = functional.batch_norm(x.flatten(0, 1), *statistics, self.training, MOMENTUM, EPSILON)
        return rows.relu_().view(x.shape)

    def affine(self, x: Tensor | None) -> Tensor:
        """What the kernels need to normalise `x`, by its own statistics in training."""
        if x is None or not self.training:
            inverse = (self.running_var + EPSILON).rsqrt()
            scale = self.weight * inverse
            return torch.stack([scale, self.bias - self.running_mean * scale, self.running_mean, inverse])
        sequences, length, channels = x.shape
        affine = x.new_empty(4, channels)
        arguments = x, self.weight, self.bias, self.running_mean, self.running_var, affine
        statistics_kernel(channels, MOMENTUM, EPSILON)(vectors(channels), sequences * length, *arguments)
        return affine


class Layer(nn.Module):
    """Works on [sequences, positions, channels], by our kernels on a CPU and by torch's on a GPU."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        taps: int,
        stride: int = 1,
        activated: bool = True,
        biased: bool = False,
    ) -> None:
        super().__init__()
        self.shape = Shape(inputs, outputs, taps, stride, activated)
        self.norm = Norm(inputs) if activated else None
        self.weight = nn.Parameter(torch.zeros(outputs, inputs, taps))
        self.bias = nn.Parameter(torch.zeros(outputs)) if biased else None
        self.constants: tuple[Tensor, Tensor] | None = None

    @property
    def has_kernels(self) -> bool:
        return self.weight.is_cpu and self.weight.dtype == torch.float32

    def freeze(self) -> None:
        """Prepare the kernel's operands once, as the weights will not change again."""
        self.constants = self.operands(None)

    def forward(self, x: Tensor, onto: Tensor | None = None) -> Tensor:
        """The layer's output, added to `onto` (which it may overwrite) if that is given."""
        if not self.has_kernels:
            y = self.by_torch(x) if onto is None else self.by_torch(x) + onto
        else:
            norm = (self.norm.weight, self.norm.bias) if self.norm else ()
            y = Differentiable.apply(self, x.contiguous(), onto, self.weight, *norm)  # type: ignore[no-untyped-call]
        return y if self.bias is None else y.add_(self.bias)

    def by_torch(self, x: Tensor) -> Tensor:
        image = (self.norm(x) if self.norm else x).mT[:, :, None]  # channels last, as tensor cores want
        stride, padding = (1, self.shape.stride), (0, self.shape.taps // 2)
        return functional.conv2d(image, self.weight[:, :, None], None, stride, padding)[:, :, 0].mT

    def operands(self, x: Tensor | None) -> tuple[Tensor, Tensor]:
        """The affine map of the input, and the weights as [components, inputs, outputs]."""
        return self.norm.affine(x) if self.norm else NOTHING, mixed(self.shape, self.weight, transposed=True)


def mixed(shape: Shape, weight: Tensor, transposed: bool) -> Tensor:
    weights = weight.new_empty(shape.components * shape.inputs * shape.outputs)
    mixing_kernel(shape, transposed)(1, weight.contiguous(), weights)
    return weights


def convolve(shape: Shape, x: Tensor, affine: Tensor, weights: Tensor, onto: Tensor | None) -> Tensor:
    sequences, length, _ = x.shape
    y = x.new_empty(sequences, shape.output_length(length), shape.outputs) if onto is None else onto
    parts = min(sequences, torch.get_num_threads())
    forward_kernel(shape, onto is not None)(parts, parts, sequences, length, x, affine, weights, y)
    return y


class Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, layer: Layer, x: Tensor, onto: Tensor | None, weight: Tensor, *norm: Tensor
    ) -> Tensor:
        affine, weights = layer.constants or layer.operands(x)
        ctx.shape, ctx.from_batch = layer.shape, bool(layer.norm and layer.norm.training)
        ctx.save_for_backward(x, affine, weight)
        if onto is not None:
            ctx.mark_dirty(onto)
        return convolve(layer.shape, x, affine, weights, onto)

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        shape, (x, affine, weight) = ctx.shape, ctx.saved_tensors
        has_onto, learning = ctx.needs_input_grad[2:4]
        sequences, length, channels = x.shape
        parts, weights = min(sequences, torch.get_num_threads()), mixed(shape, weight, transposed=False)
        dx, dweights = torch.zeros_like(x), x.new_zeros(parts * weights.numel()) if learning else NOTHING
        arguments = x, affine, weights, dy.contiguous(), dx, dweights
        backward_kernel(shape, learning)(parts, parts, sequences, length, *arguments)
        dweight = x.new_empty(weight.shape) if learning else None
        if dweight is not None:
            unmixing_kernel(shape)(1, parts, dweights, dweight)
        dnorm = [x.new_empty(channels), x.new_empty(channels)] if shape.activated else []
        if shape.activated:
            gradient_kernel(channels, ctx.from_batch)(
                vectors(channels), sequences * length, x, affine, dx, *dnorm
            )
        return None, dx, dy if has_onto else None, dweight, *dnorm
