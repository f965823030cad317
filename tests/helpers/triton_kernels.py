"""Small kernels for Triton to compile, so that the simulator runs PTX that we did not emit."""

from functools import cache

import numpy as np
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon._runtime import GluonASTSource
from triton.experimental.gluon.language.nvidia import hopper
from triton.experimental.gluon.language.nvidia.hopper import mbarrier, tma

from transform_interp.backends.cuda.simulator.batch import Batch
from transform_interp.backends.cuda.simulator.device import SimulatedQueue, Simulator
from transform_interp.backends.cuda.simulator.state import Work
from transform_interp.runtime.gpu.tensor_maps import BoundMap


@triton.jit
def matmul(a, b, c, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, TRANSPOSED: tl.constexpr):  # fmt: skip
    """With TRANSPOSED, `a` is stored as k x m and `b` as n x k."""
    across = tl.cdiv(n, BN)
    rows = tl.program_id(0) // across * BM + tl.arange(0, BM)[:, None]
    columns = tl.program_id(0) % across * BN + tl.arange(0, BN)[None, :]
    sums = tl.zeros((BM, BN), tl.float32)
    for step in range(tl.cdiv(k, BK)):
        along, down = step * BK + tl.arange(0, BK)[None, :], step * BK + tl.arange(0, BK)[:, None]
        left = a + along * m + rows if TRANSPOSED else a + rows * k + along
        right = b + columns * k + down if TRANSPOSED else b + down * n + columns
        x = tl.load(left, (rows < m) & (along < k), 0.0)
        y = tl.load(right, (down < k) & (columns < n), 0.0)
        sums = tl.dot(x, y, sums)
    tl.store(c + rows * n + columns, sums, (rows < m) & (columns < n))


