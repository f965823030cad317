"""Chooses the parts that may suit a group of ops on a GPU, best first."""

from collections.abc import Iterator

from ...program.targets import Target
from .cpu import name_rows
from .groups import Group, right_factor
from .parts import Part, handle
from .products import is_matrix_product
from .structure import OUTSIDE, Op


def parts_for(group: Group, target: Target) -> Iterator[Part]:
    op = group.main
    if group.kind == "attention":
        if _suits_tensor_cores(op, target):
            yield from [_attention(group, warpgroups=True)] * target.has_warpgroups
            yield _attention(group, warpgroups=False)
    elif is_matrix_product(op):
        if _suits_tensor_cores(op, target) and op.kind == "contraction":
            yield from [_on_warpgroups(group)] * target.has_warpgroups
            yield _on_warps(group, target)
        yield _on_threads(group, target)
    elif group.kind == "elementwise":
        if group.before:
            yield _fused_tiles(group)
    elif target.has_warps and (group.shared_axes or (group.kind == "reduction" and op.parallel)):
        yield _rows(group)
    elif group.shared_axes and None not in [size for each in group.ops for size in each.sizes]:
        yield _rows_in_blocks(group)


def _suits_tensor_cores(op: Op, target: Target) -> bool:
    elements = {each.element for each in op.inputs}
    is_narrow = elements in ({"f16"}, {"bf16"}) and op.result.element == "f32"
    return target.has_tensor_cores and is_narrow


def _dimensions(op: Op) -> tuple[int, int, int]:
    """Those of the rows, the columns and the sums."""
    right = op.inputs[right_factor(op) or 0]
    rows = [d for d in op.parallel if not right.uses(d) and op.sizes[d] != 1]
    return rows[-1], op.parallel[-1], op.reductions[-1]


def _blocks_and_rings(part: Part, group: Group, depth: int, optional: bool = False) -> None:
    """Gives each block a tile of the result, and rings for both factors in shared memory."""
    op, mm = group.main, handle(group.main)
    m, n, k = _dimensions(op)
    # `in_blocks` fuses the product's own consumers, and no others.
    fuses_same = [each.number for each in group.after] == op.users or op.users == [OUTSIDE]
    if op.parallel == [0, 1] and len(op.inputs) == 2 and group.fill and fuses_same:
        part.add(f"in_blocks({mm}, $bm, $bn, 8)")
    else:
        steps: dict[int, object] = dict.fromkeys(op.parallel, 1)
        part.add(f"$blocks = tile({mm}, {op.steps(steps | {m: '$bm', n: '$bn'})})")
        if group.fill:
            part.add(f"fuse({handle(group.fill)}, into=$blocks[-1])")
        if group.after:
            part.add(f"fuse_consumer({handle(*group.after)}, into=$blocks[-1])")
        part.add("map_blocks($blocks)")
    sums: dict[int, object] = dict.fromkeys(op.reductions, 1)
    last = "[-1]" * (len(sums) > 1)
    part.add(f"$k = tile({mm}, {op.steps(sums | {k: '$bk'})}){last}")
    for number, letter in enumerate("ab"):
        ring = [
            f'$shared_{letter} = stage({mm}, operand={number}, at=$k, space="shared")',
            f"multibuffer($shared_{letter}, $depth)",
        ]
        if optional:
            part.flag(
                f"buffer_{letter}", True, f"whether input {number} goes through shared memory"
            )
            ring = [f"if $buffer_{letter} {{", *ring, "}"]
        part.add(*ring)
    part.param("depth", depth, range(1, depth + 2), "slots in each ring")


def _engines(part: Part, target: Target) -> None:
    fast = "cp.async" if target.has_warps else "inline"
    part.param("engine", fast, ["inline"], "what fills the rings")


def _on_warpgroups(group: Group) -> Part:
    op, mm = group.main, handle(group.main)
    part = Part("warpgroups", f"{mm} runs on tensor cores, a warpgroup for 64 rows, fed by TMA.")
    m, n, _ = _dimensions(op)
    part.param("bm", 128 if op.size(m) > 64 else 64, [64, 128], "a block's tile")
    part.param("bn", 256 if op.size(n) > 128 else 128, [128, 256])
    part.param("bk", 64, [32, 128])
    _blocks_and_rings(part, group, 4)
    part.param("engine", "warpgroup", ["tma"], "what fills the rings")
    part.param("store", "tma", ["threads"], "what writes the results")
    part.add(f"map_warpgroups(tile({mm}, {op.steps({m: 64})}))", f"tensor_core({mm}, store=$store)")
    part.add("pipeline($k, engine=$engine)")
    return part


def _on_warps(group: Group, target: Target) -> Part:
    op, mm = group.main, handle(group.main)
    part = Part("tensor cores", f"{mm} runs on tensor cores, from rings in shared memory.")
    m, n, _ = _dimensions(op)
    part.param("bm", 128 if op.size(m) > 64 else 64, [64, 128, 256], "a block's tile")
    part.param("bn", 128 if op.size(n) > 64 else 64, [64, 128, 256])
    part.param("bk", 32, [64])
    part.param("wm", 64 if op.size(m) > 64 else 32, [32, 64], "a warp's tile")
    part.param("wn", 64 if op.size(n) > 64 else 32, [32, 64])
    part.add("require ($bm // $wm) * ($bn // $wn) <= 8")
    _blocks_and_rings(part, group, 3)
    _engines(part, target)
    part.add(f"map_warps(tile({mm}, {op.steps({m: '$wm', n: '$wn'})}))", f"tensor_core({mm})")
    part.add("pipeline($k, engine=$engine)")
    return part


