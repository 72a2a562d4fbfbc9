"""A fixed network as one list of kernel calls, which runs without Python.

A call from Python is only worth its cost for hundreds of sequences, whose features overflow the cache.
A program takes a dozen through all layers at once, and each thread runs its own.
"""

import operator
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any

import torch
from torch import Tensor, fx, nn

from motifprint.models.maresnet import blocks, rowwise
from motifprint.models.maresnet.convolution import forward_kernel
from motifprint.models.maresnet.jit import Script, Value
from motifprint.models.maresnet.layer import Layer, Norm

BLOCK_BASES = 1_250  # that go through all layers together


class Tracer(fx.Tracer):
    traced_func_name = "features"

    def is_leaf_module(self, module: nn.Module, name: str) -> bool:
        return isinstance(module, Layer | Norm)


class Program:
    """Computes `network.features` on a CPU, with the weights that it had when this was made."""

    def __init__(self, network: nn.Module) -> None:
        graph = Tracer(autowrap_functions=(blocks.shrink, blocks.enlarge, blocks.attend)).trace(network)
        planner = partial(
            Plan, list(graph.nodes), {name: module for name, module in network.named_modules() if name}
        )
        self.threads = torch.get_num_threads()
        self.pool = ThreadPoolExecutor(self.threads)
        self.plans = [lru_cache(4)(planner) for _ in range(self.threads)]

    def __call__(self, x: Tensor) -> Tensor:
        size = max(1, BLOCK_BASES // x.shape[1])
        shares = torch.split(x, size * -(-len(x) // (size * self.threads)))
        # Planned here, since LLVM must not be entered by two threads at once.
        jobs = [
            [(plan(block.shape), block) for block in torch.split(share, size)]
            for plan, share in zip(self.plans, shares, strict=False)
        ]
        spread = self.pool.map if len(jobs) > 1 else map
        return torch.cat(list(spread(lambda job: torch.cat([plan.run(block) for plan, block in job]), jobs)))


class Plan:
    """The calls and the memory for one shape of input."""

    @torch.inference_mode(False)
    def __init__(self, nodes: list[fx.Node], modules: dict[str, nn.Module], shape: torch.Size) -> None:
        self.script, self.sequences = Script(), shape[0]
        self.spare: defaultdict[tuple[int, int], list[Tensor]] = defaultdict(list)
        self.input = torch.empty(shape)
        last_user = {used: node for node in nodes for used in node.all_input_nodes}
        values: dict[fx.Node, Tensor] = {nodes[0]: self.input}
        for node in nodes[1:-1]:
            arguments: Any = fx.map_arg((*node.args, *node.kwargs.values()), values.__getitem__)
            self.output = values[node] = self.record(modules.get(str(node.target), node.target), *arguments)
            for used in node.all_input_nodes:
                if last_user[used] is node and values[used] is not values[node]:
                    self.spare[values[used].shape[1], values[used].shape[2]].append(values[used])

    def run(self, x: Tensor) -> Tensor:
        self.input.copy_(x)
        self.script.run()
        return self.output.clone()

    def record(self, step: object, x: Any, other: Any = None) -> Tensor:
        if isinstance(step, Layer):
            return self.convolve(step, x, other)
        if isinstance(step, Norm):
            return self.rowwise(rowwise.activate, x, step.affine(None))
        if step is blocks.shrink:
            return self.rowwise(rowwise.shrink, x, x, other, length=-(-x.shape[1] // 2))
        if step is torch.cat:
            y, start = self.new(x[0].shape[1], sum(part.shape[2] for part in x)), 0
            for part in x:
                self.rowwise(rowwise.copy, part, part, y=y[:, :, start:])
                start += part.shape[2]
            return y
        if step is torch.sigmoid:
            return self.rowwise(rowwise.sigmoid, x, x)
        binary: dict[object, Callable[..., Value]] = {
            operator.add: rowwise.add,
            blocks.enlarge: rowwise.enlarge,
            blocks.attend: rowwise.attend,
        }
        return self.rowwise(binary[step], x, other, length=other.shape[1])

    def convolve(self, layer: Layer, x: Tensor, onto: Tensor | None) -> Tensor:
        shape, length = layer.shape, x.shape[1]
        y = self.new(shape.output_length(length), shape.outputs) if onto is None else onto
        operands = layer.constants or layer.operands(None)
        self.script.add(forward_kernel(shape, onto is not None), 1, self.sequences, length, x, *operands, y)
        return y if layer.bias is None else self.rowwise(rowwise.add_bias, y, layer.bias, y=y)

    def rowwise(
        self, operation: Callable[..., Value], x: Tensor, other: Tensor, *options: int,
        length: int = 0, y: Tensor | None = None,
    ) -> Tensor:  # fmt: skip
        y = self.new(length or x.shape[1], x.shape[2]) if y is None else y
        kernel = rowwise.rowwise_kernel(operation, x.shape[2], y.stride(1), *options)
        self.script.add(kernel, self.sequences, x.shape[1], y.shape[1], x, other, y)
        return y

    def new(self, length: int, channels: int) -> Tensor:
        """The memory that was freed last is the likeliest to be in the cache."""
        spare = self.spare[length, channels]
        return spare.pop() if spare else torch.empty(self.sequences, length, channels)
