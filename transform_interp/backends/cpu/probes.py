"""Adds the probes of `profile` to a kernel whose loops are final.

The calling thread reads a clock between the outermost nests, and in each function that is called
only from there. So every call makes the same few readings, and each gap between two is a `Segment`.
A clock inside a nest would cost more than the code that it times. There, a thread only stores a
number, a mark, and another thread samples the marks:

    tick                          segment 0: the fill
    for i, j: c[i, j] = 0
    tick                          segment 1: the matmul, fused with its bias
    for i, j:
        mark 1;  for k: acc += a[i, k] * b[k, j]
        mark 2;  c[i, j] = acc + bias[j]
    tick

No mark goes into an innermost loop, or into a loop with a short body.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby

from mlir import ir
from mlir.dialects import arith, func, llvm

from ...analysis.op_work import operations_of
from ...ir import op_models, ops, origins
from ...ir.loop import Loop
from ...ir.origins import Origin
from ...program import profiling
from ...program.interface import THREAD_PREFIX
from ...program.profiling import COMPUTE, MOVE, OTHER, WAIT, Probes, Segment, Stretch
from ...transforms.context import TransformContext
from ...transforms.instrumenting.source_ops import SourceOps
from ...transforms.precomputing.splitting import PRECOMPUTED
from ...transforms.rewriting import build
from .jobs import callee_name

_LOOPS = ("scf.for", "scf.while", "scf.parallel")
_HEAP = ("memref.alloc", "memref.dealloc")
_ACTIVITIES = (COMPUTE, MOVE, WAIT, OTHER)  # code that does several is named after the first
_MIN_OPS_PER_MARK, _UNKNOWN_TRIPS = 64, 32
_MAX_CALLS_OPENED = 5000


@dataclass(frozen=True)
class _Code:
    """What some ops do, with all that they contain and call. `cost` is a rough count of ops."""

    origin: Origin = origins.UNKNOWN
    activity: str | None = None
    cost: int = 1
    loops: int = 0  # how deep they nest
    threads: int = 1

    def __add__(self, other: "_Code") -> "_Code":
        first, second = sorted((self, other), key=_Code.rank)
        return _Code(
            origins.merged([first.origin, second.origin]) if second.activity else first.origin,
            first.activity,
            self.cost + other.cost,
            max(self.loops, other.loops),
            max(self.threads, other.threads),
        )

    def rank(self) -> int:
        return (*_ACTIVITIES, None).index(self.activity)


def insert_probes(context: TransformContext) -> None:
    context.state(SourceOps).probes = _Prober(context).run()


class _Prober:
    def __init__(self, context: TransformContext) -> None:
        self.context, self.functions = context, ops.functions(context.module)
        kernel = context.state(SourceOps).kernel
        assert kernel is not None
        self.kernel, self.origins = kernel, origins.Origins()
        self.word, self.pointer = ir.IntegerType.get_signless(64), llvm.PointerType.get()
        self.codes: dict[ir.Operation, _Code] = {}
        self.stretches: dict[Stretch, int] = {}
        self.ticked: dict[ir.Operation, list[Segment | ir.Operation]] = {}
        self.calls = [op for op in ops.walk(context.module) if ops.referenced_function(op)]
        self.call_sites = Counter(map(ops.referenced_function, self.calls))
        self.opened, self.threaded = self._opened_functions(), self._threaded_functions()
        self.marked: set[ir.Operation] = set()
        self.divided: dict[ir.Operation, bool] = {}

    def run(self) -> Probes:
        entry = self.context.entry
        segments = tuple(self._segments(entry, (), None))
        with ir.InsertionPoint.at_block_begin(ops.body(entry)):
            llvm.StoreOp(self._constant(0), self._words(), volatile_=True)
        for end in (op for op in ops.terminators(entry) if op.name == "func.return"):
            self._tick(end)
        count = profiling.FIRST_READING + len(segments) + 1
        declarations = ir.Module.parse(f"""
            func.func private @{profiling.TICK_FUNCTION}(!llvm.ptr)
            llvm.mlir.global @{profiling.WORDS_SYMBOL}(dense<0> : tensor<{count}xi64>)
                {{alignment = 128}} : !llvm.array<{count} x i64>""")
        for op in ops.children(declarations.body):
            op.clone(ir.InsertionPoint(ops.body(self.context.module)))
        self.context.external.add(profiling.TICK_FUNCTION)
        return Probes(self.kernel, segments, tuple(self.stretches))

    def _opened_functions(self) -> set[str]:
        """The functions that are called only outside of loops and branches, by such functions."""
        uncounted = self.call_sites.copy()
        runs, reached = Counter[str](), [(self.context.entry, 1)]
        for function, times in reached:
            for op in ops.children(ops.body(function)) if len(ops.blocks(function)) == 1 else []:
                if (callee := self._callee(op)) is not None:
                    name = callee_name(op)
                    uncounted[name] -= 1
                    runs[name] += times
                    is_plain = len(ops.blocks(callee)) == 1 and callee != self.context.entry
                    if not uncounted[name] and is_plain and runs[name] <= _MAX_CALLS_OPENED:
                        reached.append((callee, runs[name]))
        return {ops.symbol_name(function) for function, _ in reached[1:]}

    def _threaded_functions(self) -> set[ir.Operation | None]:
        """The functions that may run on another thread, where they would not know their mark."""
        found: set[ir.Operation | None] = set()

        def is_threaded(op: ir.Operation) -> bool:
            return op in found or ops.THREADS in op.attributes or _is_job(op)

        while True:
            calls = (op for op in self.calls if any(map(is_threaded, ops.ancestors(op))))
            callees = {self.functions.get(ops.referenced_function(op) or "") for op in calls}
            if callees <= found:
                return found
            found |= callees

    def _callee(self, op: ir.Operation) -> ir.Operation | None:
        name = callee_name(op)
        callee = None if name.startswith(THREAD_PREFIX) else self.functions.get(name)
        return callee if callee is not None and ops.has_body(callee) else None

    def _segments(
        self, function: ir.Operation, calls: tuple[int, ...], region: frozenset[int] | None
    ) -> list[Segment]:
        """`region` has the source ops of the call, if a statement made the function from them."""
        if function not in self.ticked:
            self.ticked[function] = self._add_ticks(function)
        segments = []
        for piece in self.ticked[function]:
            if isinstance(piece, Segment):
                segments.append(replace(piece, ops=region or piece.ops, calls=calls))
                continue
            stands_for, callee = self.origins.of(piece.location).ops, ops.callee_of(piece)
            written = tuple(n for n in sorted(stands_for) if self.kernel.ops[n].name == "func.call")
            is_region = len(written) < len(stands_for) and ops.OUTLINED not in callee.attributes
            is_region |= not written and self.call_sites[callee_name(piece)] > 1
            inner = region or (stands_for if is_region else None)
            segments += self._segments(callee, calls + written, inner)
        return segments

    def _add_ticks(self, function: ir.Operation) -> list[Segment | ir.Operation]:
        """Returns the function's segments, and the calls that have segments of their own."""
        blocks = ops.blocks(function)
        if len(blocks) > 1:
            code = self._sum([op for block in blocks for op in ops.children(block)])
            self._tick(ops.children(blocks[0])[0])
            for block in blocks:
                self._mark_all(ops.children(block), None)
            return [self._segment(code, True)]
        pieces: list[Segment | ir.Operation] = []
        for run in self._runs(ops.children(blocks[0])):
            code = self._sum(run)
            if callee_name(run[0]) in self.opened:
                pieces.append(run[0])
            elif code.activity or any(op.name in _HEAP for op in run):
                self._tick(run[0])
                is_marked = any(map(self._is_divided, run))
                if is_marked:
                    self._mark_all(run, None)
                runs_once = any(PRECOMPUTED in op.attributes for op in ops.walk(run[0]))
                pieces.append(self._segment(code, is_marked, runs_once))
        if function == self.context.entry and not pieces:
            self._tick(ops.terminator(blocks[0]))
            pieces.append(self._segment(_Code(), False))
        return pieces

    def _segment(self, code: _Code, is_marked: bool, runs_once: bool = False) -> Segment:
        shapings = list(self.context.shapings)
        statements = tuple(shapings[number] for number in sorted(set(code.origin.statements)))
        whole = self._stretch(code)
        return Segment(code.origin.ops, (), statements, whole, is_marked, code.threads, runs_once)

    def _stretch(self, code: _Code) -> Stretch:
        latest = [list(self.context.shapings)[number] for number in code.origin.statements[:1]]
        return Stretch(code.origin.ops, code.activity or OTHER, next(iter(latest), None))

    def _runs(self, children: list[ir.Operation]) -> list[list[ir.Operation]]:
        """Each op that takes long alone, and the straight code between those."""

        def alone(op: ir.Operation) -> ir.Operation | None:
            is_long = op.name in ("func.call", "memref.copy") or self._code(op).loops
            return op if is_long else None

        return [list(run) for _, run in groupby(children, alone)]

    def _sum(self, run: list[ir.Operation]) -> _Code:
        codes = Counter(map(self._code, run))  # unrolled code has many that are alike
        total = reduce(_Code.__add__, codes, _Code())
        return replace(total, cost=sum(code.cost * count for code, count in codes.items()))

    def _code(self, op: ir.Operation) -> _Code:
        if op not in self.codes:
            self.codes[op] = _Code()  # for a function that calls itself
            self.codes[op] = self._read(op)
        return self.codes[op]

    def _read(self, op: ir.Operation) -> _Code:
        if not len(op.regions):
            activity = _activity(op)
            own = _Code(self.origins.of(op.location), activity) if activity else _Code()
            callee = self._callee(op)
            return own if callee is None else own + self._code(callee)
        code = self._sum([inner for block in ops.blocks(op) for inner in ops.children(block)])
        if _is_job(op):
            return replace(code, activity=OTHER, cost=1, loops=1)
        if op.name not in _LOOPS:
            return code
        statements = (*code.origin.statements, *self.origins.of(op.location).statements)
        bounds = Loop(op).static_bounds() if op.name == "scf.for" else None
        threads = (ops.constant(op.operands[1]) or 1) if ops.THREADS in op.attributes else 1
        return replace(
            code,
            origin=Origin(code.origin.ops, tuple(dict.fromkeys(statements))),
            cost=code.cost * (_UNKNOWN_TRIPS if bounds is None else len(bounds)),
            loops=code.loops + 1,
            threads=code.threads * threads,
        )

    def _is_divided(self, op: ir.Operation) -> bool:
        """Whether marks go inside the op, because it has threads or code of several kinds."""
        if op not in self.divided:
            self.divided[op] = False  # for a function that calls itself
            callee = self._callee(op)
            self.divided[op] = self._differs(op if callee is None else callee)
        return self.divided[op]

    def _differs(self, op: ir.Operation) -> bool:
        if not len(op.regions) or _is_job(op) or op in self.threaded:
            return False
        runs = [run for block in ops.blocks(op) for run in self._runs(ops.children(block))]
        codes = list(map(self._sum, runs))
        body = reduce(_Code.__add__, codes, _Code())
        kinds = {(code.origin.ops, code.activity) for code in codes if code.activity}
        if self._code(op).threads > 1:
            return True
        if not body.loops or body.cost < _MIN_OPS_PER_MARK:
            return False
        return len(kinds) > 1 or any(self._is_divided(run[0]) for run in runs)

    def _mark_all(self, children: list[ir.Operation], thread: ir.Value | None) -> None:
        current = None
        for run in self._runs(children):
            op, code = run[0], self._sum(run)
            if ops.THREADS in op.attributes and thread is None:
                self._mark_group(op)
            elif self._is_divided(op) and ops.THREADS not in op.attributes:
                callee = self._callee(op)
                holder = op if callee is None else callee
                blocks = [] if holder in self.marked else ops.blocks(holder)
                self.marked.add(holder)
                for block in blocks:
                    self._mark_all(ops.children(block), thread)
            elif code.activity:
                number = self.stretches.setdefault(self._stretch(code), len(self.stretches) + 1)
                if number != current:
                    self._mark(op, thread, number)
                current = number
                continue
            current = None if code.loops else current

    def _mark_group(self, group: ir.Operation) -> None:
        """A thread has no mark before it starts and after it ends, which shows it to be idle."""
        block = ops.body(group)
        self._mark_all(ops.children(block), block.arguments[0])
        self._mark(group, None, 0)
        self._mark(ops.terminator(block), block.arguments[0], 0)

    def _mark(self, before: ir.Operation, thread: ir.Value | None, number: int) -> None:
        with ir.InsertionPoint(before):
            line = self._constant(1)
            if thread is not None:
                last = build.constant(profiling.MAX_THREADS - 1)
                line = arith.addi(line, arith.index_cast(self.word, arith.minui(thread, last)))
            lines = ir.Type.parse(f"!llvm.array<{profiling.LINE_WORDS} x i64>")
            dynamic = [-(2**31)]
            address = llvm.GEPOp(self.pointer, self._words(), [line], dynamic, lines, None).result
            llvm.StoreOp(self._constant(number), address, volatile_=True)

    def _tick(self, before: ir.Operation) -> None:
        with ir.InsertionPoint(before):
            func.CallOp([], profiling.TICK_FUNCTION, [self._words()])

    def _words(self) -> ir.Value:
        return llvm.AddressOfOp(self.pointer, profiling.WORDS_SYMBOL).result

    def _constant(self, number: int) -> ir.Value:
        return build.constant(number, self.word)


def _activity(op: ir.Operation) -> str | None:
    """None for an op that only steers, whose location may be that of any op that needed it."""
    name = op.name
    if name == "func.call":
        return WAIT if callee_name(op) == THREAD_PREFIX + "wait" else OTHER
    if name == "memref.copy" or isinstance(op_models.of(op), op_models.Indexed):
        return MOVE
    return COMPUTE if operations_of(op) or name in ("arith.cmpf", "llvm.call_intrinsic") else None


def _is_job(op: ir.Operation) -> bool:
    """Whether another thread runs the op's region while this one goes on."""
    children = ops.children(ops.body(op)) if op.name == "scf.execute_region" else []
    return any(callee_name(child) == THREAD_PREFIX + "hand_over" for child in children)
