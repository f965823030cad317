"""Gives a graph with symbolic sizes a static version for each shape that it often runs with."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

import torch
from torch._subclasses import FakeTensorMode
from torch.fx import Graph, GraphModule, Node
from torch.utils._pytree import tree_leaves, tree_map

from ...support import limits
from ...tools.jit.background import BACKGROUND
from . import nodes
from .running import Runner

# A shape is hot once it has had this many calls, and this much time in the generic code.
HOT_CALLS, HOT_SECONDS = 3, 0.5
_COUNTED_SHAPES = 1024


def is_dynamic(module: GraphModule) -> bool:
    return any(isinstance(nodes.value(node), torch.SymInt) for node in _inputs(module))


def can_specialize(module: GraphModule) -> bool:
    """Whether the integer arguments determine every size."""
    known = set(_symbols(module).values())
    for node in module.graph.nodes:
        for leaf in tree_leaves(nodes.value(node)):
            sizes = [*leaf.shape, *leaf.stride()] if isinstance(leaf, torch.Tensor) else [leaf]
            symbolic = [size for size in sizes if isinstance(size, nodes.SYMBOLIC)]
            if any(_expression(size).free_symbols - known for size in symbolic):
                return False
    return True


class Specializer:
    """`prepare` makes a graph's runner. With `wait`, there is no generic code."""

    def __init__(
        self, module: GraphModule, prepare: Callable[[GraphModule], Runner], wait: bool
    ) -> None:
        self._module, self._prepare = module, prepare
        self._symbols = _symbols(module)
        self._static: OrderedDict[tuple[int, ...], Future[Runner]] = OrderedDict()
        self._usage: dict[tuple[int, ...], tuple[int, float]] = {}
        self._lock = threading.Lock()
        self._generic = None if wait else prepare(module)

    def __call__(self, *arguments: Any) -> tuple[Any, ...]:
        sizes = tuple(arguments[number] for number in self._symbols)
        with self._lock:
            if sizes in self._static:
                self._static.move_to_end(sizes)
            elif self._generic is None:
                self._start(sizes)
            future = self._static.get(sizes)
        if future is not None and (self._generic is None or _succeeded(future)):
            return future.result()(*arguments)
        assert self._generic is not None
        start = time.perf_counter()
        results = self._generic(*arguments)
        if future is None:
            self._count(sizes, time.perf_counter() - start)
        return results

    def _count(self, sizes: tuple[int, ...], took: float) -> None:
        with self._lock:
            if len(self._usage) >= _COUNTED_SHAPES:
                self._usage.clear()
            calls, seconds = self._usage.get(sizes, (0, 0.0))
            calls, seconds = self._usage[sizes] = calls + 1, seconds + took
            is_idle = all(future.done() for future in self._static.values())
            has_room = len(self._static) < limits.MODEL_SHAPES
            if calls >= HOT_CALLS and seconds >= HOT_SECONDS and is_idle and has_room:
                self._start(sizes)

    def _start(self, sizes: tuple[int, ...]) -> None:
        static = _with_sizes(self._module, dict(zip(self._symbols.values(), sizes)))
        self._static[sizes] = BACKGROUND.submit(self._prepare, static)
        if len(self._static) > limits.MODEL_SHAPES:
            self._static.popitem(last=False)


def _succeeded(future: Future[Runner]) -> bool:
    return future.done() and future.exception() is None


def _inputs(module: GraphModule) -> Sequence[Node]:
    return module.graph.find_nodes(op="placeholder")


def _expression(size: Any) -> Any:
    return size.node.expr


def _symbols(module: GraphModule) -> dict[int, Any]:
    """The symbol that each integer argument gives a value to, by the argument's number."""
    values = enumerate(map(nodes.value, _inputs(module)))
    integers = {n: _expression(value) for n, value in values if isinstance(value, torch.SymInt)}
    return {number: each for number, each in integers.items() if each.is_Symbol}


def _with_sizes(module: GraphModule, sizes: dict[Any, int]) -> GraphModule:
    """A copy of the graph in which each symbol has its value."""
    mode, graph = FakeTensorMode(), Graph()
    copies: dict[Node, Any] = {}

    def fixed(value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            shape, strides = ([fixed(n) for n in each] for each in (value.shape, value.stride()))
            with mode:
                return torch.empty_strided(shape, strides, dtype=value.dtype, device=value.device)
        if not isinstance(value, nodes.SYMBOLIC):
            return value
        return value.node.pytype(_expression(value).subs(sizes))

    for node in module.graph.nodes:
        value = tree_map(fixed, nodes.value(node))
        is_number = isinstance(nodes.value(node), nodes.SYMBOLIC)
        if node.op == "placeholder" or not is_number:
            copy = graph.node_copy(node, copies.__getitem__)
            copy.meta["val"] = value
        copies[node] = value if is_number else copy
    return GraphModule(module, graph)
