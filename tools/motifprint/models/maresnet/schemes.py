"""A convolution as a few matrix products, and the kernels that put its weights into that form and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import add
from typing import NamedTuple

from motifprint.models.maresnet.jit import Address, Code, Kernel, Value

Matrix = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Scheme:
    """A tile of a convolution, as outputs.T @ ((inputs @ rows) * (taps @ weights)). A row is a component."""

    inputs: Matrix
    taps: Matrix
    outputs: Matrix


# Winograd's F(4, 3): four outputs for six products in place of twelve.
WINOGRAD = Scheme(
    inputs=(
        (4, 0, -5, 0, 1, 0),
        (0, -4, -4, 1, 1, 0),
        (0, 4, -4, -1, 1, 0),
        (0, -2, -1, 2, 1, 0),
        (0, 2, -1, -2, 1, 0),
        (0, 4, 0, -5, 0, 1),
    ),
    taps=(
        (1 / 4, 0, 0),
        (-1 / 6, -1 / 6, -1 / 6),
        (-1 / 6, 1 / 6, -1 / 6),
        (1 / 24, 1 / 12, 1 / 6),
        (1 / 24, -1 / 12, 1 / 6),
        (0, 0, 1),
    ),
    outputs=((1, 0, 0, 0), (1, 1, 1, 1), (1, -1, 1, -1), (1, 2, 4, 8), (1, -2, 4, -8), (0, 0, 0, 1)),
)


class Shape(NamedTuple):
    """What a kernel is compiled for. The number and the length of the sequences are free."""

    inputs: int  # channels
    outputs: int
    taps: int
    stride: int
    activated: bool  # whether the input first goes through relu(x * scale + shift)

    def output_length(self, length: int) -> int:
        return -(-length // self.stride)

    @property
    def components(self) -> int:
        return len(WINOGRAD.taps) if (self.taps, self.stride) == (3, 1) else self.taps

    @property
    def scheme(self) -> Scheme:
        if self.components != self.taps:
            return WINOGRAD
        identity = [[float(i == j) for j in range(self.taps)] for i in range(self.taps)]
        return Scheme(inputs=identity, taps=identity, outputs=[[1]] * self.taps)


def mix(weights: Sequence[float], vectors: list[Value]) -> Value:
    terms = sorted(zip(weights, vectors, strict=True), key=lambda term: term[0] != 1)
    return reduce(add, (vector if weight == 1 else vector * weight for weight, vector in terms if weight))


@cache
def mixing_kernel(shape: Shape, transposed: bool) -> Kernel:
    """From `weight` [outputs, inputs, taps] to [components, outputs, inputs], or its last two swapped."""
    rows, columns = (shape.inputs, shape.outputs) if transposed else (shape.outputs, shape.inputs)

    def write(code: Code, _: Value, weight: Address, mixed: Address) -> None:
        for row in code.range(0, rows):
            for column in code.range(0, columns):
                pair = column * rows + row if transposed else row * columns + column
                taps = [weight.at(pair * shape.taps + tap).load(1) for tap in range(shape.taps)]
                for component, factors in enumerate(shape.scheme.taps):
                    mixed.at((row + component * rows) * columns + column).store(mix(factors, taps))

    return Kernel(write)


@cache
def unmixing_kernel(shape: Shape) -> Kernel:
    """From the gradients [parts, components, outputs, inputs] to that of the weight."""
    pairs, mixing = shape.inputs * shape.outputs, shape.scheme.taps

    def write(code: Code, _: Value, parts: Value, dmixed: Address, dweight: Address) -> None:
        for pair in code.range(0, pairs):
            sums = code.sums(len(mixing), 1)
            for part in code.range(0, parts):
                for component, running in enumerate(sums):
                    running.add(dmixed.at((part * len(mixing) + component) * pairs + pair).load(1))
            for tap, factors in enumerate(zip(*mixing, strict=True)):
                dweight.at(pair * shape.taps + tap).store(mix(factors, [part.total() for part in sums]))

    return Kernel(write)
