"""The static estimate of a kernel's cost."""

import math
from dataclasses import replace

from helpers.kernels import MATMUL

from transform_interp import api
from transform_interp.support.isolation import pool

BLOCKED = """param mr = 4
param nr = 8
param kc = 64
param nc = 96
mm = match("linalg.matmul")
j, k = tile(mm, [0, nc, kc])
stage(mm, operand=1, at=k, block=[0, nr])
tile(mm, [mr, nr, 1])
vectorize(mm)"""


def test_the_static_estimate_sees_spills_idle_execution_ports_and_cache_footprints():
    avx2 = replace(api.host(), vector_bytes=32, vector_registers=16, l2_bytes=512 << 10)

    def cost(**params):
        good = {"mr": 6, "nr": 16, "kc": 256, "nc": 96}
        request = api.read_request(MATMUL, BLOCKED, good | params, None, "cpu")
        sizes = [((2000, 2048), (2048, 2304))]
        job = "transform_interp.tools.tune.point_info:inspect"
        return math.exp(pool.run(job, replace(request, host=avx2), sizes, True).cost)

    good = cost()
    assert cost(mr=12, nr=32) > 1.5 * good and cost(mr=2, nr=8) > 2 * good
    assert cost(nc=2304) > 1.02 * good
