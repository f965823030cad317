"""Profiles a PyTorch model: the backend compiles it as usual, but with probes in each kernel."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch.fx import GraphModule

from ...program.request import Build
from ...runtime.kernel import Kernel
from ...support.errors import InputError
from ...tools.jit import disk
from ...tools.profile.attribution import attribute
from ...tools.profile.recording import ProbedKernel, measure
from ...tools.profile.result import EagerOp, Profile
from .backend import compile_graph, require_torch_mlir
from .kernels import read_options

_EAGER_RUNS = 3
# The backend itself calls these, which only make views, to pass tensors to kernels and back.
_PLUMBING = ("permute", "resolve_neg", "view", "lift_fresh", "detach")


def profile_model(
    model: Any,
    arguments: Any,
    schedule: str | os.PathLike[str] | None,
    params: Mapping[str, object] | None,
    seconds: float,
) -> Profile:
    require_torch_mlir()
    function, positional, keywords = _call_of(model, arguments)
    kernels: list[ProbedKernel] = []

    def with_probes(request: Build) -> Kernel:
        program = disk.cached("build", replace(request, profiled=True), disk.default_folder())[0]
        kernels.append(ProbedKernel(program))
        return kernels[-1]

    given = {"params": params, "specialize": "always"}
    options = read_options(given if schedule is None else {**given, "schedule": schedule})
    graphs: list[Callable[..., Any]] = []

    def backend(module: GraphModule, inputs: Sequence[Any]) -> Callable[..., Any]:
        """Dynamo keeps what this returns, so that must not hold the kernels' packed weights."""
        number = len(graphs)
        graphs.append(compile_graph(module, inputs, replace(options, compile=with_probes)))
        return lambda *values: graphs[number](*values)

    # The probes must not count against the number of versions that the user's own code may have.
    compiled = torch.compile(function, backend=backend, dynamic=False, isolate_recompiles=True)

    def run() -> float:
        start = time.perf_counter()
        compiled(*positional, **keywords)
        return time.perf_counter() - start

    with torch.no_grad():
        function(*positional, **keywords)  # a mistake reads better without Dynamo around it
        try:
            measured, eager = measure(run, kernels, seconds), _eager_ops(run)
            chosen = {key: value for each in kernels for key, value in each.program.params.items()}
        except torch._dynamo.exc.BackendCompilerFailed as error:
            raise error.inner_exception from None
        finally:
            graphs.clear()
            kernels.clear()
    name = getattr(function, "__name__", type(function).__name__)
    tensors = (x for x in (*positional, *keywords.values()) if isinstance(x, torch.Tensor))
    shapes = [tuple(tensor.shape) for tensor in tensors]
    return replace(attribute(measured, name, chosen), shapes=shapes, in_pytorch=eager)


def _call_of(model: Any, arguments: Any) -> tuple[Callable[..., Any], tuple[Any, ...], Any]:
    positional, keywords = (), {}
    if isinstance(arguments, Mapping):
        keywords = dict(arguments)
    else:
        positional = tuple(arguments) if isinstance(arguments, tuple | list) else (arguments,)
    if isinstance(model, torch.export.ExportedProgram):
        if not positional and not keywords:
            if model.example_inputs is None:
                raise InputError("the exported program has no example inputs")
            positional, keywords = model.example_inputs
        model = model.module(check_guards=False)
    return getattr(model, "_orig_mod", model), positional, keywords


def _eager_ops(run: Callable[[], float]) -> list[EagerOp]:
    """The ops that PyTorch runs itself, as its own profiler times them in runs of their own."""
    os.environ.setdefault("KINETO_LOG_LEVEL", "6")  # or it logs its start and its stop
    with torch.autograd.profiler.profile() as recorded:
        for _ in range(_EAGER_RUNS):
            run()
    times: dict[str, list[float]] = {}
    for event in recorded.function_events:
        if _is_op(event) and not _is_inside_op(event):
            times.setdefault(event.name.replace("::", "."), []).append(event.cpu_time_total / 1e6)
    ops = [
        EagerOp(name, len(each) // _EAGER_RUNS, sum(each) / _EAGER_RUNS)
        for name, each in times.items()
        if name.removeprefix("aten.") not in _PLUMBING
    ]
    return sorted(ops, key=lambda op: -op.seconds)


def _is_op(event: Any) -> bool:
    return "::" in event.name and " " not in event.name


def _is_inside_op(event: Any) -> bool:
    return (parent := event.cpu_parent) is not None and (_is_op(parent) or _is_inside_op(parent))
