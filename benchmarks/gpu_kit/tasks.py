"""What runs on the GPU. Each task has a process of its own, and says what it does as it goes."""

import json
import os
import statistics
import sys
from importlib import metadata
from pathlib import Path

import transform_interp as ti
from transform_interp.backends.cuda.runtime import device, driver

from . import gpu, peers, timing
from .problems import PROBLEMS

KERNELS = Path(__file__).parent.parent / "kernels"
_ALL_ROWS, _SOME_ROWS = slice(None), slice(None, None, 7)  # each warp has at least 8 of a tile's
_SCRATCH_BYTES = 256 << 20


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


def check(name, problem, cases):
    """Each case has sizes, the bytes by which the arguments are off alignment, and a number of calls."""
    kernel, problem = ti.load(KERNELS / name), PROBLEMS[problem]
    for sizes, skip, calls in cases:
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
            _expect(problem, out.read(), expected)
        for fallback in kernel.fallbacks:
            say(fallback=f"{step}: {fallback.reason}")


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
    arrays, out = list(map(gpu.upload, inputs)), gpu.Result(problem.result_shape(inputs), problem.result)  # fmt: skip
    entered = [timing.OurKernel(each, group, ti.load(KERNELS / each), arrays, out) for each, group in kernels.items()]  # fmt: skip
    entered += [timing.DriverCopy(arrays[0], out)] if problem.family == "rows" else []
    for group in (each for each in peers.GROUPS[problem.family] if each not in left_out):
        say(step=group, contender=group)
        try:
            entered += peers.contenders(group, name, inputs, described)
        except peers.Unavailable as reason:
            say(contender=group, not_run=str(reason))
    clock, ready = gpu.Clock(1024 if small else _SCRATCH_BYTES), []
    for each in (each for each in entered if each.name not in left_out):
        say(step=each.name, contender=each.name)
        try:
            actual = each.result()
            if each.group != "copy":
                _expect(problem, actual, expected, _SOME_ROWS)
        except Exception as error:
            gpu.synchronize()  # raises if the context is lost, and the next attempt goes on
            is_fault = isinstance(error, AssertionError) or each.name in kernels
            say(contender=each.name, **{"failed" if is_fault else "not_run": _worded(error)})
            continue
        each.prepare(clock, *[2] * small)
        ready.append(each)

    def announce(contender):
        say(step=contender, contender=contender)

    trial = timing.interleave(ready, clock, 1 if small else 5, announce)
    for each in ready:
        seconds = statistics.median(trial[each.name])
        say(contender=each.name, group=each.group, seconds=seconds, notes=sorted(each.notes))
    say(
        final=timing.interleave(timing.finalists(ready, trial), clock, 2 if small else 40, announce)
    )


def _worded(error):
    is_ours = isinstance(error, AssertionError | ti.Error)
    return str(error) if is_ours else f"{type(error).__name__}: {error}"


def main(task, arguments):
    try:
        with driver.current(0):
            {f.__name__: f for f in (probe, check, check_arrays, time)}[task](
                **json.loads(arguments)
            )
    except Exception as error:
        sys.excepthook(*sys.exc_info())
        say(error=_worded(error))
    else:
        say(done=True)


if __name__ == "__main__":
    os.environ.setdefault("TRITON_DEFAULT_FP_FUSION", "1")
    main(*sys.argv[1:])
