"""Ops that move, view or make tensors."""

from itertools import pairwise

import numpy as np

from . import scalars
from .builder import Type, Value, declared, listed, op, typed, types
from .elements import INDEX, require
from .elementwise_ops import updated
from .sizes import Size, as_size, product

_RANKS = (1, 2, 2, 2, 3, 3, 4)


class Window:
    """An offset, a size and a stride for each axis. An offset is a size, or a loop's counter."""

    def __init__(self, g, axes, dropped=()):
        self.g, self.dropped = g, dropped
        self.offsets, self.sizes, self.strides = zip(*axes)
        self.shape = tuple(size for n, size in enumerate(self.sizes) if n not in dropped)

    def text(self):
        g = self.g
        offsets = (g.index(o) if isinstance(o, Size) and o.dynamic else o for o in self.offsets)
        return f"[{listed(offsets)}] {g.mixed(self.sizes)} {g.mixed(self.strides)}"

    def slices(self, world):
        starts = [
            int(world[o.name]) if isinstance(o, Value) else o.extents[world.number]
            for o in self.offsets
        ]
        steps = zip(starts, world.shape(self.sizes), world.shape(self.strides))
        return tuple(slice(start, start + size * stride, stride) for start, size, stride in steps)

    def extract(self, x):
        type_ = Type(x.element, self.shape)
        text = f"tensor.extract_slice {x}{self.text()} : {x.type} to {type_}"
        return self.g.emit(
            text,
            type_,
            [x],
            lambda world, a: a[self.slices(world)].reshape(world.shape(self.shape)),
        )

    def inserted(self, world, part, whole):
        whole = np.array(whole)
        whole[self.slices(world)] = part.reshape(world.shape(self.sizes))
        return whole

    def insert(self, part, whole):
        text = (
            f"tensor.insert_slice {part} into {whole}{self.text()} : {part.type} into {whole.type}"
        )
        return self.g.emit(text, whole.type, [part, whole], self.inserted)


def _counters(g, size):
    """The counters of the loops around that stay inside an axis."""
    inside = (v for v in g.visible if v.below and (size.dynamic or size.least))
    return [v for v in inside if all(np.less_equal(v.below.extents, size.extents))]


def _offset(g, room):
    """Any offset up to `room`."""
    if g.chance(0.3):
        return Size(tuple(g.rng.randint(0, most) for most in room.extents), True)
    return room if g.chance(0.3) else as_size(g.rng.randint(0, room.least))


