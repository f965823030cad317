"""Ops that compute each element of their output once."""

import numpy as np

from . import scalars
from .builder import Type, listed, op, typed
from .elements import I1, I32, INDEX, require
from .generics import generic, identity, loop_index, mapped, named, side_input
from .sizes import as_size

_NAMED_BINARY = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
}
_NAMED_UNARY = {"abs": np.abs, "negf": np.negative, "square": np.square, "ceil": np.ceil}
_ROUNDED = {
    "exp": np.exp,
    "tanh": np.tanh,
    "sqrt": np.sqrt,
    "log": np.log,
    "reciprocal": np.reciprocal,
}


def updated(g, x):
    """Some tensor of the type of `x`, computed from it, and often into it."""
    others = [g.operand(*x.type) for _ in range(g.pick([0, 1]))]
    output = x if g.chance(0.6) else g.output(*x.type)
    return mapped(g, [x, *others], output, lambda *a: scalars.expression(g, a, x.element))


@op(8)
def named_binary(g):
    x = g.tensor(lambda value: value.element.is_number)
    name = g.pick(list(_NAMED_BINARY)[: 3 if x.element.kind == "complex" else None])
    head = f"linalg.{name}"
    if g.chance(0.2):
        head = f"linalg.elementwise kind=#linalg.elementwise_kind<{name}{'_signed' * (name in ('max', 'min'))}>"
    inputs = g.shuffled([x, g.operand(*x.type)])
    named(g, head, inputs, g.output(*x.type), lambda a, b, _: _NAMED_BINARY[name](a, b))


@op(1.5)
def named_unary(g):
    x = g.tensor(lambda value: value.element.kind == "float")
    name, function = g.pick(_NAMED_UNARY.items())
    named(g, f"linalg.{name}", [x], g.output(*x.type), lambda a, _: function(a))


@op(1)
def rounded_math(g):
    x = g.tensor(lambda value: value.element.kind == "float")
    name, function = g.pick(_ROUNDED.items())
    if name in ("sqrt", "log", "reciprocal"):
        x = g.argument(x.type, lambda world: g.numbers_of(x.element, world.shape(x.shape), low=1))
    named(g, f"linalg.{name}", [x], g.output(*x.type), lambda a, _: function(a), rounded=True)


@op(2)
def copy(g):
    x = g.tensor()
    if g.chance(0.75):
        named(g, "linalg.copy", [x], g.output(*x.type), lambda a, _: a)
    else:
        text = f"bufferization.alloc_tensor() copy({x}) : {x.type}"
        g.emit(text, x.type, [x], lambda _, a: a)


@op(2)
def fill(g):
    g.filled(*g.tensor().type)


@op(4)
def linalg_map(g):
    x, element = g.tensor(), g.element()
    inputs = [x, *(g.operand(g.element(), x.shape) for _ in range(g.pick([0, 1, 1, 2])))]
    mapped(g, inputs, g.output(element, x.shape), lambda *a: scalars.expression(g, a, element))


@op(10)
def elementwise_generic(g):
    """With broadcasts, transposes, loop indices, outputs that are read, and several results."""
    x = g.tensor()
    order = g.shuffled(range(x.rank)) if g.chance(0.3) else range(x.rank)
    loops = [x.shape[list(order).index(d)] for d in range(x.rank)]
    inputs = [
        (x, [f"d{d}" for d in order]),
        *(side_input(g, loops) for _ in range(g.pick([0, 1, 1, 2]))),
    ]
    outputs, reads = [], g.chance(0.3)
    for _ in range(g.pick([1, 1, 1, 2])):
        order = g.shuffled(range(x.rank)) if g.chance(0.15) else range(x.rank)
        element = x.element if g.chance(0.7) else g.element()
        output = (g.accumulator if reads else g.output)(element, [loops[d] for d in order])
        outputs.append((output, [f"d{d}" for d in order]))

    def body(ins, outs):
        indices = [loop_index(g, d) for d in range(x.rank) if g.chance(0.15)]
        return [scalars.expression(g, ins + indices + outs * reads, out.element) for out in outs]

    generic(g, loops, inputs, outputs, body)
    g.block.kinds += ["several results"] * (len(outputs) > 1)


@op(3)
def partial_write(g):
    """Writes a diagonal, every other row, one row or a shifted window, and keeps the rest."""
    x = g.tensor(lambda value: value.is_filled, ranks=(1, 2, 2, 3))
    shape, subscripts, d = list(x.shape), identity(x.rank), g.rng.randrange(x.rank)
    match g.pick(["diagonal", "stride", "row", "shift"]):
        case "diagonal":
            shape, subscripts = [*shape, shape[d]], [*subscripts, f"d{d}"]
        case "stride":
            shape[d], subscripts[d] = shape[d] * 2, f"d{d} * 2 + {g.pick([0, 1])}"
        case "row":
            shape, subscripts = [as_size(3), *shape], [str(g.pick([0, 1, 2])), *subscripts]
        case "shift":
            shape[d], subscripts[d] = shape[d] + 2, f"d{d} + {g.pick([1, 2])}"
    output = g.accumulator(x.element, shape)
    generic(
        g,
        x.shape,
        [(x, identity(x.rank))],
        [(output, subscripts)],
        lambda ins, _: [scalars.expression(g, ins, x.element)],
    )


