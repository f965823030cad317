"""Sets our SASS beside Triton's, for the same tile, warps and stages. It needs no GPU.

It fails if ours spills, has a serialized wgmma, or is worse than 1.1 times Triton's in the main
loop's instructions or barriers, in registers or in the width of its stores.
docs/gpu-performance.md has the method.
"""

import argparse
import math
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

os.environ.setdefault("TRITON_DEFAULT_FP_FUSION", "1")

import numpy as np
import sass_figures
import triton
from gpu_kit import triton_kernels
from sass_figures import MATRIX, Run
from timing import ROOT
from triton.backends.compiler import GPUTarget

import transform_interp as ti
from transform_interp import api
from transform_interp.runtime.gpu.device import PointerQueue
from transform_interp.runtime.gpu.kernel import GpuKernel

GOAL = 1.1
TRIPS = 12, 24  # their difference is a multiple of the usual depths, in case a loop is unrolled
HEAD = 128


class Row(NamedTuple):
    kernel: str
    entry: str
    schedule: str
    chip: str
    params: dict


ROWS = {
    "matmul-sm_80": Row("matmul_f16", "matmul_f16", "matmul_cuda", "sm_80", {}),
    "matmul-sm_90a": Row("matmul_f16", "matmul_f16", "matmul_hopper", "sm_90a", {"engine": "tma"}),
    "matmul-sm_90a-producer": Row("matmul_f16", "matmul_f16", "matmul_hopper", "sm_90a", {"engine": "warpgroup"}),
    "attention-sm_80": Row("attention_f16", "attention", "attention_cuda", "sm_80", {}),
    "causal-sm_80": Row("attention_f16", "attention_causal", "attention_cuda", "sm_80", {}),
    "attention-sm_90a": Row("attention_f16", "attention", "attention_hopper", "sm_90a", {}),
    "causal-sm_90a": Row("attention_f16", "attention_causal", "attention_hopper", "sm_90a", {}),
}  # fmt: skip


def shapes_for(row, params, trips):
    """The shapes of the arguments and the result, with which the busiest block makes `trips` trips."""
    bm, bn = params["bm"], params["bn"]
    if row.kernel == "matmul_f16":
        return [(bm, trips * params["bk"]), (trips * params["bk"], bn), (bm, bn)]
    keys = (1, trips * bn, HEAD)
    queries = keys if row.entry == "attention_causal" else (1, bm, HEAD)
    return [queries, keys, keys, queries]


class Recorder(PointerQueue):
    """A device that runs nothing, and keeps the launches of a call with their parameters."""

    def __init__(self):
        self.launches, self.allocations = [], 0

    @contextmanager
    def queue(self, stream, ordinal):
        yield self

    def allocate(self, size):
        self.allocations += 1
        return self.allocations << 32

    def start(self, kernel, blocks, buffers, scalars):
        numbers = [int.from_bytes(scalar.tobytes(), "little") for scalar in scalars]
        self.launches.append((kernel, blocks, [*buffers, *numbers]))

    def encode(self, map_):
        return np.zeros(128, np.uint8)

    def upload(self, *_):
        pass

    download = clear = synchronize = upload


def ours(row, program):
    """How many launches a call makes, and the figures of the last."""
    runs = []
    for trips in TRIPS:
        device, shapes = Recorder(), shapes_for(row, program.params, trips)
        GpuKernel(program, device, ())(*(np.zeros(shape, np.float16) for shape in shapes[:-1]))
        launch, blocks, parameters = device.launches[-1]
        runs.append(Run(blocks, launch.threads, parameters, trips))
    ptx = program.device.code.decode()
    return len(device.launches), sass_figures.measure(ptx, launch.name, row.chip, *runs)


class StandIn:
    """As much of a tensor as Triton needs to compile for it."""

    def __init__(self, shape, dtype):
        self.shape, self.dtype = shape, dtype

    def data_ptr(self):
        return 1 << 32

    def stride(self):
        return [math.prod(self.shape[axis + 1 :]) for axis in range(len(self.shape))]


def pretend_gpu(capability):
    """Makes Triton's JIT compile for a GPU that is not there."""
    driver = SimpleNamespace(
        get_current_device=lambda: capability,
        get_current_stream=lambda device: 0,
        get_current_target=lambda: GPUTarget("cuda", capability, 32),
    )
    triton.runtime.driver.set_active(driver)


