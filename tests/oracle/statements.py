"""How to write each statement. A function takes a `Grower`, and adds lines or raises `Unfit`."""

from collections.abc import Callable
from typing import NamedTuple

from .elements import require

# The built-ins that no random schedule has, and why.
EXEMPT = {
    **dict.fromkeys(
        [
            "map_blocks",
            "map_persistent",
            "map_warpgroups",
            "map_warps",
            "map_threads",
            "map_rows",
            "tensor_core",
            "approximate",
            "on_host",
            "bind",
        ],
        "it needs a GPU target",
    ),
    **dict.fromkeys(
        ["print", "min", "max", "len", "size", "rank", "value"], "it does not change the kernel"
    ),
    **dict.fromkeys(["range", "product"], "it only computes a value"),
    **dict.fromkeys(
        [
            *("sizes", "iterators", "input_count", "operand_count", "element_type"),
            *("element_bytes", "dimensions", "uses_dimension", "is_a", "is_constant"),
        ],
        "it only asks about an op",
    ),
    "declare": "the graphs have no foreign ops, but for those that tensorize declares",
    "run_tool": "it runs the caller's tool, which promises nothing",
    "run_sequence": "it runs upstream's transformations, which promise nothing",
}
_HARMLESS_PASSES = [
    "cse",
    "canonicalize",
    "loop-invariant-code-motion",
    "symbol-dce",
    "inline",
    "sccp",
]
_MEMORY = 'memory("spm", space=3, bytes=1048576, align=16)'
_RESHAPES = ("tensor.cast", "tensor.expand_shape", "tensor.collapse_shape")
_VIEWS = ("tensor.extract_slice", *_RESHAPES)
_REARRANGEMENTS = ("linalg.transpose", "linalg.broadcast", *_RESHAPES)


class Statement(NamedTuple):
    write: Callable
    weight: float
    then: list[str]


STATEMENTS = {}


def statement(weight, then=""):
    """Lists a function under its name. `then` has the statements that are likely to follow it."""

    def register(function):
        STATEMENTS[function.__name__] = Statement(function, weight, then.split())
        return function

    return register


def _sizes(g, count, choices):
    sizes = [g.pick(choices) for _ in range(count)]
    if not any(sizes):
        sizes[g.rng.randrange(count)] = g.pick(filter(None, choices))
    return sizes


def _rank(value):
    return getattr(value.type, "rank", 0)


def _maker(value):
    """The op that computes a value, seen through views and the initial values of loops."""
    while True:
        if hasattr(value.owner, "arguments"):  # a block
            loop, position = value.owner.owner.operation, list(value.owner.arguments).index(value)
            if loop.name != "scf.for" or position == 0:
                return None
            value = loop.operands[position + 2]
        elif (op := value.owner.operation).name in _VIEWS:
            value = op.operands[0]
        else:
            return op


def _computed(view):
    """The operands that may be worth fusing."""
    if not view.on_tensors:
        return [n for n, value in enumerate(view.operands) if _rank(value)]
    makers = enumerate(map(_maker, view.operands))
    return [
        n for n, op in makers if op is not None and op.name.startswith(("linalg.", "tensor.pad"))
    ]


def _in_loop(g, fits=lambda view: True):
    name, view = g.linalg_op(lambda view: g.loops_around(view.op) and fits(view))
    return name, view, g.loops_around(view.op)


def _is_convolution(view):
    return len(view.inputs) == 2 and any(len(s.coefficients) > 1 for s in view.subscripts[0])


def _on_tensors(view):
    return view.on_tensors


@statement(0.5, then="tile vectorize")
def match(g):
    kind = g.pick(["contraction", "convolution", "reduction", "elementwise"])
    g.focus = g.bind(f'match("{kind}", optional=true)')
    require(g.members(g.focus))


@statement(0.5, then="tile vectorize")
def producer(g):
    name, view = g.linalg_op(_computed)
    g.focus = g.bind(f"producer({name}, {g.pick(_computed(view))})")


@statement(0.5, then="tile vectorize")
def consumers(g):
    g.focus = g.bind(f"consumers({g.linalg_op()[0]}, optional=true)")
    require(g.members(g.focus))


@statement(0.5, then="peel unroll")
def enclosing_loop(g):
    name, _, loops = _in_loop(g)
    g.bind(f"enclosing_loop({name}, {g.rng.randint(1, len(loops))})")