@triton.jit
def matmul_tma(a, b, c, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    """Each block takes tiles until none is left."""
    across = tl.cdiv(n, BN)
    for tile in range(tl.program_id(0), tl.cdiv(m, BM) * across, tl.num_programs(0)):
        row, column = tile // across * BM, tile % across * BN
        sums = tl.zeros((BM, BN), tl.float32)
        for step in range(tl.cdiv(k, BK)):
            sums = tl.dot(a.load([row, step * BK]), b.load([step * BK, column]), sums)
        c.store([row, column], sums.to(c.dtype))


@triton.jit
def copy_box(source, target, first, BOX: tl.constexpr):
    """Moves the box that starts at `first` on all the outer axes to the target's origin."""
    box = source.load([first] * (len(BOX) - 1) + [0])
    target.store([0] * len(BOX), box + 1)


@triton.jit
def attention(q, k, v, out, n, scale, BM: tl.constexpr, BN: tl.constexpr, D: tl.constexpr, CAUSAL: tl.constexpr):  # fmt: skip
    rows, depth = tl.program_id(0) * BM + tl.arange(0, BM)[:, None], tl.arange(0, D)[None, :]
    queries = tl.load(q + rows * D + depth, rows < n, 0.0)
    largest, total = tl.full((BM,), -1e30, tl.float32), tl.zeros((BM,), tl.float32)
    sums = tl.zeros((BM, D), tl.float32)
    for first in range(0, n, BN):
        tokens = first + tl.arange(0, BN)
        keys = tl.load(k + tokens[:, None] * D + depth, tokens[:, None] < n, 0.0)
        values = tl.load(v + tokens[:, None] * D + depth, tokens[:, None] < n, 0.0)
        seen = tokens[None, :] <= rows if CAUSAL else tokens[None, :] < n
        scores = tl.where(seen, tl.dot(queries, tl.trans(keys)) * scale, -1e30)
        larger = tl.maximum(largest, tl.max(scores, 1))
        weights, decay = tl.exp2(scores - larger[:, None]), tl.exp2(largest - larger)
        largest, total = larger, total * decay + tl.sum(weights, 1)
        sums = tl.dot(weights.to(tl.float16), values, sums * decay[:, None])
    tl.store(out + rows * D + depth, (sums / total[:, None]).to(tl.float16), rows < n)


@triton.jit
def row_sums(x, out, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    """Running sums along each row, less the row's largest element."""
    at = tl.arange(0, ROWS)[:, None] * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    values = tl.load(x + at)
    tl.store(out + at, tl.cumsum(values, 1) - tl.max(values, 1)[:, None])


@gluon.jit
def _produce(a, b, lefts, rights, full, empty, steps):
    for step in range(steps):
        slot = step % 2
        mbarrier.wait(empty.index(slot), step // 2 & 1 ^ 1)
        mbarrier.expect(full.index(slot), a.block_type.nbytes + b.block_type.nbytes)
        tma.async_load(a, [gl.program_id(0) * 128, step * 32], full.index(slot), lefts.index(slot))
        tma.async_load(b, [step * 32, 0], full.index(slot), rights.index(slot))


@gluon.jit
def _consume(c, lefts, rights, full, empty, steps):
    layout: gl.constexpr = gl.NVMMADistributedLayout([3, 0], [8, 1], [16, 32, 16])
    sums = gl.zeros((128, 32), gl.float32, layout)
    for step in range(steps):
        slot = step % 2
        mbarrier.wait(full.index(slot), step // 2 & 1)
        sums = hopper.warpgroup_mma(lefts.index(slot), rights.index(slot), sums, is_async=True)
        sums = hopper.warpgroup_mma_wait(0, [sums])
        mbarrier.arrive(empty.index(slot))
    result = gl.allocate_shared_memory(c.dtype, c.block_type.shape, c.layout, sums.to(c.dtype))
    hopper.fence_async_shared()
    tma.async_store(c, [gl.program_id(0) * 128, 0], result)
    tma.store_wait(0)


@gluon.jit
def matmul_specialized(a, b, c, k):
    """A warp of its own fills a ring of two slots for two warpgroups. A tile is 128 x 32 x 32."""
    lefts = gl.allocate_shared_memory(a.dtype, [2, 128, 32], a.layout)
    rights = gl.allocate_shared_memory(b.dtype, [2, 32, 32], b.layout)
    full = gl.allocate_shared_memory(gl.int64, [2, 1], mbarrier.MBarrierLayout())
    empty = gl.allocate_shared_memory(gl.int64, [2, 1], mbarrier.MBarrierLayout())
    for slot in gl.static_range(2):
        mbarrier.init(full.index(slot), count=1)
        mbarrier.init(empty.index(slot), count=1)
    steps = gl.cdiv(k, 32)
    gl.warp_specialize([(_consume, (c, lefts, rights, full, empty, steps)), (_produce, (a, b, lefts, rights, full, empty, steps))], [1], [24])  # fmt: skip


def descriptor(element, *box, swizzle=None):
    """The type of a tensor descriptor. Gluon needs the swizzle, which Triton itself chooses."""
    layout = "" if swizzle is None else f",{gl.NVMMASharedLayout(swizzle, 16)!r}"
    return f"tensordesc<{element}[{','.join(map(str, box))}]{layout}>"


@cache
def compiled(kernel, chip, types, warps=4, **constants):
    """`types` has those of the other arguments. Pointers and `i32` are multiples of 16."""
    signature = dict(zip(kernel.arg_names, types)) | dict.fromkeys(constants, "constexpr")
    aligned = {(n,): [["tt.divisibility", 16]] for n, type_ in enumerate(types) if type_[0] in "*i"}
    kind = GluonASTSource if kernel.is_gluon() else triton.compiler.ASTSource
    target, options = (
        GPUTarget("cuda", chip, 32),
        {"num_warps": warps, "num_stages": 3, "enable_fp_fusion": True},
    )
    return triton.compile(kind(kernel, signature, constants, aligned), target, options)


def simulate(kernel, blocks, arrays, scalars, ptx=None):
    """Launches the kernel as Triton's launcher would, and returns the last of the arrays."""
    about, queue = kernel.metadata, SimulatedQueue(Simulator((ptx or kernel.asm["ptx"]).encode()))
    addresses, values = [queue.allocate(array.nbytes) for array in arrays], []
    for array, address, map_ in zip(arrays, addresses, about.tensordesc_meta or [None] * 9):
        queue.upload(array, address)
        if map_ is None:
            values.append(np.uint64(address))
            continue
        box, swizzle = tuple(map_["block_size"]), (0, 32, 64, 128)[map_["swizzle"]]
        bound = BoundMap(address, array.dtype, array.shape, array.strides[:-1], box, swizzle)
        strides = np.int64(array.strides) // array.itemsize
        values += [queue.encode(bound), *np.int32(array.shape), *strides]
    values += [np.int32(each) if isinstance(each, int) else np.float32(each) for each in scalars]
    values += [np.uint64(0)] * 2  # its scratch buffers
    entry, parameters = queue.simulator.entries[about.name], [each.tobytes() for each in values]
    sizes, watched = (blocks, 32 * about.num_warps, about.shared), list(queue.buffers.values())
    Batch(Work(entry, parameters, *sizes, queue.buffers, watched), range(blocks)).run()
    queue.download(addresses[-1], result := np.empty_like(arrays[-1]))
    return result
