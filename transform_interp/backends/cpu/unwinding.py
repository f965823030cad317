"""Makes a failed guard end the call, with nothing leaked and no thread or transfer left running.

A function that may fault takes one more argument: its thread's context, which lists the blocks that
the thread has allocated and the work that it has started (see `unwinding.mlir`). A failed guard
records the fault, waits for that work, frees those blocks, and returns. Each caller then sees the
fault record set and does the same, and so does a thread that has waited for a job.

The entry and the jobs take the call's fault record instead, and make their own context. A block
that is still listed when they end has no deallocation in the kernel, and is freed then.
"""

from collections.abc import Collection
from pathlib import Path

from mlir import ir
from mlir.dialects import arith, builtin, cf, func, llvm, scf

from ...analysis import effects
from ...analysis.flow import Flow
from ...ir import ops, places
from ...ir.handles import Tracker
from ...program import faults
from ...program.interface import THREAD_PREFIX
from ...support.errors import Refusal
from ...transforms.buffers.lifetime import MANUAL
from ...transforms.dma.controller import CHANNELS
from ...transforms.dma.forms import CHANNEL_ARGUMENT
from ...transforms.rewriting import build, regions
from ...transforms.rewriting.modules import symbols_of
from .guards import SITE, Guards
from .jobs import JOB_PREFIX, callee_name

RUNTIME_PREFIX = "transform_interp_"
NEVER_INLINED = tuple(RUNTIME_PREFIX + name for name in ("hold", "drop", "clean_up", "fail"))
_MAY_BE_INLINED = tuple(RUNTIME_PREFIX + name for name in ("begin", "finish", "free_entries"))
RUNTIME_FUNCTIONS = NEVER_INLINED + _MAY_BE_INLINED

_CONTEXT = "!llvm.struct<(ptr, i64, i64, ptr, array<{} x struct<(i64, i64)>>)>"
_FIRST_ENTRIES = 16
_OPEN, _WAIT, _CLOSE = (THREAD_PREFIX + name for name in ("open", "wait", "close"))
_FINISH, _FAIL = RUNTIME_PREFIX + "finish", RUNTIME_PREFIX + "fail"
_MEMORY = 0  # the kind of a context entry that is a block of memory
_MAX_BYTES = 1 << 62

DmaFunctions = Collection[tuple[str, str]]  # pairs of names: start, wait


def add_unwinding(
    entry: ir.Operation, guards: Guards, dma_functions: DmaFunctions, reserved: int
) -> list[str]:
    """Returns the names of the functions that may fault. A context lists `reserved` entries, and a
    few more, before it needs the heap."""
    return _Unwinding(entry, guards, dma_functions, _FIRST_ENTRIES + reserved).run()


def return_after_faults(module: ir.Operation, faulting: list[str]) -> None:
    """Returns after each call of `fail`, which only the LLVM dialect allows in any block.

    The callers ignore the value that is returned.
    """
    for function in (op for name, op in symbols_of(module).items() if name in faulting):
        result = _result_type(function)
        for end in (op for op in ops.terminators(function) if op.name == "llvm.unreachable"):
            if _FAIL in map(callee_name, ops.children(end.block)):
                with ir.InsertionPoint(end), end.location:
                    llvm.ReturnOp(arg=None if result is None else llvm.mlir_zero(result))
                end.erase()


def _result_type(function: ir.Operation) -> ir.Type | None:
    """The bindings have no class for LLVM's function types, so this parses the type's text."""
    text = str(function.attributes["function_type"].value)
    result = text.removeprefix("!llvm.func<").partition(" (")[0]
    prefix = "!llvm." if result.startswith(("struct", "array", "ptr")) else ""
    return None if result == "void" else ir.Type.parse(prefix + result)


