"""Chooses the parts that may suit a group of ops on a CPU, best first."""

from collections.abc import Iterator
from math import prod

from ...program.host import Host
from .groups import Group, right_factor, sums_bytes
from .parts import Part, handle, matching
from .products import Product, is_matrix_product
from .structure import Op, OwnLoop, Structure, written

_SHORT_ROW = 256
_SMALL_TILE = 32
_UNROLLED = 4  # a reduction that is no longer is unrolled


def parts_for(group: Group, host: Host) -> Iterator[Part]:
    op = group.main
    if group.kind == "attention":
        yield _flash_attention(group)
    elif group.kind == "rows":
        yield _by_rows(group)
    elif group.kind == "elementwise":
        if group.before or not _is_transpose(op):
            yield _by_tiles(group, host)
    elif is_matrix_product(op):
        yield from Product(group, host).parts()
    else:
        if sums_bytes(op) and op.on_tensors:
            yield _row_in_each_lane(group)
        if op.parallel:
            yield _reduction(group, host)
        if len(group.ops) == 1:
            yield Part(
                "vectors", f"{handle(op)} is vectorized.", lines=[f"by_vectors({handle(op)})"]
            )


def whole_model() -> Part:
    comment = "A model is scheduled layer by layer, as in model.sched. Weights are packed once."
    part = Part("the schedule for models", comment)
    part.add(
        "precompute()",
        'for convolution in match("convolution", optional=true) {',
        "    try { channels_last(convolution) }",
        "}",
        "simplify()",
        "for region in partition() { schedule_region(region, threads) }",
    )
    return part


def own_loop(structure: Structure, loop: OwnLoop, engines: list[str]) -> Part:
    """It names its ops where it stands, so it must come before any part that makes loops."""
    part = Part("a pipeline of the kernel's loop", "The kernel's own loop fills its buffers ahead.")
    part.param("depth", 2, range(1, 5), "slots in each ring")
    part.param("engine", engines[0], engines, "what fills the rings")
    filled = " + ".join(matching(structure, *buffer) for buffer in loop.buffers)
    part.add(
        f"$loop = {matching(structure, loop.name, loop.occurrence)}",
        f"multibuffer({filled}, $depth, loop=$loop)",
        "pipeline($loop, engine=$engine)",
    )
    return part


def _is_small(sizes: list[int | None]) -> bool:
    """Whether a few registers hold all that these dimensions span."""
    return None not in sizes and prod(filter(None, sizes)) <= _SMALL_TILE


def _is_transpose(op: Op) -> bool:
    return len(op.inputs) == 1 and op.result.axes[-1] in op.inputs[0].axes[:-1]


def _share(part: Part, op: Op, loops: str, dimensions: list[int]) -> None:
    """Gives the threads the outermost of the loops that has enough iterations."""
    if not op.is_in_loop and dimensions:
        long = [n for n, d in enumerate(dimensions) if op.size(d) >= 8] or [0]
        part.add(f"parallel({loops}[{long[0]}], threads)")


def _loops(op: Op, name: str, steps: dict[int, object]) -> str:
    """A call that makes a loop for each of `steps`, in their order."""
    if [*steps] == sorted(steps):
        return f"tile({name}, {op.steps(steps)})"
    sizes = written([steps.get(d, 0) for d in range(len(op.sizes))])
    return f"loops_over({name}, {[*steps]}, {sizes})"


def _flash_attention(group: Group) -> Part:
    op, sums = group.main, handle(group.main)
    scores = handle(*(each for each in group.before if each.is_product))
    comment = f"{scores} and {sums}: a tile of queries meets the keys block by block."
    part = Part("flash attention", comment)
    part.tile_size("queries", 48, op.size(op.parallel[-2]))
    part.param("keys", 128, [64, 256, 512])
    part.param("vectors", 4, [2, 8], "registers at a time along a row of scores")
    part.param("depth", 1, range(1, 3), "above 1, the keys and values are packed into rings")
    heads = op.parallel[:-2]
    steps = dict.fromkeys(heads, 1) | {op.parallel[-2]: "$queries", op.reductions[-1]: "$keys"}
    part.add(f"$loops = fuse_reductions({sums}, {op.steps(steps)})")
    _share(part, op, "$loops", op.parallel[:-1])
    once = "$loops[-3]" if heads else "$loops[-1]"
    part.add(
        f"for op in {scores} + {sums} {{",
        "    if $depth == 1 {",
        f"        stage_panels(op, 1, 1, nr, [{once}])",
        "    } else {",
        "        multibuffer(stage_panels(op, 1, 1, nr, [$loops[-1]]), $depth)",
        "    }",
        "}",
        "vectorize_rows($loops[-2], $vectors)",
        "if $depth > 1 { pipeline($loops[-1]) }",
    )
    return part