def _axis(g, size):
    zero, one = as_size(0), as_size(1)
    if (counters := _counters(g, size)) and g.chance(0.6):
        return g.pick(counters), one, one
    if g.chance(0.35):
        return zero, size, one
    if size.least and g.chance(0.7):
        stride = as_size(g.pick([1, 1, 2, 3]))
        count = g.pick([1, g.rng.randint(1, (size.least - 1) // stride.least + 1)])
        offset = _offset(g, size - ((count - 1) * stride.least + 1))
        return (
            offset,
            as_size(0 if g.chance(0.04) else count),
            stride.hidden() if g.chance(0.1) else stride,
        )
    return g.pick([(size // 2, size - size // 2, one), (zero, (size + 1) // 2, as_size(2))])


def _window(g, x):
    require(all(size.dynamic or size.least for size in x.shape))  # MLIR has no offset into these
    axes = [_axis(g, size) for size in x.shape]
    return Window(
        g, axes, [n for n, axis in enumerate(axes) if axis[1] == as_size(1) and g.chance(0.5)]
    )


@op(5)
def extract_slice(g):
    x = g.tensor(ranks=_RANKS)
    _window(g, x).extract(x)


@op(3)
def insert_slice(g):
    x = g.tensor(ranks=_RANKS)
    window = _window(g, x)
    window.insert(g.accumulator(x.element, window.shape), x)


@op(5)
def update_slice(g):
    """Extracts, perhaps updates, and inserts at the same place or at one that may overlap it."""
    x = g.tensor(ranks=_RANKS)
    window = _window(g, x)
    part = window.extract(x)
    part = updated(g, part) if g.chance(0.75) else part
    if g.chance(0.5):
        places = [
            _offset(g, whole - size) if whole.least and size.least else offset
            for whole, size, offset in zip(x.shape, window.sizes, window.offsets)
        ]
        window = Window(
            g,
            [(place, size, as_size(1)) for place, size in zip(places, window.sizes)],
            window.dropped,
        )
    window.insert(part, x if g.chance(0.8) else g.operand(*x.type))


def _place(g, x):
    counters = (_counters(g, size) for size in x.shape)
    return [
        g.pick(c) if c and g.chance(0.7) else g.index(_offset(g, s - 1))
        for c, s in zip(counters, x.shape)
    ]


def extract(g, x):
    at = _place(g, x)
    return g.emit(
        f"tensor.extract {x}[{listed(at)}] : {x.type}",
        Type(x.element),
        [x, *at],
        lambda _, a, *i: a[i],
    )


@op(5)
def element_run(g):
    """Reads and writes single elements, of the latest tensor or of an earlier one."""

    def inserted(_, scalar, array, *at):
        array = np.array(array)
        array[at] = scalar
        return array

    versions = [g.tensor(lambda value: value.is_filled)]
    versions += [g.operand(*versions[0].type) for _ in range(g.chance(0.3))]
    at = _place(g, versions[0])
    for _ in range(g.rng.randint(1, 5)):
        x = versions[-1] if g.chance(0.8) else g.pick(versions)
        scalar = extract(g, g.pick(versions)) if g.chance(0.5) else g.scalar(x.element)
        at = _place(g, x) if g.chance(0.8) else at
        text = f"tensor.insert {scalar} into {x}[{listed(at)}] : {x.type}"
        versions.append(g.emit(text, x.type, [scalar, x, *at], inserted, visible=g.chance(0.2)))
    g.visible.append(versions[-1])


@op(4)
def pad(g):
    x = g.tensor(ranks=_RANKS)

    def amount():
        return (
            Size(tuple(g.rng.randint(0, 2) for _ in g.worlds), True)
            if g.chance(0.1)
            else as_size(g.pick([0, 0, 1, 2]))
        )

    low, high = [amount() for _ in x.shape], [amount() for _ in x.shape]
    type_ = Type(x.element, tuple(size + a + b for size, a, b in zip(x.shape, low, high)))
    scalar = g.scalar(x.element)
    with g.region(*[Type(INDEX)] * x.rank) as body:
        body.results = [
            scalars.expression(g, body.arguments, x.element) if g.chance(0.15) else scalar
        ]

    def compute(world, array):
        shape = world.shape(type_.shape)
        padded = np.array(np.broadcast_to(body.run(world, *np.indices(shape))[0], shape))
        padded[tuple(slice(a, a + n) for a, n in zip(world.shape(low), array.shape))] = array
        return padded

    head = f"tensor.pad {x} {'nofold ' * g.chance(0.15)}low{g.mixed(low)} high{g.mixed(high)}"
    region = f"{{\n^bb0({declared(body.arguments)}):\n{body.text('tensor.yield')}}}"
    g.emit(f"{head} {region} : {x.type} to {type_}", type_, [x], compute)


@op(3)
def concat(g):
    x = g.tensor(ranks=_RANKS)
    axis = g.rng.randrange(x.rank)

    def resized(size):
        return (*x.shape[:axis], size, *x.shape[axis + 1 :])

    others = [
        g.operand(x.element, resized(g.pick([g.size(), x.shape[axis]])))
        for _ in range(g.pick([0, 1, 1, 1, 2]))
    ]
    parts = g.shuffled([x, *others])
    type_ = Type(x.element, resized(sum((part.shape[axis] for part in others), x.shape[axis])))
    text = f"tensor.concat dim({axis}) {listed(parts)} : ({types(parts)}) -> {type_}"
    g.emit(text, type_, parts, lambda _, *arrays: np.concatenate(arrays, axis))


def _reshaped(g, text, x, shape):
    type_ = Type(x.element, tuple(shape))
    return g.emit(text + str(type_), type_, [x], lambda world, a: a.reshape(world.shape(shape)))


@op(3)
def collapse_shape(g):
    x = g.tensor(ranks=(2, 2, 3, 3, 4, 5, 6))
    cuts = [0, *g.some(range(1, x.rank))[1:], x.rank]
    groups = [list(range(start, end)) for start, end in pairwise(cuts)]
    shape = [product([x.shape[axis] for axis in group]) for group in groups]
    _reshaped(g, f"tensor.collapse_shape {x} {groups} : {x.type} into ", x, shape)


def _factors(g, size):
    def divisors(extents):
        return [n for n in range(1, 9) if all(extent % n == 0 for extent in extents)]

    if size.dynamic and g.chance(0.6):
        factor = Size(tuple(g.pick(divisors([extent])) for extent in size.extents), True)
    else:
        factor = as_size(g.pick(divisors(size.extents)))
    return g.shuffled([factor, size // factor])


@op(3)
def expand_shape(g):
    x = g.tensor(ranks=(1, 1, 2, 2, 3))
    split = g.some(range(x.rank), 1)
    shape, groups = [], []
    for axis, size in enumerate(x.shape):
        parts = _factors(g, size) if axis in split else [size]
        groups.append(list(range(len(shape), len(shape) + len(parts))))
        shape += parts
    _reshaped(
        g,
        f"tensor.expand_shape {x} {groups} output_shape {g.mixed(shape)} : {x.type} into ",
        x,
        shape,
    )


@op(2)
def reshape(g):
    x = g.tensor(ranks=_RANKS)
    shape = g.pick([g.shuffled(x.shape), [product(x.shape)], _factors(g, product(x.shape))])
    sizes = _from_elements(
        g, Type(INDEX, (as_size(len(shape)),)), [g.index(size) for size in shape]
    )
    _reshaped(g, f"tensor.reshape {x}({sizes}) : ({x.type}, {sizes.type}) -> ", x, shape)


@op(2)
def cast(g):
    x = g.tensor(ranks=_RANKS)
    flipped = [as_size(s.least) if s.dynamic and s.least == s.most else s.hidden() for s in x.shape]
    require(g.cast(x, [g.pick(pair) for pair in zip(x.shape, flipped)]) is not x)


def _from_elements(g, type_, items):
    text = f"tensor.from_elements {listed(items)} : {type_}"
    return g.emit(text, type_, items, lambda world, *a: np.reshape(a, world.shape(type_.shape)))


@op(1)
def from_elements(g):
    element, shape = (
        g.element(),
        tuple(as_size(g.pick([1, 2, 3])) for _ in range(g.pick([0, 1, 1, 2]))),
    )
    _from_elements(g, Type(element, shape), [g.scalar(element) for _ in range(product(shape).most)])


@op(1)
def splat(g):
    element, shape = type_ = g.tensor(lambda value: value.element.kind != "complex").type
    scalar, sizes = g.scalar(element), g.dynamic_sizes(shape)
    text = f"tensor.splat {scalar}{f'[{sizes}]' * bool(sizes)} : {type_}"
    g.emit(text, type_, [scalar], lambda world, s: np.full(world.shape(shape), s))


@op(1.5)
def generate(g):
    element, shape = type_ = g.tensor(ranks=_RANKS).type
    with g.region(*[Type(INDEX)] * len(shape)) as body:
        body.results = [scalars.expression(g, body.arguments, element)]

    def compute(world):
        extents = world.shape(shape)
        return np.broadcast_to(body.run(world, *np.indices(extents))[0], extents)

    region = f"{{\n^bb0({declared(body.arguments)}):\n{body.text('tensor.yield')}}}"
    g.emit(f"tensor.generate {g.dynamic_sizes(shape)} {region} : {type_}", type_, [], compute)


@op(3)
def constant(g):
    x = g.tensor()
    shape = [size.extents[0] for size in x.shape]
    require(0 < np.prod(shape) <= 300)
    array = g.numbers_of(x.element, () if g.chance(0.3) else shape)

    def literal(item):
        return f"[{listed(map(literal, item))}]" if np.ndim(item) else x.element.literal(item)

    type_ = Type(x.element, tuple(map(as_size, shape)))
    g.emit(
        f"arith.constant dense<{literal(array)}> : {type_}",
        type_,
        [],
        lambda _: np.broadcast_to(array, shape),
    )


class _Blocks:
    """A way to store a tensor of some shape in blocks."""

    def __init__(self, g, shape):
        rank = len(shape)
        self.axes = g.shuffled(g.some(range(rank), 1))[:2]
        self.tiles = [as_size(g.pick([1, 2, 3, 4, 8])) for _ in self.axes]
        if g.chance(0.1):
            self.tiles[0] = Size(tuple(g.rng.randint(1, 4) for _ in g.worlds), True)
        self.order = g.shuffled(range(rank)) if g.chance(0.4) else list(range(rank))
        outer, self.is_ragged = list(shape), False
        for axis, tile in zip(self.axes, self.tiles):
            outer[axis] = (shape[axis] + tile - 1) // tile
            self.is_ragged |= (outer[axis] * tile).extents != shape[axis].extents
        self.shape = [outer[axis] for axis in self.order] + self.tiles
        permutation = f"outer_dims_perm = {self.order} " * (self.order != sorted(self.order))
        self.text = f"{permutation}inner_dims_pos = {self.axes} inner_tiles = {g.mixed(self.tiles)}"

    def places(self, world, shape):
        """Where each element of the plain tensor lies in the blocked one."""
        outer, inner = list(np.indices(shape)), []
        for axis, tile in zip(self.axes, world.shape(self.tiles)):
            outer[axis], within = np.divmod(outer[axis], tile)
            inner.append(within)
        return (*(outer[axis] for axis in self.order), *inner)


def _unpack(g, blocks, packed, shape):
    output = g.output(packed.element, shape)
    text = f"linalg.unpack {packed} {blocks.text} into {output} : {packed.type} -> {output.type}"
    g.emit(
        text, output.type, [packed, output], lambda world, a, o: a[blocks.places(world, o.shape)]
    )


@op(2.5)
def pack(g):
    x = g.tensor(ranks=(1, 2, 2, 3))
    blocks, scalar = _Blocks(g, x.shape), g.scalar(x.element)
    output = g.output(x.element, blocks.shape)
    padding = f"padding_value({typed([scalar])}) " * (blocks.is_ragged or g.chance(0.3))

    def compute(world, array, filler, old):
        packed = np.full(old.shape, filler)
        packed[blocks.places(world, array.shape)] = array
        return packed

    text = f"linalg.pack {x} {padding}{blocks.text} into {output} : {x.type} -> {output.type}"
    packed = g.emit(text, output.type, [x, scalar, output], compute)
    if g.chance(0.4):
        _unpack(g, blocks, updated(g, packed) if g.chance(0.7) else packed, x.shape)


@op(1.5)
def unpack(g):
    element, shape = g.tensor(ranks=(1, 2, 2, 3)).type
    blocks = _Blocks(g, shape)
    _unpack(g, blocks, g.accumulator(element, blocks.shape), shape)
