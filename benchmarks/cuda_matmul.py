"""The f16 matmul on an NVIDIA GPU, at depths 1 to 5, beside cuBLAS and Triton.

It exports the kernels to --folder unless they are there, and then times them. So run it with
--export-only where MLIR is, and carry the folder to a machine that has only PyTorch, Triton and
cuda-bindings. Every contender reads f16, sums in f32 and writes f32. Exits with 1 if a target is missed.
"""

import argparse
import itertools
import statistics
import sys
from functools import partial
from pathlib import Path

from timing import ROOT, speedup

sys.path.insert(0, str(ROOT))  # it need not be installed
import transform_interp as ti

SIZES, DEPTHS = (2048, 4096, 8192), range(1, 6)
# bm, bn, bk, wm and wn. Each depth, and depth 1 too, gets the best of these.
TILES = [(128, 128, 32, 64, 64), (128, 128, 64, 64, 64), (128, 128, 32, 64, 32), (128, 128, 64, 64, 32), (128, 256, 32, 64, 64), (128, 256, 64, 64, 64), (256, 128, 64, 64, 64)]  # fmt: skip
OVER_DEPTH_1, OF_CUBLAS = 1.3, 0.6


def export(folder, target):
    files = ROOT / "kernels/matmul_f16.mlir", ROOT / "schedules/matmul_cuda.sched"
    for depth, tile in itertools.product(DEPTHS, TILES):
        params = {"depth": depth, **dict(zip(("bm", "bn", "bk", "wm", "wn"), tile))}
        try:
            ti.export(
                *files, folder / "-".join(map(str, params.values())), params=params, target=target
            )
        except ti.ScheduleError as error:
            print(f"left out {params}: {error.cause}")


def triton_matmul():
    import triton
    import triton.language as tl

    globals()["tl"] = tl  # where Triton looks for the names that a kernel uses
    tiles = [
        (128, 256, 64, 8),
        (256, 128, 64, 8),
        (128, 128, 64, 4),
        (128, 128, 64, 8),
        (128, 128, 32, 4),
    ]
    configs = [
        triton.Config({"BM": m, "BN": n, "BK": k}, num_warps=warps, num_stages=stages)
        for (m, n, k, warps), stages in itertools.product(tiles, (3, 4, 5))
    ]

    @triton.autotune(configs, key=["SIZE"])
    @triton.jit
    def product(a, b, c, SIZE: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
        block, in_a_band = tl.program_id(0), 8 * (SIZE // BN)
        rows = (block // in_a_band * 8 + block % 8) * BM + tl.arange(0, BM)
        columns = block % in_a_band // 8 * BN + tl.arange(0, BN)
        steps = tl.arange(0, BK)
        sums = tl.zeros((BM, BN), tl.float32)
        for k in range(0, SIZE, BK):
            left = tl.load(a + rows[:, None] * SIZE + (k + steps)[None, :])
            right = tl.load(b + (k + steps)[:, None] * SIZE + columns[None, :])
            sums = tl.dot(left, right, sums)
        tl.store(c + rows[:, None] * SIZE + columns[None, :], sums)

    def call(a, b, out):
        product[lambda tile: (len(a) ** 2 // tile["BM"] // tile["BN"],)](a, b, out, len(a))

    return call


def interleave(torch, calls, rounds):
    """Seconds on the GPU. A spin comes first, so that the time to launch is not counted."""
    names, events = list(calls), {name: [] for name in calls}
    for number in range(rounds):
        for name in names[number % len(names) :] + names[: number % len(names)]:
            events[name].append(pair := [torch.cuda.Event(enable_timing=True) for _ in "ab"])
            torch.cuda._sleep(4_000_000)
            pair[0].record()
            calls[name]()
            pair[1].record()
    torch.cuda.synchronize()
    return {name: [a.elapsed_time(b) / 1e3 for a, b in pairs] for name, pairs in events.items()}


def measure(torch, kernels, triton, size, rounds):
    a, b = (torch.randn(size, size, device="cuda", dtype=torch.float16) for _ in "ab")
    c, stream = torch.empty(size, size, device="cuda"), torch.cuda.current_stream()
    calls = {name: partial(kernel, a, b, out=c, stream=stream) for name, kernel in kernels.items()}
    peers = {
        "cuBLAS": partial(torch.mm, a, b, out_dtype=torch.float32),
        "Triton": partial(triton, a, b, c),
    }
    expected = peers["cuBLAS"]()
    for name, call in {**calls, "Triton": peers["Triton"]}.items():
        c.fill_(float("nan"))
        call()
        assert torch.allclose(c, expected, rtol=1e-3, atol=1e-3 * size**0.5), f"{name} is wrong"
    trial = {name: statistics.median(times) for name, times in interleave(torch, calls, 5).items()}
    best = [
        min((name for name in calls if name.startswith(f"{depth}-")), key=trial.get)
        for depth in DEPTHS
    ]
    times = interleave(torch, {**{name: calls[name] for name in best}, **peers}, rounds)
    print(f"{size} cubed: depth-bm-bn-bk-wm-wn, TFLOP/s, over depth 1, over cuBLAS, over Triton")
    ratios = {
        name: [speedup(own, times[other])[1] for other in (best[0], *peers)]
        for name, own in times.items()
    }
    for name, own in times.items():
        rate = 2 * size**3 / statistics.median(own) / 1e12
        print(f"  {name:<22} {rate:6.0f}", *(f"{ratio:5.2f}" for ratio in ratios[name]))
    over_one, of_cublas, _ = ratios[min(best[1:], key=lambda name: statistics.median(times[name]))]
    met = over_one >= OVER_DEPTH_1 and of_cublas >= OF_CUBLAS
    print(f"  targets {OVER_DEPTH_1} and {OF_CUBLAS}: {'met' if met else 'MISSED'}")
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=ROOT / "build/cuda_matmul")
    parser.add_argument("--target", default="cuda:sm_90")
    parser.add_argument("--export-only", action="store_true")
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    if options.export_only or not options.folder.exists():
        export(options.folder, options.target)
    if options.export_only:
        return 0
    try:
        import torch

        triton = triton_matmul() if torch.cuda.is_available() else None
    except ImportError as error:
        return f"timing needs PyTorch for CUDA, and Triton: {error}"
    if triton is None:
        return f"PyTorch finds no NVIDIA GPU here; the kernels are in {options.folder}"
    print(torch.cuda.get_device_name())
    kernels = {path.name: ti.load(path) for path in sorted(options.folder.iterdir())}
    return not all([measure(torch, kernels, triton, size, options.rounds) for size in SIZES])  # noqa: C419


if __name__ == "__main__":
    sys.exit(main())
