"""The machine's limits: how fast its threads do f32 FMAs from registers, and read memory."""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from ... import api
from ...program.host import host
from ...runtime.kernel import Kernel

_CHAINS, _TRIPS, _STREAMS, _MEMORY_BYTES, _ROUNDS = 12, 2_000_000, 4, 256 << 20, 5


@dataclass(frozen=True)
class Peak:
    """The best rates that `threads` threads reached together."""

    threads: int
    gflops: float
    gbps: float


def measure_peak(threads: int) -> Peak:
    lanes = host().vector_bytes // 4
    multiplying, reading = _kernels(lanes)
    # Each thread reads memory of its own, or one would find in the cache what another has loaded.
    elements = _MEMORY_BYTES // 4 // threads // (lanes * _STREAMS) * lanes * _STREAMS

    def seconds(kernel: Kernel, size: int, upper: int) -> float:
        calls = [
            partial(kernel, np.full(size, 0, np.float32), np.zeros(lanes, np.float32), upper)
            for _ in range(threads)
        ]
        times = []
        with ThreadPoolExecutor(threads) as pool:
            for _ in range(_ROUNDS + 1):
                start = time.perf_counter()
                list(pool.map(_on_own_core, range(threads), calls))
                times.append(time.perf_counter() - start)
        return min(times)

    operations = 2 * lanes * _CHAINS * _TRIPS / seconds(multiplying, lanes + _CHAINS, _TRIPS)
    read = 4 * elements / seconds(reading, elements, elements // _STREAMS)
    return Peak(threads, threads * operations / 1e9, threads * read / 1e9)


def _on_own_core(number: int, call: Callable[[], object]) -> None:
    """Linux may leave threads that run so briefly on the core that woke them."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(os.getpid()))
        os.sched_setaffinity(0, [cores[number % len(cores)]])
    call()


@cache
def _kernels(lanes: int) -> tuple[Kernel, Kernel]:
    def fma(n: int, vector: str) -> str:
        return f"%b{n} = vector.fma %t0, %t0, %a{n} : {vector}"

    def read(n: int, vector: str) -> str:
        return f"""%i{n} = affine.apply affine_map<(i)[part] -> (i + part * {n})>(%i)[%upper]
        %v{n} = vector.load %x[%i{n}] : memref<?xf32>, {vector}
        %b{n} = arith.addf %a{n}, %v{n} : {vector}"""

    sources = _loop(lanes, _CHAINS, 1, fma), _loop(lanes, _STREAMS, lanes, read)
    return api.compile(sources[0]), api.compile(sources[1])


def _loop(lanes: int, count: int, step: int, body: Callable[[int, str], str]) -> str:
    """A kernel that updates `count` vectors, and stores their sum so that none is dropped."""
    v, each = f"vector<{lanes}xf32>", range(count)
    starts = "\n".join(
        f"%at{n} = arith.constant {n} : index\n%s{n} = vector.load %x[%at{n}] : memref<?xf32>, {v}"
        for n in each
    )
    sums = "\n".join(f"%t{n + 1} = arith.addf %t{n}, %r#{n} : {v}" for n in each)
    return f"""func.func @f(%x: memref<?xf32>, %y: memref<{lanes}xf32>, %upper: index) {{
      {starts}
      %step = arith.constant {step} : index
      %t0 = vector.load %y[%at0] : memref<{lanes}xf32>, {v}
      %r:{count} = scf.for %i = %at0 to %upper step %step
          iter_args({", ".join(f"%a{n} = %s{n}" for n in each)}) -> ({", ".join([v] * count)}) {{
        {chr(10).join(body(n, v) for n in each)}
        scf.yield {", ".join(f"%b{n}" for n in each)} : {", ".join([v] * count)}
      }}
      {sums}
      vector.store %t{count}, %y[%at0] : memref<{lanes}xf32>, {v}
      return
    }}"""
