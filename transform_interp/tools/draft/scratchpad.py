"""The part for a processor that computes from a declared memory, which DMA fills."""

from collections.abc import Iterator
from itertools import compress
from math import prod
from string import ascii_lowercase

from .groups import Group
from .parts import Part, Scratchpad, handle
from .structure import Op, Operand, written

_WHOLE = 8  # a reduction that is no longer, such as a filter's window, is not tiled
_SLACK = 512  # bytes for alignment and DMA tags


def parts_for(group: Group, memory: Scratchpad) -> Iterator[Part]:
    if group.main.kind != "softmax" and not group.before:
        yield _in_scratchpad(group, memory, places_result=True)
        if any(each.axes and each.is_read for each in group.main.inputs):
            yield _in_scratchpad(group, memory, places_result=False)


def _in_scratchpad(group: Group, memory: Scratchpad, places_result: bool) -> Part:
    op, name = group.main, handle(group.main)
    part = Part(
        f"{'all operands' if places_result else 'the inputs'} in {memory.name}",
        f"{name} works on tiles in {memory.name}.",
    )
    part.comment += " Its tile is left as one op, to tensorize or to vectorize."
    part.unmet = f"even the smallest tiles need more than {memory.bytes:,} bytes."
    staged = {n: each for n, each in enumerate(op.inputs) if each.axes and each.is_read}
    letters = {n: ascii_lowercase[position % 26] for position, n in enumerate(staged)}
    result = ascii_lowercase[len(staged) % 26]
    operands = {letters[n]: each for n, each in staged.items()}
    operands |= {result: op.result} if places_result else {}
    steps, sized = _steps(op)
    for d, size in _largest_tile(op, steps, sized, [*operands.values()], memory.bytes).items():
        values = [min(size * 2**power // 4, _ceiling(op, d)) for power in range(4)]
        part.param(
            sized[d], size, [max(value, 1) for value in values], f"a tile along dimension {d}"
        )
    for letter in operands:
        what = "the result" if letter == result else f"input {[*staged][[*operands].index(letter)]}"
        part.flag(f"buffer_{letter}", True, f"whether to keep {what} in {memory.name}")
        part.param(f"depth_{letter}", 1 if letter == result else 2, range(1, 5))
    part.param("engine", "dma", ["inline"], "what copies the tiles")

    symbolic = steps | {d: f"${size}" for d, size in sized.items()}
    for letter, operand in operands.items():
        factors = [f"slots($buffer_{letter}, $depth_{letter})", *_extents(op, operand, symbolic)]
        part.add(f"$bytes_{letter} = {' * '.join(factors)} * {operand.bytes}")
    total = " + ".join(f"$bytes_{letter}" for letter in operands) or 0
    part.add(f"require {total} <= {memory.bytes}   # alignment and DMA tags take some more")

    outer = [d for d in op.parallel if d in symbolic]
    inner = [d for d in op.reductions if d in symbolic]
    sizes = written([symbolic.get(d, 0) for d in range(len(op.sizes))])
    part.add(f"$loops = loops_over({name}, {outer + inner}, {sizes})")
    tile = f"$loops[{len(outer) - 1}]"
    if outer and group.fill:
        part.add(f"fuse({handle(group.fill)}, into={tile})")
    if outer and group.after:
        part.add(f"fuse_consumer({handle(*group.after)}, into={tile})")
    for n, letter in letters.items():
        call = f'local_ring({name}, {n}, $loops[-1], "{memory.name}", $depth_{letter}, $engine)'
        part.add(f"if $buffer_{letter} {{ {call} }}")
    innermost = [*letters.values()] + [result] * (places_result and not inner)
    if places_result:
        part.add(f"if $buffer_{result} {{", f'    $local = place({name}, "{memory.name}")')
        if outer:
            part.add(f"    multibuffer($local, $depth_{result}, loop={tile})")
        part.add('    if $engine == "dma" { try { dma($local) } }', "}")
    if innermost:
        any_ring = " or ".join(f"$buffer_{letter}" for letter in innermost)
        part.add(f"if {any_ring} {{ pipeline($loops[-1], engine=$engine) }}")
    if places_result and inner and outer:
        part.add(
            f"if $buffer_{result} and $depth_{result} > 1 {{ pipeline({tile}, engine=$engine) }}"
        )
    return part


def _steps(op: Op) -> tuple[dict[int, object], dict[int, str]]:
    """The dimensions that are tiled by 1, and the names of those whose tiles are params."""
    long = [d for d in op.reductions if op.size(d) > _WHOLE]
    sized = dict(zip(reversed(op.parallel), ("tile_n", "tile_m")))
    sized |= dict(zip(reversed(long or op.reductions * (not sized)), ["tile_k"]))
    return {d: 1 for d in op.parallel + long if d not in sized}, dict(sorted(sized.items()))


def _ceiling(op: Op, dimension: int) -> int:
    return 1 << (op.size(dimension) - 1).bit_length()


def _largest_tile(
    op: Op, steps: dict[int, object], sized: dict[int, str], operands: list[Operand], room: int
) -> dict[int, int]:
    """Doubles each size in turn, for as long as two slots of every operand fit."""

    def fits(tile: dict[int, int]) -> bool:
        def extent(subscript: dict[int, int]) -> int:
            sizes = {d: tile.get(d, 1 if d in steps else op.size(d)) for d in subscript}
            return 1 + sum(abs(factor) * (sizes[d] - 1) for d, factor in subscript.items())

        slots = (prod(map(extent, each.subscripts)) * each.bytes for each in operands)
        return 2 * sum(slots) + _SLACK <= room

    tile, before = dict.fromkeys(sized, 1), None
    while tile != before:
        before = tile
        for d in reversed(sized):
            if tile[d] < _ceiling(op, d) and fits(larger := tile | {d: 2 * tile[d]}):
                tile = larger
    return tile


def _extents(op: Op, operand: Operand, steps: dict[int, object]) -> list[str]:
    """The length of each axis of the operand's tile, as text. Those of 1 are left out.

    A subscript such as `2 * n + 3 * k` spans `2 * (n - 1) + 3 * (k - 1) + 1` elements. One with a
    floordiv or a mod counts as 1, so that no point that fits is ruled out.
    """
    extents = []
    for subscript in compress(operand.subscripts, operand.is_linear):
        terms, constant = [], 1
        for d, factor in subscript.items():
            step, size, stride = steps.get(d, op.size(d)), op.sizes[d], abs(factor)
            if isinstance(step, int):
                constant += stride * (step - 1)
                continue
            is_cut = size is not None and size != _ceiling(op, d)
            count = f"min({step}, {size})" if is_cut else step
            terms.append(f"{stride} * " * (stride != 1) + str(count))
            constant -= stride
        text = " + ".join([*terms, str(constant)] if constant else terms).replace("+ -", "- ")
        extents.append(f"({text})" if len(terms) + bool(constant) > 1 else text)
    return [extent for extent in extents if extent != "1"]