@statement(
    14,
    then="stage stage stage stage fuse fuse fuse_consumer fuse_consumer vectorize vectorize pad parallel parallel peel",
)
def tile(g):
    name, view = g.linalg_op()
    sizes = _sizes(g, view.rank, [0, 0, 1, 2, 2, 3, 4, 8] + [0] * max(0, 2 * view.rank - 6))
    tiled = [d for d, size in enumerate(sizes) if size]
    g.bind(f"tile({name}, {sizes}{f', order={g.order(tiled)}' * g.chance(0.3)})")


@statement(4, then="fuse fuse_consumer stage vectorize parallel")
def fuse(g):
    name, view, loops = _in_loop(g, _computed)
    source = g.bind(f"producer({name}, {g.pick(_computed(view))})")
    if g.chance(0.3):  # with its own producer
        source = g.bind(f"{source} + producer({source}, 0, optional=true)")
    g.add(f"fuse({source}, into={g.name(g.pick([loops[-1], *loops]))})")
    g.focus = source if g.chance(0.4) else name


@statement(4, then="fuse_consumer fuse stage vectorize parallel")
def fuse_consumer(g):
    def users(view):
        results = [*view.op.results, *(r for loop in g.loops_around(view.op) for r in loop.results)]
        found = []
        for result in results:
            found += (users := [use.owner.operation for use in result.uses])
            results += [op.result for op in users if op.name in _REARRANGEMENTS]
        return [op for op in found if op.name.startswith("linalg.") and len(op.regions)]

    _, view, loops = _in_loop(g, users)
    g.focus = consumer = g.name(g.pick(users(view)))
    if g.chance(0.3):  # with its own consumers
        consumer = g.bind(f"consumers({consumer}, optional=true) + {consumer}")
    g.add(f"fuse_consumer({consumer}, into={g.name(g.pick([loops[-1], *loops]))})")


@statement(2.5, then="tile tile vectorize")
def split(g):
    name, view = g.linalg_op()
    where = g.pick(["at", "multiple"]) + f"={g.pick([1, 2, 3, 4, 8])}"
    rest = g.bind(f"split({name}, {g.rng.randrange(view.rank)}, {where})")
    g.focus = g.pick([name, rest])


@statement(3, then="parallel parallel tile stage")
def split_reduction(g):
    name, view = g.linalg_op(lambda view: view.reductions)
    parts = f"{g.pick([1, 2, 2, 3, 4])}, multiple={g.pick([1, 1, 2, 8])}"
    g.bind(f"split_reduction({name}, {g.pick(view.reductions)}, {parts})")


@statement(3, then="tile stage")
def interchange(g):
    if g.chance(0.5):
        name, view = g.linalg_op(lambda view: view.rank > 1)
        g.add(f"interchange({name}, {g.order(range(view.rank))})")
    else:
        inner = g.loop(lambda loop: loop.parent.name == "scf.for")
        g.add(f"interchange({g.name(inner.parent)}, {g.name(inner)})")


@statement(3, then="vectorize vectorize multibuffer tile hoist")
def pad(g):
    name, view = g.linalg_op(_on_tensors)
    loops = [g.name(loop) for loop in g.loops_around(view.op)[:1]]
    pads = g.bind(f"pad({name}, {_sizes(g, view.rank, [0, 2, 3, 4, 8])})")
    if loops and (members := g.members(pads)):
        g.buffers.append((g.name(g.pick(members)), loops[0]))


@statement(2.5, then="tile tile vectorize")
def pack(g):
    name, view = g.linalg_op(_on_tensors)
    plain = [
        all(
            s.dimension is not None or d not in s.coefficients
            for each in view.subscripts
            for s in each
        )
        for d in range(view.rank)
    ]
    g.bind(
        f"pack({name}, {[n * ok for n, ok in zip(_sizes(g, view.rank, [0, 0, 2, 3, 4]), plain)]})"
    )


@statement(8, then="tile")
def im2col(g):
    name, _ = g.linalg_op(lambda view: view.on_tensors and _is_convolution(view) and view.reads(1))
    g.bind(f"im2col({name}{', collapse=false' * g.chance(0.4)}{', implicit=true' * g.chance(0.4)})")


