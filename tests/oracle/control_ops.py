"""Loops, branches and calls, whose bodies are graphs of their own."""

import numpy as np

from . import scalars
from .builder import Type, declared, listed, op, types
from .elements import I1, INDEX, require
from .elementwise_ops import updated
from .sizes import Size, as_size
from .tensor_ops import Window, extract

_MAX_NESTED = 2


def _add_ops(g, least=0):
    require(g.depth <= _MAX_NESTED)
    for _ in range(g.rng.randint(least, 2)):
        g.add_op()


def _successor(g, value):
    """What a region yields in place of `value`: an update of it, itself, or any other of its type."""
    if not value.is_tensor:
        return scalars.expression(g, [value], value.element)
    if g.chance(0.45):
        return updated(g, value)
    return g.recent(g.tensors(lambda other: other.type == value.type))


def _carried(g):
    first = g.tensor()
    more = (
        g.accumulator(*first.type) if g.chance(0.7) else g.tensor()
        for _ in range(g.pick([0, 1, 1, 2]))
    )
    return [first, *more, *(g.scalar(g.element()) for _ in range(g.chance(0.2)))]


def _iteration(g, carried):
    g.visible += g.shuffled(carried)
    _add_ops(g)
    results = [_successor(g, value) for value in carried]
    if len(results) > 1 and results[0].type == results[1].type and g.chance(0.5):
        results[:2] = results[1::-1]
        g.block.kinds.append("swap")
    return results


def _trips(g):
    if g.chance(0.5):
        return as_size(g.pick([0, 1, 2, 3, 3, 4, 5]))
    return Size(tuple(g.pick([0, 1, 2, 3, 4, 5]) for _ in g.worlds), True)


def _for(g, trips, initial, body, step=1):
    """`body` takes the counter and the carried values, and returns the next ones."""
    end = g.index(trips)
    with g.region(Type(INDEX), *(value.type for value in initial)) as block:
        counter, *carried = block.arguments
        counter.below = trips
        g.visible.append(counter)
        block.results = body(counter, carried)

    def compute(world, *arrays):
        for number in range(0, trips.extents[world.number], step):
            arrays = block.run(world, np.int64(number), *arrays)
        return arrays

    pairs = listed(f"{inner} = {outer}" for inner, outer in zip(carried, initial))
    head = (
        f"scf.for {counter} = %c0 to {end} step %c{step} iter_args({pairs}) -> ({types(initial)})"
    )
    return g.emit_many(
        f"{head} {{\n{block.text('scf.yield')}}}", [v.type for v in initial], initial, compute
    )


@op(6)
def for_loop(g):
    _for(g, _trips(g), _carried(g), lambda _, carried: _iteration(g, carried), g.pick([1, 1, 1, 2]))


def _row(g, x, counter):
    zero, one = as_size(0), as_size(1)
    axes = [(counter, one, one), *((zero, size, one) for size in x.shape[1:])]
    return Window(g, axes, [0] * g.chance(0.5))


def _has_rows(value):
    return all(size.dynamic or size.least for size in value.shape) and value.shape[0].most <= 17


@op(3)
def row_loop(g):
    """Computes each row of a tensor from a row of another, or of itself."""
    x = g.tensor(_has_rows, ranks=(1, 2, 2, 2, 3))

    def body(counter, carried):
        window = _row(g, x, counter)
        row = window.extract(g.pick([x, x, carried[0]]))
        _add_ops(g)
        return [window.insert(_successor(g, row), carried[0])]

    _for(g, x.shape[0], [g.accumulator(*x.type)], body)


@op(1)
def growing_loop(g):
    """Carries a tensor whose size changes, so each trip needs a new buffer."""
    x, trips = g.tensor(ranks=(1,)), _trips(g)
    x, more = g.cast(x, [x.shape[0].hidden()]), g.operand(x.element, [g.size()])
    type_ = Type(x.element, (x.shape[0] + more.shape[0] * trips,))
    text = f"""scf.for %trip = %c0 to {g.index(trips)} step %c1 iter_args(%short = {x}) -> ({type_}) {{
  %long = tensor.concat dim(0) {more}, %short : ({more.type}, {type_}) -> {type_}
  scf.yield %long : {type_}
}}"""
    g.emit(
        text,
        type_,
        [x, more],
        lambda world, a, b: np.concatenate([b] * trips.extents[world.number] + [a]),
    )


