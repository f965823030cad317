"""Triton's matmul and attention, for any sizes, as the peers of our schedules.

Each has a form with pointers, and one with TMA descriptors for sm_90 and later. The arrays are
contiguous, and the sizes are ordinary arguments, so Triton's JIT sees which are multiples of 16.
"""

import math
from typing import NamedTuple

import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

BAND = tl.constexpr(8)  # rows of tiles that blocks go down before they move right


class Tiling(NamedTuple):
    """For attention, `bm` counts queries and `bn` keys. `persistent` is a number of blocks."""

    bm: int
    bn: int
    bk: int
    warps: int
    stages: int
    tma: bool = False
    persistent: int = 0

    def __str__(self):
        tile = "x".join(str(size) for size in self[:3] if size)
        form = " TMA" * self.tma + " persistent" * bool(self.persistent)
        return f"{tile} warps={self.warps} stages={self.stages}{form}"


class Call(NamedTuple):
    kernel: object
    blocks: int
    arguments: tuple
    options: dict

    def __call__(self):
        self.kernel[(self.blocks,)](*self.arguments, **self.options)

    def compiled(self):
        return self.kernel.warmup(*self.arguments, grid=(self.blocks,), **self.options)


@triton.jit
def _corner(tile, m, n, BM: tl.constexpr, BN: tl.constexpr):
    in_a_band = BAND * tl.cdiv(n, BN)
    top = tile // in_a_band * BAND
    height = min(tl.cdiv(m, BM) - top, BAND)
    place = tile % in_a_band
    return (top + place % height) * BM, place // height * BN


