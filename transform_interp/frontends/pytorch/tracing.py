"""Turns Dynamo's graph into one of simple ATen ops that change nothing in place."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch._dynamo.backends.common import aot_autograd
from torch._dynamo.backends.debugging import boxed_nop
from torch._functorch.aot_autograd import make_boxed_func
from torch._guards import TracingContext
from torch.fx import GraphModule, Node

from . import decompositions, nodes

aten = torch.ops.aten
Function = Callable[..., Any]


def trace(
    module: GraphModule, inputs: Sequence[Any], compile: Callable[[GraphModule], Function]
) -> tuple[Function, bool]:
    """The function that `compile` makes, and whether it had to be wrapped.

    AOTAutograd's wrappers unpack tensor subclasses, merge inputs that alias, and so on. Most graphs
    need none of that.
    """
    plain: list[Function] = []

    def compile_inference(traced: GraphModule, examples: Sequence[Any]) -> Function:
        facts = TracingContext.get().fw_metadata
        assert facts is not None
        traced.graph.eliminate_dead_code()
        _use_plainer_ops(traced)
        _mark_constants(traced, facts.static_input_indices)
        function = compile(traced)
        if len(examples) == len(inputs) and _needs_no_wrapper(facts, inputs):
            plain.append(function)
        return make_boxed_func(function)

    for node in module.graph.find_nodes(op="call_function", target=torch.nn.functional.linear):
        node.target = _linear
    module.recompile()
    wrapped = aot_autograd(
        inference_compiler=compile_inference,
        fw_compiler=boxed_nop,
        decompositions=decompositions.table(),
        keep_inference_input_mutations=True,
    )(module, inputs)
    return (plain[0], False) if plain else (wrapped, True)


def _linear(input: Any, weight: Any, bias: Any = None) -> Any:
    """For an input that is not contiguous, PyTorch may broadcast the weight to a batch."""
    if input.dim() < 3 or weight.dim() != 2 or (bias is not None and bias.dim() > 1):
        return torch.nn.functional.linear(input, weight, bias)
    rows = torch.nn.functional.linear(input.flatten(0, -2), weight, bias)
    return rows.view(*input.shape[:-1], weight.shape[0])


def _use_plainer_ops(module: GraphModule) -> None:
    """For ops that a decomposition cannot replace, since they come later or set the strides."""
    for node in module.graph.nodes:
        if node.target in (aten.true_divide.Tensor, aten.true_divide.Scalar):
            node.target = aten.div.Tensor  # PyTorch adds these for arithmetic on symbolic floats
        elif node.target is aten.as_strided.default and _changes_only_unit_axes(node):
            node.target, node.args = aten.view.default, node.args[:2]
    module.recompile()


def _changes_only_unit_axes(view: Node) -> bool:
    def layout(tensor: Any) -> str:
        axes = [pair for pair in zip(tensor.shape, tensor.stride()) if str(pair[0]) != "1"]
        return repr((axes, tensor.storage_offset()))  # comparing symbols would add guards

    return not view.kwargs and layout(nodes.value(view)) == layout(
        nodes.value(view.all_input_nodes[0])
    )


def _mark_constants(module: GraphModule, numbers: Sequence[int]) -> None:
    """Parameters and buffers are constant, unless the graph itself updates them."""
    updates = module.graph.find_nodes(op="call_function", target=aten.copy_.default)
    updated, inputs = {node.args[0] for node in updates}, module.graph.find_nodes(op="placeholder")
    for node in (inputs[number] for number in numbers):
        node.meta[nodes.CONSTANT] = node not in updated and bool(nodes.tensors(node))


def _needs_no_wrapper(facts: Any, inputs: Sequence[Any]) -> bool:
    tensors = [each for each in inputs if isinstance(each, torch.Tensor)]
    return not (
        any(type(each) not in (torch.Tensor, torch.nn.Parameter) for each in tensors)
        or any(each.mutates_data or each.mutates_metadata for each in facts.input_info)
        or facts.num_outputs_aliased
        or facts.tokens
        or facts.dynamic_outputs
        or facts.grad_enabled_mutation is not None
        or torch.is_autocast_enabled("cpu")
    )
