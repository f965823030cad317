"""Turns a part of a graph into linalg on tensors, through torch-mlir."""

from collections.abc import Collection
from typing import Any

import torch
from torch.fx import Graph, Node

from ...support.errors import KernelError
from ...support.isolation import pool
from . import cache, nodes
from .partition import Part
from .plan import Port, Region

aten = torch.ops.aten
_LOWERING = f"{__package__}.lowering:to_linalg"


def export(part: Part, constants: Collection[Node]) -> Region:
    """Raises `KernelError` if torch-mlir cannot lower it."""
    sizes = _sizes_from_tensors(part.inputs)
    inputs = [node for node in part.inputs if node not in sizes]
    text = _in_torch_dialect(_graph_of(part, inputs, sizes))
    marked = [number for number, node in enumerate(inputs) if node in constants]
    lowered = cache.remembered(("linalg", text, marked), lambda: _lowered(text, marked))
    if isinstance(lowered, KernelError):
        raise lowered
    arguments = tuple(_port(node, node in constants) for node in inputs)
    return Region(lowered, arguments, tuple(_port(node, False) for node in part.outputs))


def _lowered(text: str, constants: list[int]) -> str | KernelError:
    try:
        return pool.run(_LOWERING, text, constants)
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


def _graph_of(part: Part, inputs: list[Node], sizes: dict[Node, tuple[Node, int]]) -> Graph:
    graph = Graph()

    def like(node: Node, new: Node, value: Any) -> Node:
        new.meta = {**node.meta, "val": value}
        new.meta.pop("tensor_meta", None)
        return new

    def stored(node: Node) -> Any:
        order = nodes.memory_order(node)
        return nodes.value(node) if order is None else nodes.value(node).permute(order)

    def permuted(node: Node, source: Node, order: list[int], value: Any) -> Node:
        if order == sorted(order):
            return source
        return like(node, graph.call_function(aten.permute.default, (source, order)), value)

    copies = {node: like(node, graph.placeholder(node.name), stored(node)) for node in inputs}
    for node in inputs:
        order = nodes.memory_order(node) or ()
        back = [order.index(axis) for axis in range(len(order))]
        copies[node] = permuted(node, copies[node], back, nodes.value(node))
    for node, (tensor, axis) in sizes.items():
        size = graph.call_function(aten.sym_size.int, (copies[tensor], axis))
        copies[node] = like(node, size, nodes.value(node))
    for node in part.body:
        copies[node] = like(node, graph.node_copy(node, copies.__getitem__), nodes.value(node))
    graph.output(
        [
            permuted(node, copies[node], list(nodes.memory_order(node) or ()), stored(node))
            for node in part.outputs
        ]
    )
    return graph


def _in_torch_dialect(graph: Graph) -> str:
    from torch_mlir import ir
    from torch_mlir.dialects import torch as torch_dialect
    from torch_mlir.extras import fx_importer

    class Located(fx_importer.ContextCache):  # type: ignore[misc]
        def get_node_location(self, node: Node) -> Any:
            """As in loc("encoder.dense"("aten.addmm"("model.py":12:0)))."""
            line = nodes.source_line(node)
            location = ir.Location.file(*line, 0) if line else ir.Location.unknown()
            if node.op == "call_function":
                origin = getattr(node.meta.get("original_aten"), "overloadpacket", None)
                for name in filter(None, [origin or nodes.op_name(node), nodes.module_path(node)]):
                    location = ir.Location.name(str(name), location)
            return location

    with ir.Context() as context:
        context.enable_multithreading(False)
        torch_dialect.register_dialect(context)
        importer = fx_importer.FxImporter(context=context)
        importer._cc = Located(context, py_attr_tracker=importer._py_attr_tracker)
        try:
            importer.import_stateless_graph(graph)
        except Exception as error:  # it has no error of its own for what it lacks
            raise KernelError(f"torch-mlir cannot import it: {error}") from None
        return importer.module.operation.get_asm(enable_debug_info=True, assume_verified=True)
