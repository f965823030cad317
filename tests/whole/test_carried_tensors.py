"""Pipelines of loops that carry tensors which cannot be updated in place, on every target."""

import numpy as np
import pytest
from helpers.gpu import CUDA, on_gpu
from helpers.kernel_text import function
from helpers.running import integers

import transform_interp as ti


def generic(result, ins, out, body, tag=""):
    """An operand is (value, shape, subscripts). The body sees %v0 and so on, and defines %w."""
    operands = [*ins, out]
    dims = "i, k" if any("k" in subscripts for _, _, subscripts in operands) else "i"
    maps = ", ".join(f"affine_map<({dims}) -> ({subscripts})>" for _, _, subscripts in operands)
    kinds = '"parallel"' + ', "reduction"' * ("k" in dims)
    given = f"{', '.join(v for v, _, _ in ins)} : {', '.join(f't<{s}>' for _, s, _ in ins)}"
    return f"""{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
      ins({given}) outs({out[0]} : t<{out[1]}>) attrs = {{{tag}}} {{
    ^bb0({", ".join(f"%v{n}: f32" for n in range(len(operands)))}):
      {body}; linalg.yield %w : f32
    }} -> t<{out[1]}>\n"""


def row(name):
    return name, "4", "i"


TILE = "%tile", "4x4", "i, k"
SUM = "%w = arith.addf %v0, %v1 : f32"


def over_tiles(starts, body, yielded, result):
    """For each 4 rows of %x, a loop over their 4x4 tiles that carries %p and %q."""
    return function(
        "(%x: t<8x?>) -> t<8>",
        f"""%n = tensor.dim %x, %c1 : t<8x?>; %blank = tensor.empty() : t<8>
        %all = scf.for %i = %c0 to %c8 step %c4 iter_args(%out = %blank) -> t<8> {{
          %low = arith.constant -100.0 : f32; %e = tensor.empty() : t<4>
          %p0 = linalg.fill ins({starts[0]} : f32) outs(%e : t<4>) -> t<4>
          %q0 = linalg.fill ins({starts[1]} : f32) outs(%e : t<4>) -> t<4>
          %pn, %qn = scf.for %j = %c0 to %n step %c4 iter_args(%p = %p0, %q = %q0) -> (t<4>, t<4>) {{
            %tile = tensor.extract_slice %x[%i, %j] [4, 4] [1, 1] : t<8x?> to t<4x4>
            {body}
            scf.yield {yielded} : t<4>, t<4>
          }}
          %new = tensor.insert_slice {result} into %out[%i] [4] [1] : t<4> into t<8>
          scf.yield %new : t<8>
        }}
        return %all : t<8>""",
    )


def tiles(x):
    return [x[:, j : j + 4] for j in range(0, x.shape[1], 4)]


def recurrence(x):
    p = np.ones(8)
    for tile in tiles(x):
        p = np.concatenate([tile[:4] @ p[:4], tile[4:] @ p[4:]])
    return p


def swapped(x):
    p, q = np.zeros(8), np.ones(8)
    for tile in tiles(x):
        p, q = q, p + tile.sum(1)
    return q


SCALED = "%d = arith.subf %v0, %v1 : f32; %t = math.exp %d : f32; %w = arith.%s %t, %v2 : f32"
KERNELS = {
    "online softmax": (
        over_tiles(
            ("%low", "%zero"),
            generic("%max", [TILE], row("%p"), "%w = arith.maximumf %v0, %v1 : f32", "user")
            + generic("%old", [row("%p"), row("%max")], row("%q"), SCALED.replace("%s", "mulf"))
            + generic("%sum", [TILE, row("%max")], row("%old"), SCALED.replace("%s", "addf")),
            "%max, %sum",
            "%qn",
        ),
        lambda x: np.exp(x - x.max(1, keepdims=True, initial=-100)).sum(1),
    ),
    "recurrence": (
        over_tiles(
            ("%one", "%zero"),
            "%next = linalg.matvec {user} ins(%tile, %p : t<4x4>, t<4>) outs(%q0 : t<4>) -> t<4>",
            "%next, %q",
            "%pn",
        ),
        recurrence,
    ),
    "swapped": (
        over_tiles(
            ("%zero", "%one"), generic("%next", [TILE], row("%p"), SUM, "user"), "%q, %next", "%qn"
        ),
        swapped,
    ),
}
SCHEDULE = """i, j = match("scf.for")
multibuffer(stage(match(["linalg.generic", "linalg.matvec"], attr="user"), operand=0, at=j), 3)
"""
SLOW = [pytest.mark.slow]


def assert_pipelined_and_right(kernel, reference, engine=None):
    if engine == "prefetch":  # it copies just before the compute, into the same slot
        assert "memref.prefetch" in kernel.ir
    else:
        assert kernel.ir.count("memref.view") >= 2  # a slot that is filled, and one that is used
    for columns in (0, 4, 8, 24):
        x = integers(8, columns)
        np.testing.assert_allclose(kernel(x), reference(x.astype(np.float64)), rtol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["inline", "thread", "prefetch", "dma"])
@pytest.mark.parametrize("name", KERNELS)
def test_on_the_cpu(name, engine):
    source, reference = KERNELS[name]
    kernel = ti.compile(source, SCHEDULE + f'pipeline(j, engine="{engine}")')
    assert_pipelined_and_right(kernel, reference, engine)


@pytest.mark.parametrize("mapping", [pytest.param("", marks=SLOW), "map_blocks(i)\n"])
@pytest.mark.parametrize("target", [CUDA, pytest.param("vulkan", marks=SLOW)])
@pytest.mark.parametrize("name", KERNELS)
def test_on_a_gpu(name, target, mapping):
    source, reference = KERNELS[name]
    assert_pipelined_and_right(
        on_gpu(source, SCHEDULE + mapping + "pipeline(j)", target), reference
    )
