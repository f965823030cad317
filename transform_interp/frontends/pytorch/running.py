"""Runs a plan: kernels for its regions, and PyTorch for the ops between them."""

import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

import torch

from ...runtime.kernel import Kernel
from . import tensors
from .plan import Call, Plan, Region, Value
from .weights import Watch

Values = dict[str, Any]
# The kernel for a region's text and a number of threads.
Kernels = Callable[[str, int], Kernel]


class Runner:
    def __init__(self, plan: Plan, kernels: Kernels) -> None:
        self.plan = plan
        self._steps = [
            _RegionStep(step, kernels) if isinstance(step, Region) else _call_step(step)
            for step in plan.steps
        ]
        last_uses = {name: n for n, step in enumerate(plan.steps) for name in _reads(step)}
        kept = {*plan.inputs, *_names(plan.outputs)}
        self._dead: list[list[str]] = [[] for _ in plan.steps]
        for name in last_uses.keys() - kept:
            self._dead[last_uses[name]].append(name)

    def __call__(self, *arguments: Any) -> tuple[Any, ...]:
        values = dict(zip(self.plan.inputs, arguments), **self.plan.literals)
        with torch.no_grad():
            for step, dead in zip(self._steps, self._dead):
                step(values)
                for name in dead:
                    del values[name]
        return _filled(self.plan.outputs, values)


def _call_step(call: Call) -> Callable[[Values], None]:
    function = attrgetter(call.target)(torch.ops) if isinstance(call.target, str) else call.target

    def run(values: Values) -> None:
        options = _filled(call.options, values)
        values[call.name] = function(*_filled(call.arguments, values), **options)

    return run


def _filled(argument: Any, values: Values) -> Any:
    if isinstance(argument, Value):
        return values[argument.name]
    if isinstance(argument, dict):
        return {name: _filled(each, values) for name, each in argument.items()}
    if isinstance(argument, list | tuple):
        return type(argument)([_filled(each, values) for each in argument])
    return argument


def _names(argument: Any) -> Iterator[str]:
    if isinstance(argument, Value):
        yield argument.name
    elif isinstance(argument, list | tuple | dict):
        for each in argument.values() if isinstance(argument, dict) else argument:
            yield from _names(each)


def _reads(step: Call | Region) -> list[str]:
    if isinstance(step, Region):
        return [port.name for port in step.arguments]
    return list(_names((step.arguments, step.options)))


@dataclass(frozen=True)
class _Binding:
    """A kernel together with what it has precomputed from one model's weights."""

    call: Callable[..., Any]
    threads: int
    watch: Watch
    references: list[Any]  # these drop the binding when a weight dies


class _RegionStep:
    """Dynamo gives all models of one architecture the same graph, so each has its own binding."""

    def __init__(self, region: Region, kernels: Kernels) -> None:
        self._region, self._kernels = region, kernels
        self._constants = {n: port for n, port in enumerate(region.arguments) if port.is_constant}
        self._constant_names = [port.name for port in self._constants.values()]
        self._others = [port for port in region.arguments if not port.is_constant]
        self._bindings: dict[tuple[int, ...], _Binding] = {}
        self._lock = threading.Lock()

    def __call__(self, values: Values) -> None:
        call = self._bound(list(map(values.__getitem__, self._constant_names)))
        returned = call(*[tensors.to_argument(values[port.name], port) for port in self._others])
        ports = self._region.results
        for array, port in zip(returned if len(ports) > 1 else [returned], ports):
            values[port.name] = tensors.from_result(array, port)

    def _bound(self, weights: Sequence[torch.Tensor]) -> Callable[..., Any]:
        key, threads = tuple(map(id, weights)), torch.get_num_threads()
        with self._lock:
            binding = self._bindings.get(key)
            if binding is None or binding.threads != threads or binding.watch.has_changed(weights):
                binding = self._bindings[key] = self._bind(key, weights, threads)
        return binding.call

    def _bind(self, key: tuple[int, ...], weights: Sequence[Any], threads: int) -> _Binding:
        kernel = self._kernels(self._region.text, threads)
        pairs = zip(self._constants.items(), weights)
        bound = {n: tensors.to_argument(weight, port) for (n, port), weight in pairs}
        call = kernel.bind(bound)
        drop = partial(self._bindings.pop, key)
        references = [weakref.ref(weight, drop) for weight in weights]
        return _Binding(call, threads, Watch(weights), references)
