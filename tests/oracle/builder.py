"""Writes MLIR text, and beside each op the NumPy code that computes its value."""

import itertools
import random
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .elements import ELEMENTS, I64, INDEX, Element, Unfit, require
from .sizes import WORLDS, Size, agree, as_size, in_world, product

OPS = {}  # name: (function, weight)
_MAX_ELEMENTS = 3000
_EXTENTS = (1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 9, 12, 16, 17)


def op(weight):
    """Lists a function that adds a few ops to a `Builder`, or raises `Unfit`."""

    def register(function):
        OPS[function.__name__] = function, weight
        return function

    return register


class Type(NamedTuple):
    element: Element
    shape: tuple[Size, ...] | None = None  # None for a scalar

    def __str__(self):
        if self.shape is None:
            return str(self.element)
        return f"tensor<{''.join(f'{size}x' for size in self.shape)}{self.element}>"


@dataclass(eq=False)
class Value:
    name: str
    type: Type
    undefined: bool = False  # the contents of a tensor.empty
    rounded: bool = False  # compared with a tolerance, so nothing computes with it
    below: Size | None = None  # the bound of a loop's counter

    def __str__(self):
        return self.name

    @property
    def element(self):
        return self.type.element

    @property
    def shape(self):
        return self.type.shape

    @property
    def rank(self):
        return len(self.shape)

    @property
    def is_tensor(self):
        return self.shape is not None

    @property
    def is_filled(self):
        """Whether it has an element in every world."""
        return all(size.least for size in self.shape)


class World(dict):
    """The array of each value, by name."""

    def __init__(self, number, arrays=()):
        super().__init__(arrays)
        self.number = number

    def __missing__(self, name):
        return np.int64(re.fullmatch(r"%c(\d+)", name)[1])

    def of(self, values):
        return [self[value.name] for value in values]

    def shape(self, shape):
        return in_world(shape, self.number)


@dataclass
class Block:
    arguments: list = field(default_factory=list)
    lines: list = field(default_factory=list)
    actions: list = field(default_factory=list)
    kinds: list = field(default_factory=list)
    results: list = field(default_factory=list)

    def run(self, world, *arrays):
        world.update(zip((value.name for value in self.arguments), arrays, strict=True))
        for action in self.actions:
            action(world)
        return world.of(self.results)

    def text(self, terminator=None):
        last = [f"{terminator} {typed(self.results)}".strip()] if terminator else []
        return "".join(f"  {line}\n" for line in "\n".join(self.lines + last).splitlines())


def listed(items):
    return ", ".join(map(str, items))


def types(values):
    return listed(value.type for value in values)


def typed(values):
    return f"{listed(values)} : {types(values)}" if values else ""


def declared(values):
    return listed(f"{value}: {value.type}" for value in values)


def names_in(text):
    return list(dict.fromkeys(re.findall(r"%\w+", text)))


def function_text(head, parameters, block):
    body = block.text("return")
    numbers = sorted(int(name[2:]) for name in names_in(body) if re.fullmatch(r"%c\d+", name))
    constants = "".join(f"  %c{n} = arith.constant {n} : index\n" for n in numbers)
    signature = f"({declared(parameters)}) -> ({types(block.results)})"
    return f"func.func {head}{signature} {{\n{constants}{body}}}\n"


