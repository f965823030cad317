"""`torch.compile(model, backend="transform_interp")`: from Dynamo's graph to a function."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache as memoized
from functools import partial
from importlib.util import find_spec
from typing import Any

import torch
from torch.fx import GraphModule
from torch.utils._pytree import tree_leaves

from ... import api
from ...support.errors import InputError
from ...tools.jit.background import BACKGROUND
from . import cache
from .kernels import Options, kernel_for, read_options
from .plan import Plan
from .running import Kernels, Runner

Function = Callable[..., Any]


def backend(
    module: GraphModule,
    inputs: Sequence[Any],
    options: Mapping[str, Any] | None = None,
    mode: str | None = None,
) -> Function:
    """`mode` chooses among Inductor's settings, so it has no effect here."""
    require_torch_mlir()
    return compile_graph(module, inputs, read_options(options))


def require_torch_mlir() -> None:
    if find_spec("torch_mlir") is None:
        raise InputError(
            "the backend needs torch-mlir\nfix: pip install 'transform-interp[models]'"
        )


def compile_graph(module: GraphModule, inputs: Sequence[Any], options: Options) -> Function:
    if _needs_gradients(module):
        _warn(
            "this graph runs in PyTorch, as its results need gradients and the backend is for "
            "inference\nfix: call the model under torch.no_grad() or torch.inference_mode()"
        )
        return module.forward
    key = None if torch.is_autocast_enabled("cpu") else cache.key_of(module, inputs)
    if key is not None and (plan := cache.load(key)) is not None:
        kernels = _kernels(options)
        for region in plan.regions:
            kernels(region.text, torch.get_num_threads())
        return _runner(plan, kernels)
    if key is not None:  # the compiler will be needed, and its worker can start meanwhile
        BACKGROUND.submit(api.catalog)
    from .tracing import trace  # a graph from the cache does without these slow imports

    function, is_wrapped = trace(module, inputs, partial(_compile_aten, options))
    if key is not None and not is_wrapped and isinstance(function, Runner):
        cache.store(key, function.plan)
    return function


def _compile_aten(options: Options, module: GraphModule) -> Function:
    from . import planning, specializing

    threads = torch.get_num_threads()

    def prepare(module: GraphModule) -> Runner:
        kernels = _kernels(options)
        return _runner(planning.plan_for(module, lambda each: kernels(each.text, threads)), kernels)

    wanted = options.specialize != "disabled" and specializing.is_dynamic(module)
    if wanted and specializing.can_specialize(module):
        return specializing.Specializer(module, prepare, wait=options.specialize == "always")
    return prepare(module)


def _kernels(options: Options) -> Kernels:
    """Each runner keeps its own, so that they are unloaded with it."""
    return memoized(lambda text, threads: kernel_for(text, options, threads))


def _runner(plan: Plan, kernels: Kernels) -> Runner:
    for message in plan.warnings:
        _warn(message)
    return Runner(plan, kernels)


def _needs_gradients(module: GraphModule) -> bool:
    """Whether autograd records an op that leads to a result."""
    results = [n for n in module.graph.output_node().all_input_nodes if n.op != "placeholder"]
    values = tree_leaves([node.meta.get("example_value") for node in results])
    return any(getattr(value, "grad_fn", None) is not None for value in values)


def _warn(message: str) -> None:
    warnings.warn(f"transform_interp: {message}", stacklevel=2)
