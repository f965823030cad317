"""What runs on the GPU. Each task has a process of its own, and says what it does as it goes."""

import json
import os
import statistics
import sys
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import transform_interp as ti
from transform_interp.backends.cuda.runtime import device, driver

from . import gpu, peers, timing
from .problems import PROBLEMS

KERNELS = Path(__file__).parent.parent / "kernels"
_ALL_ROWS, _SOME_ROWS = slice(None), slice(None, None, 7)  # each warp has at least 8 of a tile's


class _Effort(NamedTuple):
    scratch_bytes: int
    most_calls: int  # in a sample
    trial_rounds: int
    final_rounds: int


_EFFORT, _LITTLE_EFFORT = _Effort(256 << 20, 32, 5, 40), _Effort(1024, 2, 1, 2)


def say(**message):
    print("\n" + json.dumps(message), flush=True)


def probe():
    major, minor = (driver.attribute(0, f"COMPUTE_CAPABILITY_{p}") for p in ("MAJOR", "MINOR"))
    installed = {each.name: each.version for each in metadata.distributions()}
    described = {
        "name": device.description(),
        "capability": 10 * major + minor,
        "multiprocessors": driver.attribute(0, "MULTIPROCESSOR_COUNT"),
        "shared_bytes": driver.attribute(0, "MAX_SHARED_MEMORY_PER_BLOCK_OPTIN"),
        "driver": driver.call("cuDriverGetVersion"),
        "packages": {name: installed.get(name) for name in ("numpy", "cuda-bindings", "torch", "triton")},
    }  # fmt: skip
    say(gpu=described)


def _expect(problem, actual, expected, rows=_ALL_ROWS):
    if difference := problem.difference(actual, expected, rows):
        raise AssertionError(difference)


def check(name, problem, usual, others):
    """A kernel that is wrong only in `others` is still timed, so it goes on past a wrong result."""
    run = partial(_difference, ti.load(KERNELS / name), PROBLEMS[problem])
    if not any(differences := [run(*case) for case in usual]):
        say(fit_to_time=True)
    if wrong := list(filter(None, differences + [run(*case) for case in others])):
        say(step=None)
        raise AssertionError("; ".join(wrong))


def _difference(kernel, problem, sizes, skip, calls):
    """The arguments begin `skip` bytes after an aligned address."""
    step = "x".join(map(str, sizes)) + (", unaligned" if skip else "")
    say(step=step)
    inputs = problem.inputs(sizes)
    expected = problem.expected(_ALL_ROWS, *inputs)
    arrays = [gpu.upload(array, skip) for array in inputs]
    out = gpu.Result(expected.shape, problem.result)
    for _ in range(calls):
        say(step=step)
        out.poison()
        kernel(*arrays, out=out.array)
        try:
            _expect(problem, out.read(), expected)
        except AssertionError as error:
            return f"at {step}: {error}"
    for fallback in kernel.fallbacks:
        say(fallback=f"{step}: {fallback.reason}")
    return None


def check_arrays(name, problem, sizes):
    """The other ways to pass arrays: from the host, and as PyTorch's tensors on its own stream."""
    kernel, problem = ti.load(KERNELS / name), PROBLEMS[problem]
    inputs = problem.inputs(sizes)
    expected = problem.expected(_ALL_ROWS, *inputs)
    say(step="NumPy arrays")
    _expect(problem, kernel(*inputs), expected)
    say(step="PyTorch tensors")
    try:
        torch = peers.torch_on_a_gpu()
    except peers.Unavailable as reason:
        return say(not_run=f"NumPy arrays passed, but {reason}")
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        result = kernel(*(torch.from_numpy(array).cuda() for array in inputs), stream=stream)
        _expect(problem, torch.from_dlpack(result).cpu().numpy(), expected)


def time(problem, sizes, kernels, left_out, described, small):
    """`kernels` maps our kernels to their groups. `left_out` names what ended an earlier attempt."""
    name, problem = problem, PROBLEMS[problem]
    say(step="making the inputs")
    inputs = problem.inputs(sizes)
    expected = problem.expected(_SOME_ROWS, *inputs)
    entered = _ours(problem, inputs, kernels)
    for group in (each for each in peers.GROUPS[problem.family] if each not in left_out):
        _announce(group)
        try:
            entered += peers.contenders(group, name, inputs, described)
        except peers.Unavailable as reason:
            say(contender=group, not_run=str(reason))
    effort = _LITTLE_EFFORT if small else _EFFORT
    clock, ready = gpu.Clock(effort.scratch_bytes), []
    for each in entered:
        if each.name not in left_out and _works(each, problem, expected):
            each.prepare(clock, effort.most_calls)
            ready.append(each)
    trial = timing.interleave(ready, clock, effort.trial_rounds, _announce)
    for each in ready:
        seconds = statistics.median(trial[each.name])
        say(contender=each.name, group=each.group, seconds=seconds, notes=sorted(each.notes))
    finalists = timing.finalists(ready, trial)
    say(final=timing.interleave(finalists, clock, effort.final_rounds, _announce))


def _announce(contender):
    say(step=contender, contender=contender)


def _ours(problem, inputs, kernels):
    arrays = list(map(gpu.upload, inputs))
    out = gpu.Result(problem.result_shape(inputs), problem.result)
    entered = [timing.DriverCopy(arrays[0], out)] if problem.family == "rows" else []
    for name, group in kernels.items():
        entered.append(timing.OurKernel(name, group, ti.load(KERNELS / name), arrays, out))
    return entered


def _works(contender, problem, expected):
    """A peer may refuse to run, as a tiling of Triton's that needs too much shared memory does."""
    _announce(contender.name)
    try:
        actual = contender.result()
        if contender.group != "copy":
            _expect(problem, actual, expected, _SOME_ROWS)
    except Exception as error:
        gpu.synchronize()  # raises if the context is lost, and the next attempt goes on
        is_fault = isinstance(error, AssertionError) or isinstance(contender, timing.OurKernel)
        say(contender=contender.name, **{"failed" if is_fault else "not_run": _worded(error)})
        return False
    return True


def _worded(error):
    is_ours = isinstance(error, AssertionError | ti.Error)
    return str(error) if is_ours else f"{type(error).__name__}: {error}"


def main(task, arguments):
    tasks = {function.__name__: function for function in (probe, check, check_arrays, time)}
    try:
        with driver.current(0):
            tasks[task](**json.loads(arguments))
    except Exception as error:
        sys.excepthook(*sys.exc_info())
        say(error=_worded(error))
    else:
        say(done=True)


if __name__ == "__main__":
    os.environ.setdefault("TRITON_DEFAULT_FP_FUSION", "1")
    main(*sys.argv[1:])