class Builder:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.data = np.random.default_rng(self.rng.getrandbits(64))
        self.worlds = [World(number) for number in range(WORLDS)]
        self.arguments, self.functions, self.visible, self.values = [], [], [], {}
        self.block, self.depth, self.numbers = Block(), 0, itertools.count()
        # A few sizes and types come up again and again, so that tensors fit each other.
        self._dynamic_share = self.pick([0, 0.3, 0.6, 1])
        self._sizes = [self._new_size() for _ in range(self.pick([2, 3, 4]))]
        common = [e for e in ELEMENTS.values() if e.dtype] * 3 + list(ELEMENTS.values())
        common += [ELEMENTS["f32"], ELEMENTS["i32"]] * 8
        self._elements = [self.pick(common)] * 4 + [self.pick(common)]

    # Choices

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, choices):
        require(choices := list(choices))
        return self.rng.choice(choices)

    def recent(self, values):
        """Late values are likelier, which makes chains of producers and consumers."""
        require(values)
        return values[-1] if self.chance(0.5) else self.pick(values)

    def shuffled(self, items):
        return self.rng.sample(list(items), len(items))

    def some(self, items, least=0):
        require(len(items) >= least)
        return sorted(self.rng.sample(list(items), self.rng.randint(least, len(items))))

    def _new_size(self):
        if not self.chance(self._dynamic_share):
            return as_size(0 if self.chance(0.03) else self.pick(_EXTENTS))
        last = self.pick([0, 1, *_EXTENTS[:5]])
        return Size((*(self.pick(_EXTENTS) for _ in range(WORLDS - 1)), last), True)

    def size(self):
        return (
            self.pick(self._sizes)
            if self.chance(0.85)
            else self.pick([as_size(1), self._new_size()])
        )

    def element(self, fits=lambda element: True):
        usual = [element for element in self._elements if fits(element)]
        return self.pick(usual if usual and self.chance(0.9) else filter(fits, ELEMENTS.values()))

    def numbers_of(self, element, shape, low=-3):
        if element.kind == "int" and low < 0 and self.chance(0.3):
            return element.model(self.data.integers(-(2**63), 2**63, shape))
        real, imaginary = self.data.integers(low, 4, (2, *shape))
        return element.model(real + 1j * imaginary if element.kind == "complex" else real)

    # Writing

    def value(self, type_, prefix="v"):
        require(product(type_.shape or ()).most <= _MAX_ELEMENTS and len(type_.shape or ()) <= 6)
        value = Value(f"%{prefix}{next(self.numbers)}", type_)
        self.values[value.name] = value
        return value

    def emit_many(self, text, result_types, inputs, compute, *, visible=True, rounded=False):
        """`compute` takes the world and the inputs' arrays, and gives the results' arrays."""
        results = [self.value(type_) for type_ in result_types]

        def action(world):
            for value, array in zip(results, compute(world, *world.of(inputs)), strict=True):
                world[value.name] = array = value.element.model(array)
                # In a body, a scalar has an array with its value at each point.
                assert not value.is_tensor or array.shape == world.shape(value.shape), text

        for value in results:
            value.rounded = rounded
        self.block.lines.append(f"{listed(results)} = {text}")
        self.block.actions.append(action)
        self.visible += results if visible else []
        return results

    def emit(self, text, type_, inputs, compute, **options):
        return self.emit_many(text, [type_], inputs, lambda *a: [compute(*a)], **options)[0]

    @contextmanager
    def region(self, *argument_types):
        outer, count = self.block, len(self.visible)
        self.block = inner = Block([self.value(type_) for type_ in argument_types])
        self.depth += 1
        try:
            yield inner
            outer.kinds += inner.kinds
        finally:
            self.block, self.depth = outer, self.depth - 1
            del self.visible[count:]

    def add_op(self, name=None):
        """Adds one entry of `OPS`, or nothing. At the top level, it is also evaluated."""
        name = name or self.rng.choices(list(OPS), [weight for _, weight in OPS.values()])[0]
        block = self.block
        lists = (
            block.lines,
            block.actions,
            block.kinds,
            self.visible,
            self.arguments,
            self.functions,
        )
        lengths = [len(each) for each in lists]
        for _ in range(4):
            try:
                OPS[name][0](self)
                with np.errstate(all="ignore"):
                    for world in self.worlds if self.depth == 0 else ():
                        block.run(world)
            except Unfit:
                for each, length in zip(lists, lengths):
                    del each[length:]
            else:
                block.kinds.append(name)
                return

    def call(self, block, first_number, substitutes=None):
        """Calls a function made of `block`. Its parameters are what it uses from outside."""
        name = f"@f{first_number}"
        used = [self.values[n] for n in names_in(block.text("return")) if n in self.values]
        parameters = [v for v in used if v.name[1] == "a" or int(v.name[2:]) < first_number]
        if (text := function_text(f"private {name}", parameters, block)) not in self.functions:
            self.functions.append(text)
        given = [substitutes(value) if substitutes else value for value in parameters]

        def compute(world, *arrays):
            return block.run(World(world.number, zip(map(str, parameters), arrays)))

        text = f"func.call {name}({listed(given)}) : ({types(given)}) -> ({types(block.results)})"
        return self.emit_many(text, [value.type for value in block.results], given, compute)

    # Operands

    def argument(self, type_, make=None):
        """A new argument of the entry. `make` gives its array in a world."""
        element, shape = type_
        if element.dtype is None:
            wide = self.argument(Type(I64, shape), make)
            return self.emit(
                f"arith.trunci {wide} : {wide.type} to {type_}", type_, [wide], lambda _, x: x
            )
        value = self.value(type_, "a")
        for world in self.worlds:
            array = make(world) if make else self.numbers_of(element, world.shape(shape or ()))
            world[value.name] = element.model(array)
        self.arguments.append(value)
        self.visible += [value] if value.is_tensor else []
        return value

    def index(self, size):
        """An index value that holds a size."""
        size = as_size(size)
        if not size.dynamic or (size.least == size.most and self.chance(0.3)):
            return Value(f"%c{size.least}", Type(INDEX))

        def extent(world, *_):
            return size.extents[world.number]

        axes = [(v, n) for v in self.visible for n, s in enumerate(v.shape or ()) if s == size]
        if axes and self.chance(0.95):
            source, axis = self.pick(axes)
            text = f"tensor.dim {source}, %c{axis} : {source.type}"
        elif size.recipe and self.chance(0.9):
            name, left, right = size.recipe
            text = f"arith.{name} {self.index(left)}, {self.index(right)} : index"
        else:
            return self.argument(Type(INDEX), extent)
        return self.emit(text, Type(INDEX), [], extent, visible=False)

    def mixed(self, sizes):
        """A list in which static sizes are numbers, and dynamic ones values."""
        return f"[{listed(self.index(size) if size.dynamic else size for size in sizes)}]"

    def dynamic_sizes(self, shape):
        return listed(self.index(size) for size in shape if size.dynamic)

    def constant(self, element, number=None):
        number = self.numbers_of(element, ()) if number is None else element.model(number)
        if element.kind == "complex":
            parts = (f"{part:.1f} : {element.part}" for part in (number.real, number.imag))
            text = f"complex.constant [{listed(parts)}] : {element}"
        else:
            text = f"arith.constant {element.literal(number)}" + f" : {element}" * (
                element.bits > 1
            )
        return self.emit(text, Type(element), [], lambda _: number, visible=False)

    def scalar(self, element):
        known = [value for value in self.visible if value.type == Type(element)]
        if known and self.chance(0.6):
            return self.recent(known)
        return self.argument(Type(element)) if self.chance(0.2) else self.constant(element)

    def tensors(self, fits=lambda value: True):
        usable = (v for v in self.visible if v.is_tensor and not v.undefined and not v.rounded)
        return list(filter(fits, usable))

    def tensor(self, fits=lambda value: True, ranks=(0, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4)):
        """A live tensor if one fits, and otherwise a new argument."""
        known = self.tensors(lambda value: value.rank in ranks and fits(value))
        if known and self.chance(0.93):
            return self.recent(known)
        for _ in range(20):
            type_ = Type(self.element(), tuple(self.size() for _ in range(self.pick(ranks))))
            if product(type_.shape).most <= _MAX_ELEMENTS and fits(Value("", type_)):
                return self.argument(type_)
        raise Unfit

    def cast(self, value, shape):
        type_ = Type(value.element, tuple(shape))
        if type_ == value.type:
            return value
        text = f"tensor.cast {value} : {value.type} to {type_}"
        cast = self.emit(text, type_, [value], lambda _, x: x)
        cast.undefined = value.undefined
        return cast

    def operand(self, element, shape):
        """A tensor of just this type, whose contents may be read."""
        known = self.tensors(lambda value: value.element == element and agree(value.shape, shape))
        if known and self.chance(0.8):
            return self.cast(self.recent(known), shape)
        return self.argument(Type(element, tuple(shape)))

    def empty(self, element, shape):
        type_ = Type(element, tuple(shape))
        shared = [value for value in self.visible if value.undefined and value.type == type_]
        if shared and self.chance(0.8):
            return self.pick(shared)
        text = f"tensor.empty({self.dynamic_sizes(shape)}) : {type_}"
        if self.chance(0.1):
            text = text.replace("tensor.empty", "bufferization.alloc_tensor")
        value = self.emit(text, type_, [], lambda world: np.zeros(world.shape(shape)))
        value.undefined = True
        return value

    def filled(self, element, shape):
        scalar, output = self.scalar(element), self.output(element, shape)
        text = f"linalg.fill ins({typed([scalar])}) outs({typed([output])}) -> {output.type}"
        return self.emit(text, output.type, [scalar, output], lambda _, s, o: np.full(o.shape, s))

    def output(self, element, shape):
        """A destination for an op that overwrites all of it."""
        return (self.operand if self.chance(0.45) else self.empty)(element, shape)

    def accumulator(self, element, shape):
        """A destination whose contents are read, or partly kept."""
        return (self.operand if self.chance(0.5) else self.filled)(element, shape)
