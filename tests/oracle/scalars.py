"""Arithmetic. It applies to scalars in a body and, complex numbers apart, to whole tensors."""

import numpy as np

from .builder import Type
from .elements import F32, I1, I64, INDEX, require

BINARY = {
    "int": {
        "arith.addi": np.add,
        "arith.subi": np.subtract,
        "arith.muli": np.multiply,
        "arith.andi": np.bitwise_and,
        "arith.ori": np.bitwise_or,
        "arith.xori": np.bitwise_xor,
        "arith.maxsi": np.maximum,
        "arith.minsi": np.minimum,
        # Sign extension keeps the unsigned order.
        "arith.maxui": lambda x, y: np.where(x.astype(np.uint64) > y.astype(np.uint64), x, y),
        "arith.minui": lambda x, y: np.where(x.astype(np.uint64) < y.astype(np.uint64), x, y),
    },
    "float": {
        "arith.addf": np.add,
        "arith.subf": np.subtract,
        "arith.mulf": np.multiply,
        "arith.maximumf": np.maximum,
        "arith.minimumf": np.minimum,
        "arith.maxnumf": np.maximum,
        "arith.minnumf": np.minimum,
    },
    "complex": {"complex.add": np.add, "complex.sub": np.subtract, "complex.mul": np.multiply},
}
ADD = {"int": "arith.addi", "float": "arith.addf", "complex": "complex.add"}
MULTIPLY = {"int": "arith.muli", "float": "arith.mulf", "complex": "complex.mul"}
_UNARY = {
    "int": {"math.absi": np.abs},
    "float": {"arith.negf": np.negative, "math.absf": np.abs, "math.floor": np.floor},
    "complex": {"complex.neg": np.negative, "complex.conj": np.conj},
}
DIVISIONS = {
    "arith.divsi": lambda x, y: (x - np.fmod(x, y)) // y,
    "arith.remsi": np.fmod,
    "arith.floordivsi": np.floor_divide,
    "arith.ceildivsi": lambda x, y: x // y + (x % y != 0),
    "arith.divui": np.floor_divide,
    "arith.remui": np.remainder,
}
_COMPARISONS = {"lt": np.less, "le": np.less_equal, "gt": np.greater, "ge": np.greater_equal}


def binary(g, x, y, name=None):
    kind = x.element.kind
    name = name or g.pick([*BINARY[kind], *[ADD[kind]] * 3, MULTIPLY[kind]])
    return g.emit(
        f"{name} {x}, {y} : {x.type}", x.type, [x, y], lambda _, a, b: BINARY[kind][name](a, b)
    )


def unary(g, x):
    if x.element == INDEX:
        return x
    name, function = g.pick(_UNARY[x.element.kind].items())
    return g.emit(f"{name} {x} : {x.type}", x.type, [x], lambda _, a: function(a))


def quotient(name, element, x, y):
    require(np.all(y != 0))
    if name.endswith("ui"):
        return DIVISIONS[name](element.unsigned(x), element.unsigned(y)).astype(np.int64)
    require(not np.any((x == -(2 ** (element.bits - 1))) & (y == -1)))
    return DIVISIONS[name](x, y)


def divide(g, x, y, name=None):
    name = name or g.pick(DIVISIONS)
    text = f"{name} {x}, {y} : {x.type}"
    return g.emit(text, x.type, [x, y], lambda _, a, b: quotient(name, x.element, a, b))


def shift(g, x):
    element, places = x.element, g.rng.randrange(x.element.bits)
    name, function = g.pick(
        [
            ("shli", lambda _, a: a << places),
            ("shrsi", lambda _, a: a >> places),
            ("shrui", lambda _, a: (element.unsigned(a) >> np.uint64(places)).astype(np.int64)),
        ]
    )
    return g.emit(
        f"arith.{name} {x}, {g.constant(element, places)} : {element}", x.type, [x], function
    )


def compare(g, x, y):
    name, function = g.pick(_COMPARISONS.items())
    head = "arith.cmpi s" if x.element.kind == "int" else "arith.cmpf o"
    text = f"{head}{name}, {x}, {y} : {x.type}"
    return g.emit(text, Type(I1, x.shape), [x, y], lambda _, a, b: function(a, b))


def select(g, condition, x, y):
    both = f"{condition.type}, {x.type}" if condition.is_tensor else x.type
    text = f"arith.select {condition}, {x}, {y} : {both}"
    return g.emit(text, x.type, [condition, x, y], lambda _, c, a, b: np.where(c, a, b))


def convert(g, x, element):
    source, type_ = x.element, Type(element, x.shape)

    def cast(name, function=lambda a: a):
        return g.emit(
            f"arith.{name} {x} : {x.type} to {type_}", type_, [x], lambda _, a: function(a)
        )

    def in_range(array):
        require(np.abs(array).max(initial=0) < 2.0 ** (element.bits - 1))
        return array

    if source == element:
        return x
    if source.kind == "complex":
        name, function = g.pick([("re", np.real), ("im", np.imag)])
        part = g.emit(
            f"complex.{name} {x} : {source}", Type(source.part), [x], lambda _, a: function(a)
        )
        return convert(g, part, element)
    if element.kind == "complex":
        parts = convert(g, x, element.part), g.constant(element.part)
        text = f"complex.create {parts[0]}, {parts[1]} : {element}"
        return g.emit(text, type_, parts, lambda _, a, b: a + 1j * b)
    if source.kind == element.kind == "float":
        if {source.name, element.name} == {"f16", "bf16"}:
            return convert(g, convert(g, x, F32), element)
        return cast("extf" if source.bits < element.bits else "truncf")
    if source.kind == element.kind == "int":
        if INDEX in (source, element):
            return cast("index_cast")
        if source.bits > element.bits:
            return cast("trunci")
        return cast("extsi") if g.chance(0.6) else cast("extui", source.unsigned)
    if INDEX in (source, element) or element.bits < 8:
        return convert(g, convert(g, x, I64), element)
    return cast("sitofp") if source.kind == "int" else cast("fptosi", in_range)


def expression(g, leaves, element):
    """A scalar that depends on all of `leaves`. It may be computed in a function of its own."""
    if not g.chance(0.12):
        return _inline_expression(g, leaves, element)
    return called(g, lambda: _inline_expression(g, leaves, element))


def called(g, compute):
    first = next(g.numbers)
    with g.region() as body:
        body.results = [compute()]
    g.block.kinds.append("call in a body")
    return g.call(body, first)[0]


def _inline_expression(g, leaves, element):
    terms = [convert(g, leaf, element) for leaf in g.shuffled(leaves)]
    total, *others = terms + [g.scalar(element) for _ in range(not terms or g.chance(0.4))]
    for term in others:
        if element.kind != "complex" and g.chance(0.15):
            total = select(g, compare(g, total, term), term, binary(g, total, term))
        else:
            total = binary(g, total, term)
    if element.kind == "int" and element.bits >= 4 and g.chance(0.25):
        return (
            shift(g, total)
            if g.chance(0.4)
            else divide(g, total, g.constant(element, g.pick([2, 3, -3, 7])))
        )
    return unary(g, total) if g.chance(0.15) else total
