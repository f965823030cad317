"""Cuts a graph into the regions that are compiled, and the ops between them that PyTorch runs.

Each op goes as late as its users allow, so that work on a weight stays with the op that needs it,
and unsupported ops cut the graph in as few places as possible. Views and arithmetic on sizes cost
nothing, and have no place of their own: each user repeats them. So steps pass each other only whole
tensors, and outputs alias each other as they do in PyTorch.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from torch.fx import Graph, Node

from . import nodes


@dataclass(frozen=True)
class Part:
    """`body` is in program order, and includes the views and sizes that it repeats."""

    is_compiled: bool
    body: list[Node]
    inputs: list[Node]
    outputs: list[Node]


def partition(graph: Graph, in_pytorch: Collection[Node], cuts: Collection[Node]) -> list[Part]:
    """A region also ends after each of `cuts`. The last part ends with the graph's output node."""

    def is_free(node: Node) -> bool:
        return nodes.is_size(node) or (nodes.is_view(node) and _producer(node) not in in_pytorch)

    # Depths count back from the end. PyTorch has the even ones, and regions have the odd ones.
    depths: dict[Node, int] = {}
    floor = last_effect = 0
    for node in reversed(graph.nodes):
        depth = max((depths[user] for user in node.users), default=0)
        if not (is_free(node) or nodes.is_item(node) or node.op == "placeholder"):
            if node in in_pytorch or nodes.is_bookkeeping(node):
                depth = last_effect = max(depth + depth % 2, last_effect)
            else:
                floor = max(depths.values()) + 1 if node in cuts else floor
                depth = max(depth, floor) | 1
        depths[node] = depth
    levels: defaultdict[int, list[Node]] = defaultdict(list)
    for node in graph.nodes:
        if not is_free(node) and node.op != "placeholder":
            levels[depths[_producer(node)]].append(node)
    free = set(filter(is_free, graph.nodes))
    bodies = {depth: _with_free(levels[depth], free) for depth in sorted(levels, reverse=True)}
    inputs = {depth: operands(body) for depth, body in bodies.items()}
    passed = {node for each in inputs.values() for node in each}
    return [
        Part(depth % 2 == 1, body, inputs[depth], [node for node in body if node in passed])
        for depth, body in bodies.items()
    ]


def alone(node: Node) -> Part:
    """A region of one op."""
    items = [user for user in node.users if nodes.is_item(user)]
    sizes = set(filter(nodes.is_size, node.graph.nodes)) if _has_sizes(node) else set()
    body = _with_free([node, *items], sizes)
    return Part(True, body, operands(body), items or [node])


def operands(body: list[Node]) -> list[Node]:
    inside = set(body)
    return sorted({each for node in body for each in node.all_input_nodes} - inside)


def _has_sizes(node: Node) -> bool:
    return any(map(nodes.is_size, node.all_input_nodes))


def _producer(node: Node) -> Node:
    return _producer(node.all_input_nodes[0]) if nodes.is_item(node) else node


def _with_free(placed: Iterable[Node], free: Collection[Node]) -> list[Node]:
    body, pending = set(), list(placed)
    while pending:
        if (node := pending.pop()) not in body:
            body.add(node)
            pending += [each for each in node.all_input_nodes if each in free]
    return sorted(body)