def name_rows(part: Part, group: Group) -> dict[int, object]:
    """Binds `ops` to the group's linalg ops, and gives the tile of the last one."""
    op = group.main
    part.add(*(f"decompose({handle(each)})" for each in group.ops if each.kind == "softmax"))
    part.add(f"$ops = {handle(*group.ops)}")
    shared = [d for d in op.result.axes[: group.shared_axes] if d is not None]
    return {d: "$rows" if d == shared[-1] else 1 for d in shared}


def _by_rows(group: Group) -> Part:
    op = group.main
    part = Part("fused rows", "All passes over a few rows run while those are in L1.")
    steps = name_rows(part, group)
    if steps:
        length = max(each.size(len(each.sizes) - 1) for each in group.ops)
        part.param("rows", 4 if length < _SHORT_ROW else 1, [1, 2, 4, 8])
        part.add(f"$loops = {_loops(op, '$ops[-1]', steps)}", "fuse($ops[:-1], into=$loops[-1])")
        _share(part, op, "$loops", [*steps])
        read = [x for each in group.ops for x in each.inputs if len(x.axes) > len(steps)]
        arguments = [x.argument for x in read if x.argument is not None]
        if arguments and not op.is_in_loop:
            part.param("distance", 1, range(3), "iterations to prefetch ahead")
            part.add(f"prefetch($loops[-1], argument={arguments[0]}, distance=$distance)")
    part.param("vectors", 4, [2, 8], "registers at a time along a row")
    part.add("for op in $ops { by_vectors(op, $vectors) }")
    return part


def _by_tiles(group: Group, host: Host) -> Part:
    op, name = group.main, handle(group.main)
    fused = {each.number for each in group.before}
    is_stencil = any(x.producer in fused and None in x.axes for o in group.ops for x in o.inputs)
    comment = f"{name} is computed a tile at a time"
    part = Part("fused tiles", comment + (", with what it reads." if fused else "."))
    *outer, last = op.parallel
    steps: dict[int, object] = dict.fromkeys(outer, 1)
    if outer and is_stencil:
        part.param("rows", 6, [2, 4, 8], "taller tiles compute fewer rows twice")
        steps[outer[-1]] = "$rows"
    lanes = host.vector_bytes // max(op.result.bytes, 4)
    if any(each.gathers for each in group.ops):
        part.param("columns", 1, [lanes, 2 * lanes], "loads by index are often faster one by one")
    else:
        vectors = 1 if any(each.is_emulated for each in group.ops) else 2 if is_stencil else 4
        part.tile_size("columns", lanes * vectors, op.size(last))
    part.add(f"$loops = {_loops(op, name, steps | {last: '$columns'})}")
    if fused:
        part.add(f"fuse({handle(*group.before)}, into=$loops[-1])")
    _share(part, op, "$loops", op.parallel)
    if is_stencil:
        part.add("peel($loops[-2] + $loops[-1])" if outer else "peel($loops[-1])")
    part.add(f"vectorize({handle(*group.ops)})")
    return part


def _stage_lanes_last(op: Op, number: int, lane: int, producer: str = "") -> str:
    axes = op.inputs[number].axes
    order = sorted(range(len(axes)), key=lambda axis: axes[axis] == lane)
    return f"stage({handle(op)}, operand={number}, order={order}{producer})"