@statement(8, then="tile vectorize")
def convert(g):
    def extended(view):
        uses = ((n, [use.owner for use in view.body.arguments[n].uses]) for n in view.inputs)
        return [
            (n, users[0]) for n, users in uses if users and users[0].name.startswith("arith.ext")
        ]

    name, view = g.linalg_op(lambda view: view.on_tensors and extended(view))
    operand, extension = g.pick(extended(view))
    types = [str(extension.result.type), *["u8", "i8"] * (str(extension.operands[0].type) == "i8")]
    g.bind(f'convert({name}, {operand}, "{g.pick(types)}")')


@statement(8, then="tile")
def decompose(g):
    op = g.pick(g.all_ops("linalg.softmax", "linalg.pack", "linalg.unpack"))
    g.focus = g.bind(f"decompose({g.name(op)})")


@statement(4, then="parallel tile stage")
def fuse_reductions(g):
    op = g.pick(g.all_ops("linalg.softmax"))
    sizes = [g.pick([0, 1, 2, 4]) for _ in op.operands[0].type.shape]
    sizes[op.attributes["dimension"].value] = g.pick([1, 2, 3, 8])
    g.add(f"fuse_reductions({g.name(op)}, {sizes})")


@statement(1)
def generalize(g):
    g.add(f"generalize({g.linalg_op(lambda view: view.op.name != 'linalg.generic')[0]})")


@statement(7, then="multibuffer multibuffer multibuffer multibuffer multibuffer stage hoist")
def stage(g):
    name, view, loops = _in_loop(g)
    operand = g.pick(
        n
        for n, value in enumerate(view.operands)
        if _rank(value) and (view.reads(n) or n in view.outputs or g.chance(0.1))
    )
    rank, loop = _rank(view.operands[operand]), g.name(g.pick([loops[0], *loops]))
    options = [f"operand={operand}", f"at={loop}"]
    options += [f"block={_sizes(g, rank, [0, 0, 2, 3, 4])}"] * g.chance(0.25)
    options += [f"order={g.order(range(rank))}"] * g.chance(0.2)
    options += ["space=3"] * g.chance(0.9 if _MEMORY in g.lines else 0.1)
    if operand in view.inputs and operand in _computed(view) and g.chance(0.5):
        options.append("producer=" + g.bind(f"producer({name}, {operand})"))
    g.buffers.append((g.bind(f"stage({name}, {', '.join(options)})"), loop))


@statement(1, then="stage place")
def memory(g):
    require(_MEMORY not in g.lines)
    g.add(_MEMORY)


@statement(2, then="place stage multibuffer vectorize")
def place(g):
    if _MEMORY not in g.lines:
        memory(g)
    pads = g.all_ops("tensor.pad")
    name = g.name(g.pick(pads)) if pads and g.chance(0.3) else g.linalg_op()[0]
    buffer = g.bind(f'place({name}, "spm")')
    if loops := g.loops_around(g.pick(g.members(buffer))):
        g.buffers.append((buffer, g.name(loops[0])))


def _varies(value, loop):
    """Whether it may be another value in each iteration of the loop."""
    if hasattr(value.owner, "arguments"):  # a block
        return value.owner.owner.operation == loop
    op = value.owner.operation
    return op.parent == loop and any(_varies(each, loop) for each in op.operands)


@statement(3)
def hoist(g):
    """Mostly stages an input that stays the same in a loop, and hoists that."""

    def steady(view):
        loop = g.loops_around(view.op)[0]
        inputs = [(n, view.operands[n]) for n in view.inputs if view.reads(n)]
        return [n for n, value in inputs if _rank(value) and not _varies(value, loop)]

    if g.buffers and g.chance(0.15):
        what, loop = g.latest(g.buffers)
    else:
        name, view, loops = _in_loop(g, steady)
        operand, loop = g.pick(steady(view)), g.name(loops[0])
        what = g.bind(f"stage({name}, operand={operand}, at={loop})")
    g.add(f"hoist({what}, out_of={loop})")


@statement(6)
def vectorize(g):
    g.add(f"vectorize({g.linalg_op(lambda view: g.loops_around(view.op) or g.chance(0.3))[0]})")


@statement(2.5, then="stage vectorize")
def peel(g):
    g.bind(f"peel({g.name(g.loop())})")


@statement(2)
def unroll(g):
    g.add(f"unroll({g.name(g.loop())}, {g.pick([1, 2, 2, 3, 4])})")


@statement(2)
def unroll_and_jam(g):
    inner = g.loop(lambda loop: loop.parent.name == "scf.for")
    g.add(f"unroll_and_jam({g.name(inner.parent)}, {g.pick([2, 2, 3])})")