class _Unwinding:
    def __init__(
        self, entry: ir.Operation, guards: Guards, dma_functions: DmaFunctions, capacity: int
    ) -> None:
        self.capacity = capacity
        self.entry, self.module, self.guards = entry, entry.parent, guards
        self.word, self.pointer = ir.IntegerType.get_signless(64), llvm.PointerType.get()
        self.functions = ops.functions(self.module)
        # The kind of a piece of work in flight is 1 plus the index here of its wait function.
        self.waits = [_CLOSE, *dict.fromkeys(wait for _, wait in dma_functions)]
        self.starts = dict(dma_functions)
        self.bodies = {name: ops.walk(op) for name, op in self.functions.items()}

    def run(self) -> list[str]:
        self.faulting = self._faulting()
        if not self.faulting:
            return []
        self._add_runtime()
        self.jobs_fault = any(name.startswith(JOB_PREFIX) for name in self.faulting)
        for name in self.faulting:
            self._add_context(name, self.functions[name])
        for name, op in self.pointers if self.pointers_fault else ():
            with ir.InsertionPoint(op), op.location:  # cast back to the type that its users expect
                signature = self.functions[name].attributes["function_type"].value
                address = func.constant(signature, name)
                Tracker().supersede(op, self._cast(address, op.result.type).owner)
        return list(self.faulting)

    def _faulting(self) -> dict[str, None]:
        """The functions that need a context: those that guard, allocate or free, and their callers.

        A call through a pointer could reach any function whose address is taken.
        """
        callers: dict[str, list[str]] = {}
        direct, through_pointers = [], []
        self.pointers: list[tuple[str, ir.Operation]] = []
        for name, body in self.bodies.items():
            for op in body:
                if op.name in (ops.GUARD, "memref.alloc", "memref.dealloc"):
                    direct.append(name)
                elif op.name == "func.call":
                    callers.setdefault(callee_name(op), []).append(name)
                elif op.name == "func.call_indirect":
                    through_pointers.append(name)
                elif op.name == "func.constant":
                    self.pointers.append((op.attributes["value"].value, op))
        address_taken, faulting = dict(self.pointers), dict.fromkeys(direct)
        pending = list(faulting)
        for name in pending:
            others = [*address_taken, *through_pointers] if name in address_taken else []
            for other in (*callers.get(name, ()), *others):
                if other not in faulting and ops.has_body(self.functions[other]):
                    faulting[other] = None
                    pending.append(other)
        self.pointers_fault = not faulting.keys().isdisjoint(address_taken)
        return faulting

    def _add_runtime(self) -> None:
        """Adds unwinding.mlir, and builds `finish`, which depends on the kernel's DMA functions."""
        runtime = ir.Module.parse(Path(__file__).with_suffix(".mlir").read_text())
        present = ir.SymbolTable(self.module)
        for op in ops.children(runtime.body):
            if ops.symbol_name(op) not in present:  # a kernel may declare `malloc` itself
                ops.body(self.module).append(op)
        finish = self.functions[_FINISH] = ops.functions(self.module)[_FINISH]
        block = finish.regions[0].blocks.append(self.word, self.word)
        regions.set_signature(finish, [self.word] * 2, [])
        with ir.InsertionPoint(block):
            for kind, wait in enumerate(self.waits, 1):
                if wait in self.functions:
                    is_kind = build.compare("eq", block.arguments[1], self._word(kind))
                    with build.only_if(is_kind):
                        func.CallOp([], wait, self._wait_arguments(wait, block.arguments[0]))
            func.ReturnOp([])
        self.bodies[_FINISH], self.faulting[_FINISH] = ops.walk(finish), None

    def _takes_channel(self, wait: str) -> bool:
        return len(self.functions[wait].attributes["function_type"].value.inputs) == 2

    def _work(self, call: ir.Operation) -> ir.Value:
        """The word that lists a DMA start or wait in the context: its tag, and any channel."""
        callee, tag = callee_name(call), self._as_word(call.operands[0])
        if not self._takes_channel(self.starts.get(callee, callee)):
            return tag
        channel = self._as_word(call.operands[CHANNEL_ARGUMENT if callee in self.starts else 1])
        return arith.addi(arith.muli(tag, self._word(CHANNELS)), channel)

    def _wait_arguments(self, wait: str, work: ir.Value) -> list[ir.Value]:
        work, channels = build.as_indices(work), build.constant(CHANNELS)
        if not self._takes_channel(wait):
            return [work]
        return [arith.divui(work, channels), arith.remui(work, channels)]

    def _add_context(self, name: str, function: ir.Operation) -> None:
        self.name = name
        block, signature = ops.body(function), function.attributes["function_type"].value
        argument = block.add_argument(self.pointer, function.location)
        regions.set_signature(function, [*signature.inputs, self.pointer], signature.results)
        is_root = function == self.entry or name.startswith((JOB_PREFIX, _FINISH))
        with ir.InsertionPoint.at_block_begin(block), function.location:
            self.context = argument
            if is_root:
                type_ = ir.Type.parse(_CONTEXT.format(self.capacity))
                self.context = llvm.alloca(self.pointer, self._word(1), type_)
                self._runtime("begin", [argument, self._word(self.capacity)])
            if name.startswith(JOB_PREFIX):  # what it reads may come from a job that failed
                self._leave_if_failed()
        for op in self.bodies[name]:
            if op.name.startswith((ops.GUARD, "memref.", "func.")) and op != function:
                with ir.InsertionPoint(op), op.location:
                    self._rewrite(op, is_root)

    def _rewrite(self, op: ir.Operation, is_root: bool) -> None:
        name = op.name
        if name == ops.GUARD:
            failing, *numbers = op.operands
            self._leave_if(failing, op.attributes[SITE].value, numbers)
            op.erase()
        elif name == "memref.alloc":
            self._allocation(op)
        elif name == "memref.dealloc" or (name == "memref.store" and _stores_escaping_buffer(op)):
            self._drop(self._address(op.operands[0]), _MEMORY)
        elif name == "func.call":
            self._call(op)
        elif name == "func.call_indirect" and self.pointers_fault:
            self._indirect_call(op)
        elif name == "func.return" and is_root:
            for result in filter(ops.is_memref, op.operands):
                self._drop(self._address(result), _MEMORY)
            self._runtime("clean_up", [])

    def _allocation(self, op: ir.Operation) -> None:
        """Guards an allocation, and lists it in the context."""
        type_, zero = op.result.type, build.constant(0)
        dynamic = sum(map(type_.is_dynamic_dim, range(type_.rank)))
        # A size may be negative if the allocation was hoisted out of code that does not run.
        build.set_operands(op, [arith.maxsi(size, zero) for size in list(op.operands)[:dynamic]])
        sizes = ops.mixed(type_.shape, iter(list(op.operands)))
        size = build.saturated_product([*sizes, ops.element_bytes(type_.element_type) or 1])
        too_large = build.compare("sgt", size, build.constant(_MAX_BYTES))
        self._leave_if(too_large, self.guards.site_number(op, faults.TOO_LARGE), [])
        with ir.InsertionPoint.after(op):
            address = self._address(op.result)
            failed = build.compare("eq", address, self._word(0))
            if MANUAL not in op.attributes or Flow([op.result], self.functions).is_freed:
                failed = arith.ori(failed, self._hold(address, _MEMORY))
            self._leave_if(failed, self.guards.site_number(op, faults.NO_MEMORY), [size])

    def _call(self, op: ir.Operation) -> None:
        callee, after = callee_name(op), ir.InsertionPoint.after(op)
        if callee in self.starts or (callee in self.waits and self.name != _FINISH):
            kind = self.waits.index(self.starts.get(callee, callee)) + 1
            self._drop(self._work(op), kind)
        if callee in self.starts or callee == _OPEN:
            wait = self.starts.get(callee, _CLOSE)
            with after:
                work = self._as_word(op.result) if callee == _OPEN else self._work(op)
                failed = self._hold(work, self.waits.index(wait) + 1)
                site = self.guards.site_number(op, faults.NO_MEMORY)
                self._leave_if(failed, site, [build.constant(0)])
        if callee in self.faulting and callee.startswith(JOB_PREFIX):
            _with_operands(op, [*op.operands, llvm.load(self.pointer, self.context)])
        elif callee in self.faulting or (callee in (_WAIT, _CLOSE) and self.jobs_fault):
            if callee in self.faulting:
                _with_operands(op, [*op.operands, self.context])
            with after:
                self._leave_if_failed()
        elif self.pointers_fault and any(isinstance(v.type, ir.FunctionType) for v in op.operands):
            cause = "a function that allocates or may fault cannot be called back by outside code"
            raise Refusal(cause, places.quote(op, self.guards.source))

    def _indirect_call(self, op: ir.Operation) -> None:
        """Passes the context to any callee. A function outside the kernel ignores it."""
        pointer, *arguments = op.operands
        type_ = ir.FunctionType.get([*pointer.type.inputs, self.pointer], pointer.type.results)
        after = ir.InsertionPoint.after(op)
        _with_operands(op, [self._cast(pointer, type_), *arguments, self.context])
        with after:
            self._leave_if_failed()

    def _leave_if_failed(self) -> None:
        record = llvm.load(self.pointer, self.context)
        site = llvm.load(self.word, record, ordering=llvm.AtomicOrdering.acquire, alignment=8)
        self._leave_if(build.compare("ne", site, self._word(0)), 0, [])

    def _leave_if(self, failing: ir.Value, site: int, numbers: list[ir.Value]) -> None:
        """Structured code cannot return, so `unreachable` stands in until `return_after_faults`."""
        # Inlining the region of a guard that always fails would drop its `unreachable`.
        blocks = scf.ExecuteRegionOp([], no_inline=True).regions[0].blocks
        test, leave, go_on = (blocks.append() for _ in range(3))
        with ir.InsertionPoint(test):
            cf.CondBranchOp(failing, [], [], leave, go_on)
        with ir.InsertionPoint(leave):
            words = [*map(self._as_word, numbers), self._word(0), self._word(0)]
            self._runtime("fail", [self._word(site), *words[:2]])
            llvm.UnreachableOp()
        scf.YieldOp([], ip=ir.InsertionPoint(go_on))

    def _hold(self, value: ir.Value, kind: int) -> ir.Value:
        """Lists `value` in the context. The result is true if the list could not grow."""
        bit = ir.IntegerType.get_signless(1)
        held = self._runtime("hold", [value, self._word(kind)], bit).result
        return arith.xori(held, build.constant(1, bit))

    def _drop(self, value: ir.Value, kind: int) -> None:
        self._runtime("drop", [value, self._word(kind)])

    def _runtime(self, name: str, arguments: list[ir.Value], *results: ir.Type) -> ir.Operation:
        return func.CallOp(list(results), RUNTIME_PREFIX + name, [*arguments, self.context])

    def _address(self, buffer: ir.Value) -> ir.Value:
        """What `malloc` returned for the buffer, which is the first word of its descriptor."""
        if not ops.is_ranked(buffer):
            descriptor = self._cast(buffer, ir.Type.parse("!llvm.struct<(i64, ptr)>"))
            return llvm.load(self.word, llvm.extractvalue(self.pointer, descriptor, [1]))
        sizes = f", array<{buffer.type.rank} x i64>" * 2 * (buffer.type.rank > 0)
        descriptor = self._cast(buffer, ir.Type.parse(f"!llvm.struct<(ptr, ptr, i64{sizes})>"))
        return llvm.ptrtoint(self.word, llvm.extractvalue(self.pointer, descriptor, [0]))

    def _cast(self, value: ir.Value, type_: ir.Type) -> ir.Value:
        """Both types must lower to the same LLVM type, so that the cast disappears."""
        return builtin.UnrealizedConversionCastOp([type_], [value]).result

    def _word(self, number: int) -> ir.Value:
        return build.constant(number, self.word)

    def _as_word(self, index: ir.Value) -> ir.Value:
        return arith.index_cast(self.word, index)


def _with_operands(call: ir.Operation, operands: list[ir.Value]) -> None:
    Tracker().supersede(call, regions.recreated(call, call.results.types, operands))


def _stores_escaping_buffer(store: ir.Operation) -> bool:
    """Whether `store` puts a reference to a buffer in memory that outlives the call."""
    container = effects.underlying(store.operands[1])
    return ops.is_memref(store.operands[0]) and ops.producer(container, *ops.ALLOCATIONS) is None
