"""What compiling costs: against stock MLIR on the same result, and as the input grows tenfold.

"Stock" is parsing `kernel.ir`, MLIR's own lowering passes, and its JIT at the same optimization
level, in a warm process. Ours is all of `ti.compile`, from text to a callable, with a warm worker.
Memory is the worker's peak resident size, each size in a new worker.
Exits with 1 if a target is missed.
"""

import re
import statistics
import sys
from functools import partial
from pathlib import Path

from mlir import execution_engine, ir, passmanager
from timing import ROOT, seconds

import transform_interp as ti
from transform_interp.support.isolation import pool

MATMUL = (ROOT / "kernels/matmul.mlir").read_text()
MAX_OVER_STOCK, MAX_GROWTH = 3, 12
STOCK_PASSES = (
    "builtin.module(convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,"
    "lower-affine,arith-expand,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
    "reconcile-unrealized-casts)"
)
STAGED = 'mm = match("linalg.matmul")\nk = tile(mm, [0, 0, 8])\nb = stage(mm, operand=1, at=k)\n'
PIPELINED = STAGED + "multibuffer(b, 2)\npipeline(k)\n"
T = "tensor<32x32xf32>"


def stock(text):
    with ir.Context():
        module = ir.Module.parse(text)
        passmanager.PassManager.parse(STOCK_PASSES).run(module.operation)
        assert execution_engine.ExecutionEngine(module, opt_level=2).raw_lookup("matmul")


def function(steps):
    body = "\n".join(steps)
    return f"func.func @f(%w: {T}, %v0: {T}) -> {T} {{\n{body}\nreturn %v{len(steps)} : {T}\n}}"


def additions(count):
    step = "%e{0} = tensor.empty() : {t}\n%v{1} = linalg.add ins(%v{0}, %w : {t}, {t}) outs(%e{0} : {t}) -> {t}"
    return function([step.format(n, n + 1, t=T) for n in range(count)])


def layers(count):
    step = "%v{1} = linalg.matmul ins(%v{0}, %w : {t}, {t}) outs(%w : {t}) -> {t}"
    return function([step.format(n, n + 1, t=T) for n in range(count)])


def accumulations(count):
    step = "%v{1} = linalg.matmul ins(%w, %w : {t}, {t}) outs(%v{0} : {t}) -> {t}"
    return function([step.format(n, n + 1, t=T) for n in range(count)])


def in_place(count):
    """Each addition updates the tensor that the one before it made. Its size is dynamic."""
    t = "tensor<?x?xf32>"
    steps = (
        f"%v{n + 1} = linalg.add ins(%v{n}, %w : {t}, {t}) outs(%v{n} : {t}) -> {t}"
        for n in range(count)
    )
    return function(list(steps)).replace(T, t)


# A gather that is fused into a reduction, whose loop then carries one value through every copy.
GATHERED = """func.func @f(%x: tensor<?xi32>, %start: tensor<i32>) -> (tensor<i32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %e = tensor.empty(%n) : tensor<?xi32>
  %g = linalg.map ins(%x : tensor<?xi32>) outs(%e : tensor<?xi32>) (%v: i32, %unused: i32) {
    %i = linalg.index 0 : index
    %square = arith.muli %i, %i : index
    %at = arith.remui %square, %n : index
    %other = tensor.extract %x[%at] : tensor<?xi32>
    %w = arith.xori %v, %other : i32
    linalg.yield %w : i32
  }
  %r = linalg.reduce {arith.ori} ins(%g : tensor<?xi32>) outs(%start : tensor<i32>) dimensions = [0]
  return %r, %g : tensor<i32>, tensor<?xi32>
}"""


def unrolled_reduction(count):
    return f"""total = match("linalg.reduce")
i = tile(total, [8])
fuse(match("linalg.map"), into=i)
unroll(i, 2)
vectorize(total)
canonicalize()
unroll(i, {count // 2})"""


def one_by_one(count):
    each = (PIPELINED.replace('match("linalg.matmul")', f"all[{n}]") for n in range(count))
    return 'all = match("linalg.matmul")\n' + "".join(each)


GROWING = {
    "assignments": (1000, lambda n: (MATMUL, "x = 0\n" + "x = x + 1\n" * n)),
    "matches and clean-ups": (30, lambda n: (MATMUL, STAGED + 'match("scf.for")\ncanonicalize()\n' * n)),
    "elementwise ops, no schedule": (30, lambda n: (additions(n), None)),
    "layers, one handle": (10, lambda n: (layers(n), PIPELINED)),
    "layers, statements for each": (10, lambda n: (layers(n), one_by_one(n))),
    "updates of one tensor": (10, lambda n: (accumulations(n), PIPELINED)),
    "tiled updates, dynamic sizes": (16, lambda n: (in_place(n), 'tile(match("linalg.add"), [8, 8])')),
    "unrolled tiles, dynamic sizes": (12, lambda n: (GATHERED, unrolled_reduction(n))),
    "unrolled copies": (10, lambda n: (MATMUL, STAGED + f"unroll(k, {n})\n")),
}  # fmt: skip


def against_stock():
    print(f"{'schedule':<32}{'ours, ms':>10}{'stock, ms':>11}{'ratio':>7}")
    schedules = {"none": None, "staged and pipelined": PIPELINED}
    schedules["schedules/matmul.sched"] = ROOT / "schedules/matmul.sched"
    for name, schedule in schedules.items():
        ours = partial(ti.compile, MATMUL, schedule)
        theirs = partial(stock, ours().ir)
        theirs()
        rounds = [(seconds(ours), seconds(theirs)) for _ in range(9)]
        own, peer = (statistics.median(times) for times in zip(*rounds))
        print(f"{name:<32}{own * 1e3:10.0f}{peer * 1e3:11.0f}{own / peer:7.2f}")
        yield own / peer < MAX_OVER_STOCK


def cost(source, schedule):
    pool.stop_idle_workers()
    ti.compile(MATMUL, PIPELINED)
    fastest = min(seconds(partial(ti.compile, source, schedule)) for _ in range(3))
    status = Path(f"/proc/{pool.run('os:getpid')}/status").read_text()
    return fastest, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def growth():
    print(f"\n{'ten times the':<32}{'count':>12}{'ms':>14}{'ratio':>7}{'MB':>12}{'ratio':>7}")
    for name, (count, make) in GROWING.items():
        (time_1, memory_1), (time_10, memory_10) = cost(*make(count)), cost(*make(10 * count))
        ratios = time_10 / time_1, memory_10 / memory_1
        print(
            f"{name:<32}{count:>5}{10 * count:>7}{time_1 * 1e3:7.0f}{time_10 * 1e3:7.0f}"
            f"{ratios[0]:7.1f}{memory_1:6.0f}{memory_10:6.0f}{ratios[1]:7.1f}"
        )
        yield max(ratios) <= MAX_GROWTH


if __name__ == "__main__":
    met = all([*against_stock(), *growth()])
    print(f"targets {MAX_OVER_STOCK} and {MAX_GROWTH}: {'met' if met else 'MISSED'}")
    sys.exit(not met)
