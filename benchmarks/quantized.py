"""The bundled kernels for narrow types against their peers, pinned to one core and then to two.

The weights are constants on both sides. ONNX Runtime gets the fastest of its forms that do the same
arithmetic: exact sums of bytes, or 4-bit weights times a vector that is f32 or rounded to 8 bits.
Exits with 1 if a goal is missed.
"""

import argparse
import os
import statistics
import sys
from functools import partial

import ml_dtypes
import numpy as np
from timing import ROOT, interleave, run_pinned, speedup

import transform_interp as ti

I8_SIZES, INT4_SIZES, BF16_SIZES = (512, 1024, 1024), (4096, 4096), (1024, 1024, 1024)
GROUP = 32
# For each kernel: MatMulNBits' `accuracy_level`, how far the results may differ, and the vector.
INT4_FORMS = {"gemv_int4": (1, 1e-3, "f32 x"), "gemv_int4_i8": (4, 1e-2, "8-bit x")}
RANDOM = np.random.default_rng(0)


def ours(name, threads, first, *weights, **params):
    files = ROOT / f"kernels/{name}.mlir", ROOT / f"schedules/{name}.sched"
    kernel = ti.compile(*files, params={"threads": threads, **params})
    bound = kernel.bind(dict(enumerate(weights, 1)))
    return partial(bound, first, out=bound(first))


def onnx_runtime(operator, threads, first, constants, like, **attributes):
    """A call of one operator, which writes into an existing array of the kind of `like`."""
    import onnxruntime
    from onnx import helper, numpy_helper

    def declared(name, array):
        element = helper.np_dtype_to_tensor_dtype(array.dtype)
        return [helper.make_tensor_value_info(name, element, array.shape)]

    names = [f"constant{n}" for n in range(len(constants))]
    node = helper.make_node(operator, ["x", *names], ["y"], **attributes)
    stored = list(map(numpy_helper.from_array, constants, names))
    graph = helper.make_graph([node], operator, declared("x", first), declared("y", like), stored)
    versions = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=versions, ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Its threads spin during a run, but not in our turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    binding, out = session.io_binding(), np.empty_like(like)
    binding.bind_cpu_input("x", first)
    binding.bind_output("y", "cpu", 0, out.dtype, out.shape, out.ctypes.data)

    def call():
        session.run_with_iobinding(binding)
        return out

    return call


def i8_matmul(threads):
    m, n, k = I8_SIZES
    a, b = (RANDOM.integers(-128, 128, shape, np.int8) for shape in [(m, k), (k, n)])
    exact = (a.astype(np.float64) @ b).astype(np.int32)
    own = ours("matmul_i8", threads, a, b)
    np.testing.assert_array_equal(own(), exact)
    zero = np.array(128, np.uint8)
    unsigned_a, unsigned_b = a.view(np.uint8) ^ zero, b.view(np.uint8) ^ zero
    forms = [(a, [b]), (unsigned_a, [b, zero]), (unsigned_a, [unsigned_b, zero, zero])]
    peers = [onnx_runtime("MatMulInteger", threads, *form, exact) for form in forms]
    # Without VNNI, its unsigned-by-signed form saturates.
    exact_peers = [peer for peer in peers if np.array_equal(peer(), exact)]
    yield f"i8 matmul {m}x{n}x{k}", own, "MatMulInteger", exact_peers, 0.9


def bf16_matmul(threads):
    m, n, k = BF16_SIZES
    a, b = (RANDOM.normal(size=shape).astype(ml_dtypes.bfloat16) for shape in [(m, k), (k, n)])
    f32 = ours("matmul", threads, a.astype(np.float32), b.astype(np.float32))
    for flush, work in [(False, f"bf16 matmul {m}x{n}x{k}"), (True, "  flushing subnormals")]:
        own = ours("matmul_bf16", threads, a, b, flush_subnormals=flush)
        np.testing.assert_allclose(own(), f32(), atol=1e-3)
        yield work, own, "our f32", [f32], 1.0


def int4_gemv(threads):
    n, k = INT4_SIZES
    x = RANDOM.normal(size=k).astype(np.float32)
    weights = RANDOM.integers(0, 256, (n, k // GROUP, GROUP // 2), np.uint8)
    scales = RANDOM.random((n, k // GROUP), np.float32) / 100
    for name, (level, tolerance, work) in INT4_FORMS.items():
        own = ours(name, threads, x, weights.view(np.int8), scales)
        format_ = {"K": k, "N": n, "bits": 4, "block_size": GROUP, "accuracy_level": level}
        operands = x[None], [weights, scales.ravel()], own()[None]
        peer = onnx_runtime("MatMulNBits", threads, *operands, domain="com.microsoft", **format_)
        np.testing.assert_allclose(peer()[0], own(), atol=tolerance)
        yield f"int4 GEMV {n}x{k}, {work}", own, "MatMulNBits", [peer], 0.9


def measure(threads, rounds):
    """Prints a line for each piece of work, and yields whether it met its goal."""
    timed = partial(interleave, pause=0.012 * (threads > 1), warm=True)
    print(f"{f'on {threads} core(s)':<32}{'ours, ms':>9}{'peer, ms':>9}{'ratio':>7}  peer")
    for cases in (i8_matmul, bf16_matmul, int4_gemv):
        for work, own, name, peers, goal in cases(threads):
            trial = timed(dict(enumerate(peers)), 5)
            peer = peers[min(trial, key=lambda n: statistics.median(trial[n]))]
            times = timed({"ours": own, "peer": peer}, rounds)
            ratio = speedup(times["ours"], times["peer"])[1]
            cells = "".join(f"{1e3 * statistics.median(t):9.3f}" for t in times.values())
            met = ratio >= goal
            verdict = f" (goal {goal:.2f}): {'met' if met else 'MISSED'}"
            print(f"{work:<32}{cells}{ratio:7.2f}  {name}{verdict}", flush=True)
            yield met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=51)
    parser.add_argument("--threads", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.threads:
        return not all([*measure(options.threads, options.rounds)])
    script, counts = (
        [__file__, f"--rounds={options.rounds}"],
        [1, 2][: len(os.sched_getaffinity(0))],
    )
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": 1}
    statuses = [run_pinned(script, threads, environment).returncode for threads in counts]
    return any(statuses)


if __name__ == "__main__":
    sys.exit(main())