@op(3)
def division(g):
    """The divisors come from memory, so padding or a masked lane must not reach the division."""
    x = g.tensor(lambda value: value.element.kind == "int" and value.element.bits >= 4)
    y = g.argument(x.type, lambda world: g.numbers_of(I32, world.shape(x.shape), low=1))
    match g.pick(["named", "tensors", "body", "call", "call"]):
        case "named" if x.element.is_number:
            named(
                g,
                "linalg.div",
                [x, y],
                g.output(*x.type),
                lambda a, b, _: scalars.quotient("arith.divsi", x.element, a, b),
            )
        case "tensors":
            scalars.divide(g, x, y)
        case "call":
            mapped(
                g,
                [x, y],
                g.output(*x.type),
                lambda a, b: scalars.called(g, lambda: scalars.divide(g, a, b)),
            )
        case _:
            mapped(g, [x, y], g.output(*x.type), lambda a, b: scalars.divide(g, a, b))


@op(3)
def tensor_arithmetic(g):
    x = g.tensor(lambda value: value.element.kind != "complex")
    y = g.operand(*x.type)
    scalars.select(g, scalars.compare(g, x, y), y, x) if g.chance(0.3) else scalars.binary(g, x, y)


@op(2)
def conversion(g):
    x = g.tensor(lambda value: value.element.kind != "complex")
    narrow = x.element.kind == "int" and g.chance(0.5)
    scalars.convert(
        g,
        x,
        g.element(
            lambda e: e.kind != "complex" and e != x.element and (not narrow or e.dtype is None)
        ),
    )


@op(1)
def named_select(g):
    x = g.tensor(lambda value: value.element.is_number and value.element.kind != "complex")
    inputs = [g.operand(I1, x.shape), x, g.operand(*x.type)]
    named(g, "linalg.select", inputs, g.output(*x.type), lambda c, a, b, _: np.where(c, a, b))


@op(3)
def transpose(g):
    x = g.tensor(ranks=(2, 2, 3, 4))
    order = g.shuffled(range(x.rank))
    output = g.output(x.element, [x.shape[axis] for axis in order])
    text = f"linalg.transpose ins({typed([x])}) outs({typed([output])}) permutation = {order}"
    g.emit(text, output.type, [x], lambda _, a: a.transpose(order))


@op(2)
def broadcast(g):
    x = g.tensor(ranks=(0, 1, 1, 2, 3))
    axis = g.rng.randint(0, x.rank)
    output = g.output(x.element, [*x.shape[:axis], g.size(), *x.shape[axis:]])
    text = f"linalg.broadcast ins({typed([x])}) outs({typed([output])}) dimensions = [{axis}]"
    g.emit(
        text,
        output.type,
        [x, output],
        lambda _, a, o: np.broadcast_to(np.expand_dims(a, axis), o.shape),
    )


@op(3)
def gather(g):
    """Looks rows up by indices from memory, perhaps in the tensor that it writes."""
    table = g.tensor(lambda value: value.shape[0].least > 0, ranks=(1, 2, 2, 3))
    rows, count = table.shape[0], g.pick([g.size(), table.shape[0]])
    places = g.argument(
        Type(g.pick([I32, INDEX]), (count,)),
        lambda world: g.data.integers(0, rows.extents[world.number], world.shape([count])),
    )
    loops = [count, *table.shape[1:]]

    def body(ins, _):
        at = [scalars.convert(g, ins[0], INDEX), *(loop_index(g, d) for d in range(1, len(loops)))]
        text = f"tensor.extract {table}[{listed(at)}] : {table.type}"
        return [g.emit(text, Type(table.element), [table, *at], lambda _, t, *i: t[i])]

    generic(
        g, loops, [(places, ["d0"])], [(g.output(table.element, loops), identity(len(loops)))], body
    )


@op(2)
def softmax(g):
    x = g.tensor(lambda value: value.element.kind == "float", ranks=(1, 2, 2, 3))
    axis = g.rng.randrange(x.rank)

    def compute(a, _):
        # A sum in a 16-bit type loses more than the tolerance over a long axis.
        require(x.element.bits > 11 or a.shape[axis] <= 17)
        powers = np.exp(a - a.max(axis, keepdims=True, initial=-np.inf))
        return powers / powers.sum(axis, keepdims=True)

    named(g, f"linalg.softmax dimension({axis})", [x], g.output(*x.type), compute, rounded=True)