@triton.jit
def _matmul(a, b, c, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    top, left = _corner(tl.program_id(0), m, n, BM, BN)
    rows, columns, steps = top + tl.arange(0, BM), left + tl.arange(0, BN), tl.arange(0, BK)
    # Rows and columns past the end wrap around, so that only K needs a mask in the loop.
    from_a = a + (rows % m)[:, None] * k + steps[None, :]
    from_b = b + steps[:, None] * n + (columns % n)[None, :]
    sums = tl.zeros((BM, BN), tl.float32)
    for trip in range(tl.cdiv(k, BK)):
        inside = steps < k - trip * BK
        x = tl.load(from_a, mask=inside[None, :], other=0.0)
        y = tl.load(from_b, mask=inside[:, None], other=0.0)
        sums = tl.dot(x, y, sums)
        from_a += BK
        from_b += BK * n
    inside = (rows < m)[:, None] & (columns < n)[None, :]
    tl.store(c + rows[:, None] * n + columns[None, :], sums, mask=inside)


@triton.jit
def _tma_tile(a, b, c, tile, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    top, left = _corner(tile, m, n, BM, BN)
    sums = tl.zeros((BM, BN), tl.float32)
    for trip in range(tl.cdiv(k, BK)):
        sums = tl.dot(a.load([top, trip * BK]), b.load([trip * BK, left]), sums)
    # A whole tile of f32 would not fit in shared memory beside the rings.
    first, second = sums.reshape(BM, 2, BN // 2).permute(0, 2, 1).split()
    c.store([top, left], first)
    c.store([top, left + BN // 2], second)


@triton.jit
def _matmul_tma(a, b, c, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    _tma_tile(a, b, c, tl.program_id(0), m, n, k, BM, BN, BK)


@triton.jit
def _matmul_persistent(a, b, c, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    tiles = tl.cdiv(m, BM) * tl.cdiv(n, BN)
    for tile in tl.range(tl.program_id(0), tiles, tl.num_programs(0), flatten=True):
        _tma_tile(a, b, c, tile, m, n, k, BM, BN, BK)


def matmul(a, b, c, tiling):
    """c = a @ b, with f16 operands and an f32 result."""
    (m, k), n, (bm, bn, bk) = a.shape, b.shape[1], tiling[:3]
    kernel, arrays, blocks = _matmul, (a, b, c), triton.cdiv(m, bm) * triton.cdiv(n, bn)
    if tiling.tma:
        boxes = [bm, bk], [bk, bn], [bm, bn // 2]
        kernel, arrays = _matmul_tma, map(TensorDescriptor.from_tensor, arrays, boxes)
    if tiling.persistent:
        kernel, blocks = _matmul_persistent, min(blocks, tiling.persistent)
    return Call(kernel, blocks, (*arrays, m, n, k), {"BK": bk, **_options(tiling)})


@triton.jit
def _load_rows(x, head, first, count, ROWS: tl.constexpr, WIDTH: tl.constexpr, MASKED: tl.constexpr, TMA: tl.constexpr):  # fmt: skip
    if TMA:
        tile = x.load([head, first, 0]).reshape(ROWS, WIDTH)
    else:
        rows = tl.arange(0, ROWS)[:, None]
        at = x + (head * count + first) * WIDTH + (rows * WIDTH + tl.arange(0, WIDTH)[None, :])
        tile = tl.load(at, mask=first + rows < count, other=0.0) if MASKED else tl.load(at)
    return tile


@triton.jit
def _attend(sums, peak, total, query, k, v, head, top, start, end, keys, SCALE: tl.constexpr, BN: tl.constexpr, CAUSAL: tl.constexpr, MASKED: tl.constexpr, TMA: tl.constexpr):  # fmt: skip
    """Takes in the keys from `start` to `end`. `peak` is each row's largest score, in base 2."""
    BM: tl.constexpr = query.shape[0]
    WIDTH: tl.constexpr = query.shape[1]
    for first in tl.range(start, end, BN):
        scores = tl.dot(query, _load_rows(k, head, first, keys, BN, WIDTH, MASKED, TMA).T)
        if MASKED:
            columns = first + tl.arange(0, BN)[None, :]
            seen = columns < keys
            if CAUSAL:
                seen = seen & (columns <= top + tl.arange(0, BM)[:, None])
            scores = tl.where(seen, scores, float("-inf"))
        new_peak = tl.maximum(peak, tl.max(scores, 1) * SCALE)
        weights = tl.exp2(scores * SCALE - new_peak[:, None])
        shrink = tl.exp2(peak - new_peak)
        peak, total = new_peak, total * shrink + tl.sum(weights, 1)
        values = _load_rows(v, head, first, keys, BN, WIDTH, MASKED, TMA)
        sums = tl.dot(weights.to(tl.float16), values, sums * shrink[:, None])
    return sums, peak, total


@triton.jit
def _attention(q, k, v, out, queries, keys, SCALE: tl.constexpr, WIDTH: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr, CAUSAL: tl.constexpr, TMA: tl.constexpr):  # fmt: skip
    in_a_head = tl.cdiv(queries, BM)
    head = tl.program_id(0) // in_a_head
    top = (in_a_head - 1 - tl.program_id(0) % in_a_head) * BM  # the longest causal rows go first
    query = _load_rows(q, head, top, queries, BM, WIDTH, True, TMA)
    sums, total = tl.zeros((BM, WIDTH), tl.float32), tl.zeros((BM,), tl.float32)
    peak = tl.full((BM,), float("-inf"), tl.float32)
    whole, end = keys // BN * BN, keys
    if CAUSAL:
        whole, end = min(whole, top // BN * BN), min(keys, top + BM)
    sums, peak, total = _attend(sums, peak, total, query, k, v, head, top, 0, whole, keys, SCALE, BN, CAUSAL, False, TMA)  # fmt: skip
    sums, peak, total = _attend(sums, peak, total, query, k, v, head, top, whole, end, keys, SCALE, BN, CAUSAL, True, TMA)  # fmt: skip
    result = (sums / total[:, None]).to(tl.float16)
    if TMA:
        out.store([head, top, 0], result.reshape(1, BM, WIDTH))
    else:
        rows = top + tl.arange(0, BM)[:, None]
        at = out + (head * queries + rows) * WIDTH + tl.arange(0, WIDTH)[None, :]
        tl.store(at, result, mask=rows < queries)


def attention(q, k, v, out, tiling, causal):
    """The arrays are f16, with axes for heads, tokens and features."""
    (heads, queries, width), arrays = q.shape, (q, k, v, out)
    if tiling.tma:
        boxes = [[1, rows, width] for rows in (tiling.bm, tiling.bn, tiling.bn, tiling.bm)]
        arrays = map(TensorDescriptor.from_tensor, arrays, boxes)
    constants = {"SCALE": math.log2(math.e) / math.sqrt(width), "WIDTH": width, "CAUSAL": causal}
    options = {**constants, "TMA": tiling.tma, **_options(tiling)}
    blocks = heads * triton.cdiv(queries, tiling.bm)
    return Call(_attention, blocks, (*arrays, queries, k.shape[1]), options)


def _options(tiling):
    return {
        "BM": tiling.bm,
        "BN": tiling.bn,
        "num_warps": tiling.warps,
        "num_stages": tiling.stages,
    }