def _reduction(group: Group, host: Host) -> Part:
    """The lanes run along the largest input, and several results share each load of the others."""
    op, name = group.main, handle(group.main)
    part = Part("register tiles", f"{name} keeps a few results in registers through their sums.")
    part.add(*(f"by_vectors({handle(source)})" for source in group.producers.values()))
    main = max(op.inputs or op.outputs, key=lambda x: (op.elements(x) * x.bytes, len(x.axes)))
    stored = main.subscripts[-1] if main.subscripts else {}
    lane = next(
        (d for d in [*reversed(op.parallel), *op.reductions] if d in stored), op.parallel[-1]
    )
    others = [d for d in op.parallel if d != lane]
    steps: dict[int, object] = dict.fromkeys(others, 1)
    if others:
        row = ([d for d in others if not main.uses(d)] or others)[-1]
        part.param("rows", min(4, op.size(row)), [min(n, op.size(row)) for n in (2, 6, 8)])
        steps[row] = "$rows"
    vectors = 1 if lane in op.reductions and len(op.inputs) > 1 else 2 if others else 8
    vectors = 1 if op.is_emulated else vectors
    needed = -(-op.size(lane) * max(op.result.bytes, 4) // host.vector_bytes)
    part.tile_size("vectors", vectors, needed, f"registers along dimension {lane}")
    width = f"$vectors * lanes_of({name})"
    for number, operand in enumerate(op.inputs):
        if lane in operand.axes[:-1] and op.elements(operand) < op.elements(main):
            letter = chr(ord("a") + number % 26)
            part.flag(f"buffer_{letter}", True, f"whether to copy input {number}, lanes last")
            part.add(f"if $buffer_{letter} {{ {_stage_lanes_last(op, number, lane)} }}")
    part.add(f"$loops = {_loops(op, name, steps | ({lane: width} if lane in op.parallel else {}))}")
    if group.fill:
        part.add(f"fuse({handle(group.fill)}, into=$loops[-1])")
    after = [each for each in group.after if not each.reductions]
    if after:
        part.add(
            f"fuse_consumer({handle(*after)}, into=$loops[-1])", f"vectorize({handle(*after)})"
        )
    _share(part, op, "$loops", others + [lane] * (lane in op.parallel))
    looped = [d for d in op.reductions if d != lane and (main.uses(d) or op.size(d) > _UNROLLED)]
    inner: dict[int, object] = dict.fromkeys(looped, 1)
    inner |= {lane: width} if lane in op.reductions else {}
    if lane in op.reductions and _is_small([op.sizes[d] for d in op.reductions]):
        inner, part.params = {}, [each for each in part.params if each.name != "$vectors"]
    if len(inner) == 1 and not others and not op.is_emulated:
        part.add(f"unroll(in_registers({name}, {op.steps(inner)}), 4)")
    else:
        part.add(f"in_registers({name}, {op.steps(inner)})" if inner else f"vectorize({name})")
    return part


def _row_in_each_lane(group: Group) -> Part:
    op, name, right = group.main, handle(group.main), right_factor(group.main) or 0
    comment = f"{name}: the weights are packed for dot-product instructions, a row in each lane."
    part = Part("dot-product instructions", comment + " Bind them, so that this happens once.")
    part.param("vectors", 2, [1, 4], "registers of rows at a time")
    weights, n, last = op.inputs[right], op.parallel[-1], group.ops[-1]
    k = [d for d in op.reductions if d in weights.axes][-1:] or op.reductions[-1:]
    lane = last.parallel[-1] if last.parallel else 0
    scales = {x: each for x, each in enumerate(last.inputs) if lane in each.axes[:-1]}
    scales = {x: each for x, each in scales.items() if last is not op and each.argument is not None}
    bound = [x.argument for x in [weights, *scales.values()] if x.argument is not None]
    part.add(
        f"$width = $vectors * lanes_of({name})", *[f"precompute(constant={bound})"] * bool(bound)
    )
    source = group.producers.get(1 - right)
    if k[0] in op.inputs[1 - right].axes[:-1]:
        producer = f", producer={handle(source)}" if source else ""
        part.add(_stage_lanes_last(op, 1 - right, k[0], producer))
    for each in group.producers.values():
        is_small = len(each.sizes) > 1 and _is_small(each.sizes[1:])
        part.add(
            f"in_registers({handle(each)}, [1])" if is_small else f"by_vectors({handle(each)})"
        )
    block = written([{n: "$width", k[0]: 4}.get(d or 0, 1) for d in weights.axes])
    part.add(f"stage({name}, operand={right}, block={block})")
    for number in scales:
        part.add(f"stage_panels({handle(last)}, {number}, {lane}, $width)")
    outer = last.parallel + (last.reductions if last is not op else [])
    steps: dict[int, object] = {d: "$width" if d == lane else 1 for d in outer}
    part.add(f"$loops = {_loops(last, handle(last), steps)}")
    inside = [*filter(None, [group.fill]), op, *group.after]
    if inside[:-1]:
        part.add(f"fuse({handle(*inside[:-1])}, into=$loops[-1])")
    _share(part, last, "$loops", last.parallel)
    part.add(f"vectorize({handle(*inside)})")
    return part
