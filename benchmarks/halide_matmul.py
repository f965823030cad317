"""The blocking of schedules/matmul_stream.sched in Halide, with `async` and `ring_buffer`."""

import halide as hl


def streaming_matmul(m, n, k, kc, nc, depth):
    """Returns f(a, b, c). The sizes are compiled in, and must be multiples of the tiles."""
    target = hl.get_host_target()
    lanes = target.natural_vector_size(hl.Float(32))
    width = lanes * (4 if lanes == 16 else 2)
    a, b = hl.ImageParam(hl.Float(32), 2), hl.ImageParam(hl.Float(32), 2)
    x, y, lane, row, block, z, group, panel = (hl.Var() for _ in range(8))
    within, blocks = hl.RDom([(0, kc)]), hl.RDom([(0, k // kc)])
    left, packed, part, c = (hl.Func() for _ in range(4))
    left[z, y] = a[z, y]
    packed[lane, z, panel] = b[panel * width + lane, z]
    step = z * kc + within.x
    part[x, y, z] = hl.f32(0)
    part[x, y, z] += left[step, y] * packed[x % width, step, x // width]
    c[x, y] = hl.f32(0)
    c[x, y] += part[x, y, blocks.x]

    c.bound(x, 0, n).bound(y, 0, m).vectorize(x, lanes)
    tiles = c.update().split(x, block, x, nc).tile(x, y, lane, row, width, 6)
    tiles.reorder(lane, row, x, y, block, blocks.x).vectorize(lane).unroll(row)
    part.compute_at(c, x).vectorize(x).unroll(y)
    part.update().reorder(x, y, within.x).vectorize(x).unroll(y).unroll(within.x, 2)
    left.compute_at(c, blocks.x).vectorize(z, lanes)
    packed.compute_at(c, block).split(z, z, group, 8).reorder(lane, group, panel, z)
    packed.vectorize(lane).unroll(group)
    if depth > 1:
        packed.hoist_storage(c, blocks.x).ring_buffer(depth).async_()
    return c.compile_to_callable([a, b], target)
