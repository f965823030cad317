"""Small kernels and schedules for `cuda:sm_90a`."""

from functools import cache

from helpers.gpu import F16, built
from helpers.kernel_text import generic
from helpers.paths import ROOT

HOPPER = "cuda:sm_90a"
MATMUL_HOPPER = ROOT / "schedules/matmul_hopper.sched"
SMALL = {"bm": 128, "bn": 32, "bk": 32, "blocks": 2, "group": 2}
# TMA takes these: whole tiles, ragged ones, and K shorter than the pipeline.
ALIGNED = [(256, 96, 192), (136, 72, 104), (1, 8, 8), (200, 40, 32)]
# It cannot take these.
ODD = [(131, 37, 67), (3, 8, 0)]


@cache
def small_matmul(**params):
    return built(F16, MATMUL_HOPPER, HOPPER, **SMALL | params)


def product(a="ik", b="kj", element="f16", sizes="???", container="tensor"):
    """`c += a @ b`, where the letters give each operand's axes. Sizes are of i, j and k."""
    extent, is_narrow = dict(zip("ijk", sizes)), element != "f32"
    shapes = [(a, element), (b, element), ("ij", "f32")]
    operands = [f"{extent[x]}x{extent[y]}x{e}" for (x, y), e in shapes]
    widen = "".join(f"%w{n} = arith.extf %v{n} : {element} to f32\n" for n in (0, 1)) * is_narrow
    x = "w" if is_narrow else "v"
    body = f"{widen}%p = arith.mulf %{x}0, %{x}1 : f32\n%y = arith.addf %v2, %p : f32"
    return generic([", ".join(a), ", ".join(b), "i, j"], "ppr", operands, body, container)
