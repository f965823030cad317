"""Writes and evaluates linalg ops."""

import numpy as np

from .builder import Type, declared, listed, typed, types
from .elements import INDEX, require
from .sizes import as_size, product

_MAX_REDUCED = 150  # NumPy takes a step for each


def identity(rank):
    return [f"d{d}" for d in range(rank)]


def affine_map(rank, subscripts):
    return f"affine_map<({listed(identity(rank))}) -> ({listed(subscripts)})>"


def named(g, head, inputs, output, compute, **options):
    """`compute` takes the arrays of the inputs and of the output."""
    text = f"{head} ins({typed(inputs)}) outs({typed([output])}) -> {output.type}"
    return g.emit(text, output.type, [*inputs, output], lambda _, *a: compute(*a), **options)


def mapped(g, inputs, output, body):
    """A linalg.map. `body` takes a scalar for each input, and returns one."""
    with g.region(*(Type(value.element) for value in [*inputs, output])) as block:
        block.results = [body(*block.arguments[:-1])]

    def compute(world, *arrays):
        return np.broadcast_to(block.run(world, *arrays)[0], arrays[-1].shape)

    head = f"linalg.map ins({typed(inputs)}) outs({typed([output])})"
    text = f"{head} ({declared(block.arguments)}) {{\n{block.text('linalg.yield')}}}"
    return g.emit(text, output.type, [*inputs, output], compute)


def loop_index(g, dimension):
    return g.emit(
        f"linalg.index {dimension} : index",
        Type(INDEX),
        [],
        lambda world: world[f"d{dimension}"],
        visible=False,
    )


def side_input(g, loops):
    """An input, with its subscripts, that is broadcast, transposed, shifted, strided or repeated."""
    kept = list(range(len(loops))) if g.chance(0.5) else g.some(range(len(loops)))
    axes = []
    for d in g.shuffled(kept) if g.chance(0.25) else kept:
        size = loops[d]
        choices = [(size.hidden(), f"d{d}"), (as_size(1), "0")]
        if all(each.least for each in loops):
            choices += [(size + 1, f"d{d} + 1"), (size * 2, f"d{d} * 2")]
            choices += [((size + 1) // 2, f"d{d} floordiv 2"), (as_size(3), f"d{d} mod 3")]
            choices += [((size + 3) // 4, f"d{d} floordiv 4"), (as_size(4), f"3 - d{d} mod 4")]
            choices += [((size + 4) // 3, f"(d{d} + 2) floordiv 3")]
            choices += [(as_size(4), f"(d{d} + d{g.rng.randrange(len(loops))} floordiv 2) mod 4")]
            choices += [] if size.dynamic else [(size, f"{size.least - 1} - d{d}")] * 2
        axes.append(g.pick(choices) if g.chance(0.35) else (size, f"d{d}"))
    if not axes and g.chance(0.5):
        return g.scalar(g.element()), []
    return g.operand(g.element(), [size for size, _ in axes]), [index for _, index in axes]


def generic(g, loops, inputs, outputs, body, reduced=(), spell=None):
    """A linalg.generic on (value, subscripts) pairs. `body` takes two lists of scalars.

    `spell` writes the op in another form, given its block.
    """
    require(product([loops[d] for d in reduced]).most <= _MAX_REDUCED)
    operands, count = [value for value, _ in inputs + outputs], len(inputs)
    with g.region(*(Type(value.element) for value in operands)) as block:
        block.results = body(block.arguments[:count], block.arguments[count:])
    python = [
        compile(f"[{listed(subscripts)}]".replace("floordiv", "//").replace("mod", "%"), "", "eval")
        for _, subscripts in inputs + outputs
    ]
    parallel = [d for d in range(len(loops)) if d not in reduced]

    def compute(world, *arrays):
        extents = world.shape(loops)
        arrays = [*arrays[:count], *map(np.array, arrays[count:])]
        reach = [
            np.array(np.abs(array)) for array in arrays[count:]
        ]  # of partial sums, in any order
        at = dict(zip((f"d{d}" for d in parallel), np.indices([extents[d] for d in parallel])))
        for point in np.ndindex(*(extents[d] for d in reduced)) if all(extents) else ():
            at.update(zip((f"d{d}" for d in reduced), point))
            world.update(at)
            places = [tuple(eval(code, {}, at)) for code in python]
            old = [array[place] for array, place in zip(arrays, places)]
            for n, new in enumerate(block.run(world, *old), count):
                reach[n - count][places[n]] += np.abs(new - old[n])
                arrays[n][places[n]] = new
        for value, array in zip(operands[count:], reach) if reduced else ():
            value.element.require_exact(array)
        return arrays[count:]

    maps = listed(affine_map(len(loops), subscripts) for _, subscripts in inputs + outputs)
    kinds = listed('"reduction"' if d in reduced else '"parallel"' for d in range(len(loops)))
    text = (
        spell(block)
        if spell
        else (
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}\n"
            f"    ins({typed(operands[:count])}) outs({typed(operands[count:])}) {{\n"
            f"^bb0({declared(block.arguments)}):\n{block.text('linalg.yield')}"
            f"}} -> ({types(operands[count:])})"
        )
    )
    return g.emit_many(text, [value.type for value in operands[count:]], operands, compute)
