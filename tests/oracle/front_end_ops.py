"""What front ends emit: chains through reshapes, diamonds, an argmax and quantized matmuls."""

import numpy as np

from . import scalars
from .builder import OPS, op
from .elements import ELEMENTS, I32
from .generics import generic, identity, loop_index, named, side_input


def _elementwise(g, inputs):
    """A generic on tensors of one shape and a side input, whose result may have another type."""
    x = inputs[0]
    element = x.element if g.chance(0.6) else g.element()
    operands = [(value, identity(x.rank)) for value in inputs]
    operands += [side_input(g, x.shape)] if g.chance(0.6) else []
    output = g.output(element, x.shape), identity(x.rank)

    def body(ins, _):
        indices = [loop_index(g, d) for d in range(x.rank) if g.chance(0.15)]
        return [scalars.expression(g, ins + indices, element)]

    generic(g, x.shape, operands, [output], body)
    return g.tensors()[-1]


@op(10)
def chain(g):
    """Two ops with reshapes, transposes and broadcasts between them."""
    x, visible = _elementwise(g, [g.tensor(ranks=(1, 2, 2, 3))]), g.visible
    for _ in range(g.pick([1, 1, 2])):
        joining = ["collapse_shape", "collapse_shape", "transpose"] * (x.rank > 1)
        name = g.pick([*joining, *["expand_shape", "expand_shape", "broadcast"] * (x.rank < 4)])
        g.visible = [value for value in visible if not value.is_tensor or value is x]
        known = len(g.visible)
        try:
            OPS[name][0](g)
        finally:
            g.visible, added = visible, g.visible[known:]
        visible += added
        x = g.tensors()[-1]
    _elementwise(g, [x])


@op(4)
def diamond(g):
    x = _elementwise(g, [g.tensor(ranks=(1, 2, 2, 3))])
    _elementwise(g, [_elementwise(g, [x]), x if g.chance(0.5) else _elementwise(g, [x])])


@op(4)
def selection(g):
    """A minimum or a maximum by compare and select, and where it is."""
    x = g.tensor(lambda v: v.element.is_number and v.element.kind != "complex", ranks=(1, 2, 2, 3))
    reduced = g.some(range(x.rank), 1)
    kept = [d for d in range(x.rank) if d not in reduced]
    shape, subscripts = [x.shape[d] for d in kept], [f"d{d}" for d in kept]
    elements = [x.element, I32][: g.pick([1, 2, 2])]
    outputs = [(g.accumulator(element, shape), subscripts) for element in elements]

    def body(ins, outs):
        terms = [ins[0], scalars.convert(g, loop_index(g, g.pick(reduced)), I32)]
        test, swaps = scalars.compare(g, *g.shuffled([ins[0], outs[0]])), g.chance(0.3)
        return [scalars.select(g, test, *pair[:: -1 if swaps else 1]) for pair in zip(terms, outs)]

    generic(g, x.shape, [(x, identity(x.rank))], outputs, body, reduced)


@op(2)
def quantized_matmul(g):
    batch, m, k, n = [g.size()] * g.chance(0.3), g.size(), g.size(), g.size()
    inputs = [g.operand(ELEMENTS["i8"], [*batch, *shape]) for shape in ([m, k], [k, n])]
    named(
        g,
        f"linalg.quantized_{'batch_' * len(batch)}matmul",
        [*inputs, g.scalar(I32), g.scalar(I32)],
        g.accumulator(I32, [*batch, m, n]),
        lambda a, b, y, z, c: c + np.matmul(a - y, b - z),
    )
