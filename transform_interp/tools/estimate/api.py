"""`ti.estimate`, and what the command and tuning share with it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ... import api
from ...program.interface import Program
from ...program.request import Build
from ...program.tools import Tools
from ...runtime.arrays import Array
from ...support.errors import ArgumentError, InputError, KernelError, ScheduleError
from ...support.isolation import pool
from ..measure.inputs import InputMaker
from ..tune.workloads import checked_arguments, format_shapes
from .depths import sweep
from .machine import Machine, read_machine
from .result import Depth, Estimate


def estimate(
    source: Any,
    schedule: str | os.PathLike[str] | None = None,
    *,
    machine: str | os.PathLike[str] | Mapping[str, Any],
    shapes: Sequence[Any] = (),
    arguments: Mapping[int, Any] | Sequence[Any] = (),
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    depths: bool = True,
    trace: bool = False,
    tools: Tools | None = None,
) -> Estimate:
    """Apply `schedule`, and run the result on a model of a machine. No code is generated.

    `machine` is a TOML file, its text, or a mapping with the same keys. `shapes` has a shape for
    each dynamically shaped argument, and `arguments` gives values by position. With `depths`, the
    schedule is applied again at other depths. See docs/estimate.md for more.
    """
    model, request = (
        read_machine(machine),
        api.read_request(source, schedule, params, entry, "cpu", tools),
    )
    read = partial(checked_arguments, arguments=arguments)
    return run(request, model, format_shapes(shapes), read, depths, trace)


def interface_of(request: Build) -> Program:
    """The kernel's arguments. None has to be given, since an estimate says what it lacks."""
    if request.target.has_launches:
        cause = "a machine model describes a processor with memories and DMA channels"
        raise InputError(f"{cause}, so there is no estimate for {request.target.name}")
    interface = _in_worker("interface_of", request)
    if unranked := [n for n, spec in enumerate(interface.arguments) if spec.unranked]:
        raise KernelError(f"argument {unranked[0]} has no rank, so its size cannot be given")
    return Program(**{**vars(interface), "steering": frozenset()})


def run(
    request: Build,
    machine: Machine,
    shapes: list[str],
    read: Callable[[Program], dict[int, Array]],
    depths: bool,
    traced: bool,
    show: Callable[[str], None] = print,
) -> Estimate:
    kernel = interface_of(request)
    maker = InputMaker(kernel, shapes, given := read(kernel))
    if violation := kernel.sizes.violation(inputs := maker.sizes()):
        raise ArgumentError(kernel.sizes.explain(violation))
    result = _in_worker("schedule_and_estimate", request, machine, inputs, given, traced, show=show)
    result = replace(result, default_shapes=bool(maker.defaulted))
    own = {ring["depth"] for ring in result.rings}
    if not depths or not own or result.unknown:
        return result

    def at_depth(depth: int) -> Depth:
        if own == {depth}:
            return Depth(depth, result.seconds)
        deeper = replace(request, dump_folder=None)
        try:
            other = _in_worker(
                "schedule_and_estimate", deeper, machine, inputs, given, False, depth
            )
        except ScheduleError as error:
            return Depth(depth, None, error.cause)
        except KernelError as error:
            return Depth(depth, None, str(error).partition("\n")[0])
        if all(ring["depth"] != depth for ring in other.rings):
            return Depth(depth, None, "no multibuffer statement sets the rings' depth")
        return Depth(depth, other.seconds, "".join(other.unknown[:1]))

    tried, enough = sweep(at_depth, max(own))
    return replace(result, depths=tried, enough_depth=enough)


def _in_worker(function: str, *arguments: object, show: Callable[[str], None] = pool.ignore) -> Any:
    job = f"{__package__}.estimator:{function}"
    return pool.runner()(job, *arguments, show=show)
