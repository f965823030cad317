"""Finds out which ops of a graph can be compiled, and makes the plan for running it."""

import operator
from collections.abc import Callable
from typing import Any

from torch.fx import GraphModule, Node

from ...support import limits
from ...support.errors import KernelError
from . import nodes
from .exporting import export
from .partition import Part, alone, partition
from .plan import Call, Plan, Region, Value

# Raises `KernelError` if the compiler cannot take the region, whatever the schedule.
Check = Callable[[Region], object]


def plan_for(module: GraphModule, check: Check) -> Plan:
    graph = module.graph
    ops = [n for n in graph.nodes if not nodes.is_bookkeeping(n) and not nodes.is_item(n)]
    reasons = {node: reason for node in ops if (reason := nodes.obstacle(node))}
    cuts: set[Node] = set()
    attributes = graph.find_nodes(op="get_attr")
    constants = {*attributes, *(node for node in graph.nodes if node.meta.get(nodes.CONSTANT))}
    while True:
        steps: list[Call | Region] = []
        for part in partition(graph, reasons, cuts):
            if not part.is_compiled:
                steps += [_call(node) for node in part.body if node.op == "call_function"]
                continue
            if _size(part) > limits.KERNEL_ARGUMENTS and len(placed := _placed(part)) > 1:
                cuts.add(placed[len(placed) // 2 - 1])
                break
            try:
                region = export(part, constants)
                check(region)
            except KernelError as error:
                _narrow_down(part, error, reasons, cuts)
                break
            steps.append(region)
        else:
            inputs = tuple(node.name for node in graph.find_nodes(op="placeholder"))
            literals = {node.name: operator.attrgetter(node.target)(module) for node in attributes}
            outputs = tuple(_plain(graph.output_node().args[0]))
            return Plan(inputs, literals, tuple(steps), outputs, _warnings(reasons))


def _size(part: Part) -> int:
    return len(part.inputs) + len(part.outputs)


def _ops(part: Part) -> list[Node]:
    return [node for node in part.body if not nodes.is_item(node) and not nodes.is_size(node)]


def _placed(part: Part) -> list[Node]:
    return [node for node in _ops(part) if not nodes.is_view(node)]


def _narrow_down(part: Part, error: Exception, reasons: dict[Node, str], cuts: set[Node]) -> None:
    """Gives PyTorch the ops that torch-mlir cannot lower alone. If there are none, it halves."""
    verdicts: dict[str, str | None] = {}
    for node in _ops(part):
        if (signature := nodes.signature(node)) not in verdicts:
            verdicts[signature] = _failure(node)
        if reason := verdicts[signature]:
            reasons[node] = reason
    if any(verdicts.values()):
        return
    if len(placed := _placed(part)) > 1 and (middle := placed[len(placed) // 2 - 1]) not in cuts:
        cuts.add(middle)
    else:
        reasons.update(dict.fromkeys(placed, _summary(error)))


def _failure(node: Node) -> str | None:
    try:
        export(alone(node), ())
    except KernelError as error:
        return _summary(error)
    return None


def _summary(error: Exception) -> str:
    return str(error).partition("\n")[0][:200]


def _call(node: Node) -> Call:
    target = str(node.target) if nodes.is_aten(node) else node.target
    return Call(node.name, target, _plain(node.args), _plain(node.kwargs))


def _plain(argument: Any) -> Any:
    if isinstance(argument, dict):
        return {name: _plain(each) for name, each in argument.items()}
    if isinstance(argument, list | tuple):
        return (list if isinstance(argument, list) else tuple)(map(_plain, argument))
    return Value(argument.name) if isinstance(argument, Node) else argument


def _warnings(reasons: dict[Node, str]) -> tuple[str, ...]:
    first = {nodes.op_name(node): node for node in sorted(reasons, reverse=True)}
    messages = []
    for name, node in reversed(first.items()):
        place = " at {}:{}".format(*line) if (line := nodes.source_line(node)) else ""
        messages.append(f"{name}{place} runs in PyTorch: {reasons[node]}")
    return tuple(messages)
