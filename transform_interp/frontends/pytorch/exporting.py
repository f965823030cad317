"""Turns a part of a graph into linalg on tensors, through torch-mlir."""

from collections.abc import Collection

import torch
from torch.fx import Node

from ...support.errors import CompilerFailure, KernelError
from ...support.isolation import pool
from . import cache, nodes
from .kernels import WHOLE_MODEL
from .partition import Part
from .plan import Port, Region
from .torch_dialect import Function, Operand, type_of

aten = torch.ops.aten
_LOWERING = f"{__package__}.lowering:to_linalg"


def export(part: Part, constants: Collection[Node]) -> Region:
    """Raises `KernelError` if torch-mlir cannot lower it."""
    sizes = _sizes_from_tensors(part.inputs)
    inputs = [node for node in part.inputs if node not in sizes]
    text = _in_torch_dialect(part, inputs, sizes)
    marked = [number for number, node in enumerate(inputs) if node in constants]
    lowered = cache.remembered(("linalg", text, marked), lambda: _lowered(text, marked))
    if isinstance(lowered, KernelError):
        raise lowered
    arguments = tuple(_port(node, node in constants) for node in inputs)
    return Region(lowered, arguments, tuple(_port(node, False) for node in part.outputs))


def _lowered(text: str, constants: list[int]) -> str | KernelError:
    try:
        return pool.run(
            _LOWERING, text, constants, family="torch-mlir", reuse=len(text) < WHOLE_MODEL
        )
    except CompilerFailure:
        return KernelError("torch-mlir crashes on it")
    except KernelError as error:
        if "torch-mlir" not in str(error):  # it may not happen again, as with a time limit
            raise
        return KernelError(str(error))


def _port(node: Node, is_constant: bool) -> Port:
    dtype = getattr(nodes.value(node), "dtype", None)
    return Port(node.name, dtype, nodes.memory_order(node), is_constant)


def _sizes_from_tensors(inputs: list[Node]) -> dict[Node, tuple[Node, int]]:
    """The integers that are sizes of tensors. Read from there, they are known to be equal."""
    axes = {
        size.node.expr: (node, axis)
        for node in reversed(inputs)
        for axis, size in enumerate(getattr(nodes.value(node), "shape", ()))
        if isinstance(size, torch.SymInt)
    }
    integers = [node for node in inputs if isinstance(nodes.value(node), torch.SymInt)]
    found = {node: axes.get(nodes.value(node).node.expr) for node in integers}
    return {node: axis for node, axis in found.items() if axis is not None}


def _in_torch_dialect(part: Part, inputs: list[Node], sizes: dict[Node, tuple[Node, int]]) -> str:
    function = Function()

    def permuted(operand: Operand, order: list[int], type_: str) -> Operand:
        if order == sorted(order):
            return operand
        return function.call(aten.permute.default, (operand, order), {}, [type_])[0]

    for node in inputs:
        value, order = nodes.value(node), nodes.memory_order(node) or ()
        back = [order.index(axis) for axis in range(len(order))]
        argument = function.argument(type_of(value, order))
        function.values[node] = permuted(argument, back, type_of(value))
    for node, (tensor, axis) in sizes.items():
        operands, types = (function.values[tensor], axis), [type_of(nodes.value(node))]
        (function.values[node],) = function.call(aten.size.int, operands, {}, types)
    for node in part.body:
        function.add(node)
    results = []
    for node in part.outputs:
        function.origin, order = node, nodes.memory_order(node) or ()
        type_ = type_of(nodes.value(node), order)
        results.append(permuted(function.values[node], list(order), type_))
    return function.text(results)