def _on_threads(group: Group, target: Target) -> Part:
    op, mm = group.main, handle(group.main)
    part = Part("register tiles", f"{mm}: each thread keeps a tile of sums in its registers.")
    m, n, k = _dimensions(op)
    is_roomy = target.shared_bytes >= 64 << 10 and op.result.bytes <= 4
    rows, columns, terms = (128, 64, 16) if is_roomy else (32, 32, 8)
    part.tile_size("bm", rows, op.size(m), "a block's tile")
    part.tile_size("bn", columns, op.size(n))
    part.tile_size("bk", terms, op.size(k))
    part.param("tm", 8 if is_roomy else 4, [4, 8], "a thread's tile")
    part.param("tn", 4, [8])
    part.add("require ($bm // $tm) * ($bn // $tn) <= 256")
    _blocks_and_rings(part, group, 3 if is_roomy else 2, optional=True)
    _engines(part, target)
    part.add(f"map_threads(tile({mm}, {op.steps({m: '$tm', n: '$tn'})}))", f"vectorize({mm})")
    part.add("if $buffer_a or $buffer_b { pipeline($k, engine=$engine) }")
    return part


def _attention(group: Group, warpgroups: bool) -> Part:
    op, sums = group.main, handle(group.main)
    scores = handle(*(each for each in group.before if each.is_product))
    comment = f"{scores} and {sums}: flash attention, with the keys and the values in rings."
    part = Part(f"flash attention on {'warpgroups' if warpgroups else 'warps'}", comment)
    part.param("bm", 128, [64], "a block's queries")
    part.param("bn", 128 if warpgroups else 64, [64, 128], "the keys in a slot")
    part.param("depth", 2, range(1, 5), "slots in each ring")
    engines = ["warpgroup", "tma"] if warpgroups else ["cp.async", "inline"]
    part.param("engine", engines[0], engines, "what fills the rings")
    part.flag("fast", False, "approximate exp and division; this changes the results a little")
    steps: dict[int, object] = dict.fromkeys(op.parallel[:-2], 1)
    steps |= {op.parallel[-2]: "$bm", op.reductions[-1]: "$bn"}
    part.add(
        f"$after = consumers({sums}, optional=true)",
        f"$loops = fuse_reductions({sums}, {op.steps(steps)}, keep_narrow=true)",
        "for op in $after { try { fuse_consumer(op, into=$loops[-2]) } }",
        "if $fast { approximate($loops[-2]) }",
        "map_blocks($loops[:-1])",
        f'stage({scores}, operand=0, at=$loops[-2], space="shared")',
        f"for op in {scores} + {sums} {{",
        '    multibuffer(stage(op, operand=1, at=$loops[-1], space="shared"), $depth)',
        "}",
        f"for op in {scores} + {sums} {{",
        "    map_warpgroups(tile(op, [64]))" if warpgroups else "    map_warps(tile(op, [16]))",
        "    tensor_core(op)",
        "}",
        "pipeline($loops[-1], engine=$engine)",
    )
    return part


def _rows(group: Group) -> Part:
    op = group.main
    part = Part("rows in registers", "Each row is read once into registers, and written once.")
    if group.kind == "reduction":
        group = Group(
            "rows", op, before=group.ops[: group.ops.index(op)], shared_axes=len(op.parallel)
        )
    steps = name_rows(part, group)
    length = max(each.size(len(each.sizes) - 1) for each in group.ops)
    part.param("rows", 2 if length > 256 else 8, [1, 2, 4, 8, 32], "for a block")
    part.param("block_size", 256, [128, 512], "threads in a block")
    part.param("elements", 32, [16, 64], "that a thread holds")
    last = "[-1]" * (len(steps) > 1)
    part.add(f"$band = tile($ops[-1], {op.steps(steps)})")
    part.add(*[f"fuse($ops[:-1], into=$band{last})"] * (len(group.ops) > 1 or op.kind == "softmax"))
    part.add("map_rows($band, threads=$block_size, elements=$elements)")
    return part


def _rows_in_blocks(group: Group) -> Part:
    part = Part("fused rows", "A block makes all passes over a few rows, in shared memory.")
    part.param("rows", 4, [1, 2, 8], "for a block")
    steps = name_rows(part, group)
    part.add(f"$band = tile($ops[-1], {group.main.steps(steps)})")
    part.add("fuse($ops[:-1], into=$band[-1])", "map_blocks($band)")
    return part


def _fused_tiles(group: Group) -> Part:
    op, name = group.main, handle(group.main)
    part = Part("fused tiles", f"A block computes a tile of {name}, with what that reads.")
    *outer, last = op.parallel
    steps: dict[int, object] = dict.fromkeys(outer, 1)
    if outer:
        part.tile_size("rows", 16, op.size(outer[-1]))
        steps[outer[-1]] = "$rows"
    part.tile_size("columns", 64 if outer else 1024, op.size(last))
    part.add(f"$blocks = tile({name}, {op.steps(steps | {last: '$columns'})})")
    part.add(f"fuse({handle(*group.before)}, into=$blocks{'[-1]' * bool(outer)})")
    part.add("map_blocks($blocks)")
    return part