def tritons(row, params, warps):
    pretend_gpu(int(row.chip[3:5]))
    tile = params["bm"], params["bn"], params["bk"] if row.kernel == "matmul_f16" else 0
    tiling, runs = triton_kernels.Tiling(*tile, warps, params["depth"], row.chip == "sm_90a"), []
    for trips in TRIPS:
        arrays = [
            StandIn(shape, triton.language.float16) for shape in shapes_for(row, params, trips)
        ]
        if row.kernel == "matmul_f16":
            arrays[-1].dtype = triton.language.float32
            call = triton_kernels.matmul(*arrays, tiling)
        else:
            call = triton_kernels.attention(*arrays, tiling, row.entry == "attention_causal")
        parameters = [number for argument in call.arguments for number in _passed(argument)]
        runs.append(Run(call.blocks, 32 * warps, [*parameters, 0, 0], trips))  # no scratch memory
    compiled = call.compiled()
    return tiling, sass_figures.measure(compiled.asm["ptx"], compiled.name, row.chip, *runs)


def _passed(argument):
    if isinstance(argument, triton_kernels.TensorDescriptor):
        return [0, *argument.shape, *argument.strides]
    return [argument.data_ptr() if isinstance(argument, StandIn) else argument]


def print_comparison(own, peer):
    """Returns whether the goal is met."""
    met = True

    def line(title, describe, ratio=None, is_met=True):
        nonlocal met
        is_met &= ratio is None or ratio <= GOAL
        met &= is_met
        verdict = ("" if ratio is None else f"{ratio:.2f}") + ("" if is_met else " MISSED")
        print(f"  {title:<30}{describe(own):>14}{describe(peer):>14}  {verdict}".rstrip())

    print(f"  {'':<30}{'ours':>14}{'Triton':>14}")
    line(
        "instructions in a trip",
        lambda f: f"{f.instructions:.1f}",
        own.instructions / peer.instructions,
    )
    line("  matrix instructions", lambda f: f"{sum(f.loop[name] for name in MATRIX):g}")
    if own.producer:
        line(
            "  in the producer's trip",
            lambda f: f"{f.producer.total():.1f}" if f.producer else "none",
        )
    if own.guesses or peer.guesses:
        line("  branches on data, not taken", lambda f: f"{f.guesses:g}")
    line(
        "barriers + mbarrier waits",
        lambda f: f"{f.loop['BAR']:.3g} + {f.loop['mbarrier wait']:.3g}",
        own.barriers / peer.barriers,
    )
    line(
        "bytes in a store",
        lambda f: "TMA" if f.stores_by_tma else f"{f.store_bytes:.3g}",
        peer.store_bytes / own.store_bytes,
    )
    line("registers", lambda f: f.registers, own.registers / peer.registers)
    line("bytes spilled", lambda f: f.spilled_bytes, is_met=not own.spilled_bytes)
    line("serialized wgmma", lambda f: len(f.serialized), is_met=not own.serialized)
    print(*(f"  {warning}\n" for warning in own.serialized), sep="", end="")
    return met


def compare(name, options):
    row = ROWS[name]
    schedule = options.schedule or ROOT / f"schedules/{row.schedule}.sched"
    params = row.params | dict(setting.split("=", 1) for setting in options.set)
    params = {key: int(value) if value.isdigit() else value for key, value in params.items()}
    kernel = ROOT / f"kernels/{row.kernel}.mlir"
    program = api.build(api.read_request(kernel, schedule, params, row.entry, f"cuda:{row.chip}"))
    launches, own = ours(row, program)
    tiling, peer = tritons(row, program.params, own.warps)
    print(f"{name}: {tiling}, ptxas {sass_figures.ptxas_for(row.chip).version}")
    if launches > 1:
        print(f"  ours is the last of {launches} launches")
    met = print_comparison(own, peer)
    if options.listings:
        for opcode, _ in (own.loop + peer.loop).most_common():
            print(f"    {opcode:<28}{own.loop[opcode]:>14.4g}{peer.loop[opcode]:>14.4g}")
        options.listings.mkdir(parents=True, exist_ok=True)
        (options.listings / f"{name}.ours.sass").write_text(own.listing)
        (options.listings / f"{name}.triton.sass").write_text(peer.listing)
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--row", action="append", choices=ROWS, help="by default, all of them")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a parameter of the schedule",
    )
    parser.add_argument(
        "--schedule",
        type=Path,
        help="another one, with the parameters bm, bn, depth and, for a matmul, bk",
    )
    parser.add_argument(
        "--listings",
        type=Path,
        metavar="FOLDER",
        help="count each opcode, and write the SASS with each line's count",
    )
    options, met = parser.parse_args(), []
    for name in options.row or ROWS:
        try:
            met.append(compare(name, options))
        except (ti.Error, RuntimeError) as error:
            print(f"{name}: FAILED: {error}")
            met.append(False)
    print(f"goal of {GOAL} times Triton's: {'met' if all(met) else 'MISSED'}")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
