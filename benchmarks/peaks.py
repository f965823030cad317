"""The machine's limits: how fast one thread does FMAs from registers, and reads memory."""

from functools import partial

import numpy as np

import transform_interp as ti
from transform_interp.program.host import host

CHAINS, TRIPS, STREAMS, MEMORY_BYTES = 12, 2_000_000, 4, 256 << 20


def _loop(lanes, count, upper, step, body):
    """A kernel that updates `count` vectors, and stores their sum so that none is dropped."""
    v = f"vector<{lanes}xf32>"
    each = range(count)
    starts = "\n".join(
        f"%at{n} = arith.constant {n} : index\n%s{n} = vector.load %x[%at{n}] : memref<?xf32>, {v}"
        for n in each
    )
    sums = "\n".join(f"%t{n + 1} = arith.addf %t{n}, %r#{n} : {v}" for n in each)
    return f"""func.func @f(%x: memref<?xf32>, %y: memref<{lanes}xf32>) {{
      {starts}
      %upper = arith.constant {upper} : index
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


def probes():
    """Calls that do a known number of float operations, and that read a known number of bytes."""
    lanes, part = host().vector_bytes // 4, MEMORY_BYTES // 4 // STREAMS

    def fma(n, v):
        return f"%b{n} = vector.fma %t0, %t0, %a{n} : {v}"

    def read(n, v):
        return f"""%i{n} = affine.apply affine_map<(i) -> (i + {n * part})>(%i)
        %v{n} = vector.load %x[%i{n}] : memref<?xf32>, {v}
        %b{n} = arith.addf %a{n}, %v{n} : {v}"""

    def call(source, elements):
        return partial(
            ti.compile(source), np.full(elements, 0, np.float32), np.zeros(lanes, np.float32)
        )

    return {
        "FMA": (call(_loop(lanes, CHAINS, TRIPS, 1, fma), 64), 2 * lanes * CHAINS * TRIPS),
        "memory": (call(_loop(lanes, STREAMS, part, lanes, read), part * STREAMS), MEMORY_BYTES),
    }
