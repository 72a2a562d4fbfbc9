"""Sixteen 32-bit integers that a compiled loop handles as one value.

numba vectorises a loop along an array, but cannot keep a row of sums in a register while a loop looks up rows
to add to it. LLVM maps these vectors to whatever the processor has. The functions are for compiled code.
An index counts along a contiguous int32 array as if it were flat, and is not checked.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import extending, types

LANES = 16

_VECTOR = ir.VectorType(ir.IntType(32), LANES)


class _LanesType(types.Type):
    pass


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, models: Any, kind: Any) -> None:
        super().__init__(models, kind, _VECTOR)  # type: ignore[no-untyped-call]


_LANES = _LanesType("lanes")


def _intrinsic(define: Callable[..., Any]) -> Callable[..., Any]:
    """`define` takes the arguments' types, and gives a signature and the function that writes the code."""
    return cast("Callable[..., Any]", extending.intrinsic(define))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


@_intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _LANES(array, types.int64), write


@_intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.int64, lanes), write


@_intrinsic
def add(_: Any, one: Any, other: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, pair: Any) -> Any:
        return builder.add(*pair)

    return _LANES(one, other), write


@_intrinsic
def maximum(_: Any, one: Any, other: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, pair: Any) -> Any:
        return builder.select(builder.icmp_signed(">", *pair), *pair)

    return _LANES(one, other), write


@_intrinsic
def highest(_: Any, lanes: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind, name = ir.FunctionType(_VECTOR.element, [_VECTOR]), f"llvm.vector.reduce.smax.v{LANES}i32"
        return builder.call(builder.module.declare_intrinsic(name, fnty=kind), arguments)

    return types.int32(lanes), write
