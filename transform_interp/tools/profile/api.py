"""Profiles a kernel, for `ti.profile` and for the command."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ... import api
from ...api.blame import run_compiler
from ...program.interface import Program
from ...program.request import Build
from ...runtime.arrays import Array
from ...support.errors import ArgumentError, InputError
from ...support.isolation import channel, pool
from ..measure.inputs import InputMaker
from ..measure.outputs import run_once
from ..measure.run import RunOptions
from ..measure.steady import Steady
from .attribution import attribute
from .recording import Measurement, ProbedKernel, measure
from .result import Profile

DEFAULT_SECONDS = 2.0
Reader = Callable[[Program], dict[int, Array]]  # gives the arguments that the user has chosen


def check_seconds(seconds: object) -> None:
    if not isinstance(seconds, int | float) or not 0 <= seconds < 1e6:
        raise InputError(f"the time to measure for must be a number of seconds, not {seconds!r}")


def build_with_probes(request: Build, show: Callable[[str], None] = print) -> Program:
    return api.build(replace(request, profiled=True), show)


def check_inputs(request: Build, shapes: list[str], read: Reader) -> None:
    """Fails for a missing or a wrong input, before a compilation that may take long."""
    kernel = Program(**vars(run_compiler("describe", request, pool.ignore).interface))
    InputMaker(kernel, shapes, read(kernel))


def profile_here(request: Build, shapes: list[str], read: Reader, seconds: float) -> Profile:
    check_inputs(request, shapes, read)
    program = build_with_probes(request)
    maker = InputMaker(program, shapes, read(program))
    return _profile(program, *_measure(program, maker, 0, seconds, lambda _: None))


def profile_in_worker(program: Program, options: RunOptions, seconds: float) -> Profile:
    """For the command, which must survive a kernel that crashes or hangs."""
    return _profile(program, *options.run_in_worker("profile.api:in_worker", program, seconds))


def in_worker(program: Program, seconds: float, options: RunOptions) -> tuple[Measurement, bool]:
    channel.announce("making the inputs")
    return _measure(program, options.input_maker(program), options.seed, seconds, channel.announce)


def _measure(
    program: Program, maker: InputMaker, seed: int, seconds: float, announce: Callable[[str], None]
) -> tuple[Measurement, bool]:
    if violation := program.sizes.violation(sizes := maker.sizes()):
        raise ArgumentError(program.sizes.explain(violation))
    inputs, kernel = maker.make(sizes, seed), ProbedKernel(program)
    kernel.recording.sizes = sizes
    announce("running the kernel")
    run = partial(_run, Steady(kernel, program, inputs), program, inputs, announce)
    return measure(run, [kernel], seconds), bool(maker.defaulted)


def _run(
    kernel: Steady, program: Program, inputs: list[Array], announce: Callable[[str], None]
) -> float:
    announce("running the kernel")
    return run_once(kernel, program, inputs)[1]


def _profile(program: Program, measured: Measurement, default_shapes: bool) -> Profile:
    profile = attribute(measured, program.name, program.params)
    return replace(
        profile, shapes=list(measured.recordings[0].sizes), default_shapes=default_shapes
    )