@op(2.5)
def while_loop(g):
    trips, initial = _trips(g), [g.index(0), *_carried(g)]
    end, kinds = g.index(trips), [value.type for value in initial]
    with g.region(*kinds) as before:
        counter, *carried = before.arguments
        going = g.emit(
            f"arith.cmpi slt, {counter}, {end} : index",
            Type(I1),
            [counter, end],
            lambda _, a, b: a < b,
        )
        before.results = [counter, *(_iteration(g, carried) if g.chance(0.25) else carried)]
    with g.region(*kinds) as after:
        counter, *carried = after.arguments
        after.results = [
            scalars.binary(g, counter, g.index(1), "arith.addi"),
            *_iteration(g, carried),
        ]

    def compute(world, *arrays):
        while True:
            arrays = before.run(world, *arrays)
            if not world[going.name]:
                return arrays
            arrays = after.run(world, *arrays)

    pairs = listed(f"{inner} = {outer}" for inner, outer in zip(before.arguments, initial))
    text = (
        f"scf.while ({pairs}) : ({listed(kinds)}) -> ({listed(kinds)}) {{\n"
        f"{before.text(f'scf.condition({going})')}}} do {{\n"
        f"^bb0({declared(after.arguments)}):\n{after.text('scf.yield')}}}"
    )
    g.emit_many(text, kinds, initial, compute)


@op(2)
def forall(g):
    x = g.tensor(_has_rows, ranks=(1, 2, 2, 2, 3))
    output, rows = g.output(*x.type), g.mixed(x.shape[:1])[1:-1]
    with g.region(Type(INDEX), x.type) as block:
        counter, shared = block.arguments
        window = _row(g, x, counter)
        row = window.extract(x if output.undefined or g.chance(0.6) else shared)
        _add_ops(g)
        block.results = [part] = [_successor(g, row)]
        insertion = f"tensor.parallel_insert_slice {part} into {shared}{window.text()} : {part.type} into {x.type}"

    def compute(world, array):
        for number in range(len(array)):
            array = window.inserted(world, *block.run(world, np.int64(number), array), array)
        return array

    head = f"scf.forall ({counter}) in ({rows}) shared_outs({shared} = {output}) -> ({x.type})"
    g.emit(
        f"{head} {{\n{block.text()}  scf.forall.in_parallel {{\n    {insertion}\n  }}\n}}",
        x.type,
        [output],
        compute,
    )


def _condition(g):
    counters = [value for value in g.visible if value.below]
    loadable = g.tensors(lambda value: value.is_filled and value.element.kind != "complex")
    if counters and g.chance(0.6):
        return scalars.compare(g, g.pick(counters), g.index(1))
    if loadable and g.chance(0.4):
        scalar = extract(g, g.pick(loadable))
        return scalars.compare(g, scalar, g.constant(scalar.element, 0))
    first = g.pick([0, 1])
    return (
        g.constant(I1)
        if g.chance(0.1)
        else g.argument(Type(I1), lambda world: world.number + first)
    )


@op(4)
def branch(g):
    condition, models, arms = _condition(g), _carried(g), []
    for _ in range(2):
        with g.region() as arm:
            arm.results = _iteration(g, models)
        arms.append(arm)
    then, otherwise = (arm.text("scf.yield") for arm in arms)
    text = f"scf.if {condition} -> ({types(models)}) {{\n{then}}} else {{\n{otherwise}}}"
    g.emit_many(
        text,
        [value.type for value in models],
        [condition],
        lambda world, c: arms[0 if c else 1].run(world),
    )


@op(2)
def select_tensor(g):
    x = g.tensor()
    scalars.select(g, _condition(g), *g.shuffled([x, g.accumulator(*x.type)]))


@op(6)
def call(g):
    """The function may update, return or allocate tensors, and may be called with others too."""
    model, first = g.tensor(), next(g.numbers)
    with g.region() as body:
        _add_ops(g, least=g.pick([0, 1, 1]))
        body.results = [
            _successor(g, model) if g.chance(0.4) else g.recent(g.tensors())
            for _ in range(g.pick([1, 1, 2, 3]))
        ]

    def another(value):
        if not value.is_tensor or value.rounded:
            return value
        return g.recent([value, *g.tensors(lambda other: other.type == value.type)])

    g.call(body, first)
    # Indices and shapes are valid only with the contents that they were made with.
    if g.chance(0.4) and not {"gather", "reshape"} & set(body.kinds):
        g.call(body, first, another)