@statement(3, then="stage stage vectorize")
def parallel(g):
    ranges = g.pick(["", "", ", ranges=7"])
    g.add(f"parallel({g.name(g.loop())}, {g.pick([1, 2, 2, 2, 3, 4])}{ranges})")


@statement(1.5, then="tile")
def outline(g):
    name, view = g.linalg_op()
    what = g.name(g.pick(loops)) if (loops := g.loops_around(view.op)) and g.chance(0.5) else name
    if what == name and view.on_tensors and _computed(view) and g.chance(0.5):
        what += " + " + g.bind(f"producer({name}, {g.pick(_computed(view))})")
    g.bind(f'outline({what}, name="part{g.variables}")')


@statement(1.5, then="partition tile")
def simplify(g):
    require(g.context.on_tensors)
    g.add("simplify()")


@statement(1, then="simplify")
def channels_last(g):
    g.add(
        f"channels_last({g.linalg_op(lambda view: view.on_tensors and _is_convolution(view))[0]})"
    )


@statement(1.5, then="tile")
def partition(g):
    require(g.context.on_tensors)
    g.add("partition()")


@statement(1.5)
def canonicalize(g):
    g.add("canonicalize()")


@statement(2, then="tile stage multibuffer fuse unroll")
def bufferize(g):
    require(g.context.on_tensors)
    g.add("bufferize()")


@statement(3, then="pipeline pipeline pipeline pipeline pipeline pipeline stage")
def multibuffer(g):
    if g.buffers:
        buffer, loop = g.latest(g.buffers)
    else:
        allocation = g.pick(
            filter(g.loops_around, g.all_ops("memref.alloc", "tensor.pad", "tensor.empty"))
        )
        buffer, loop = g.name(allocation), g.name(g.loops_around(allocation)[0])
    g.add(
        f"multibuffer({buffer}, {g.pick([1, *[2] * 6, 3, 3, 3, 4, 4])}{f', loop={loop}' * g.chance(0.3)})"
    )
    g.rings.append((buffer, loop))


@statement(4, then="vectorize vectorize tile unroll")
def pipeline(g):
    ring, loop = g.latest(g.rings)
    g.rings[:] = [pair for pair in g.rings if pair[1] != loop]
    engine = (
        "thread" if g.threads else g.pick(["inline", "thread", "thread", "prefetch", "dma", "dma"])
    )
    options = [loop, f'engine="{engine}"']
    options += ["streaming=true"] * (engine == "thread" and g.chance(0.3))
    if engine == "dma" and g.chance(0.6):
        options.append('start="model_start", wait="model_wait"')
    options += ["distance=1"] * g.chance(0.15)
    if g.members(g.focus) and g.chance(0.1):
        options.append(f"stages=[{ring}, {g.focus}]")
    if (outer := g.members(loop)[0].parent).name == "scf.for" and g.chance(0.3):
        options.append(f"across={g.name(outer)}")
    g.add(f"pipeline({', '.join(options)})")


@statement(4, then="multibuffer pipeline stage")
def dma(g):
    copies = g.all_ops("linalg.copy", "memref.copy")
    buffer = g.latest(g.buffers)[0] if g.buffers else g.name(g.pick(copies))
    calls, own = 'start="model_start", wait="model_wait"', 'start="npu.start", wait="npu.wait"'
    options = [buffer, *g.pick([[], [calls], [calls], [calls], [own]])]
    for limit in ("max_bytes=40", "max_rows=3", "max_row_bytes=24", "max_stride=64", "max_rank=1"):
        options += [limit] * g.chance(0.2)
    g.add(f"dma({', '.join(options)})")


@statement(3, then="stage place multibuffer pipeline dma unroll")
def tensorize(g):
    name = g.pick(["npu.op", "@micro"]) + str(len(g.lines))
    g.add(f'tensorize({g.linalg_op()[0]}, "{name}")')


@statement(1.5)
def prefetch(g):
    options = [g.name(g.loop()), f"distance={g.pick([0, 1, 1, 2, 3])}"]
    options += [f"argument={g.pick([0, 1])}"] * g.chance(0.2)
    g.add(f"prefetch({', '.join(options)})")


@statement(3)
def precompute(g):
    g.add(f"precompute(constant={g.pick([[], [0], [0], [1], [0, 1]])})")


@statement(1.5)
def run_pass(g):
    g.add(f'run_pass("{",".join(g.order(_HARMLESS_PASSES)[: g.pick([1, 2])])}")')
