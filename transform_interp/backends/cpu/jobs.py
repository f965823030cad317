"""Turns the work handed to a thread into a job: a function, and a record of its arguments."""

from mlir import ir
from mlir.dialects import func, llvm, scf

from ...ir import ops
from ...program.interface import THREAD_PREFIX
from ...transforms.rewriting.modules import symbols_of
from .outlining import outline
from .streaming import stream_stores
from .thread_engine import FUNCTIONS, STREAMING

JOB_PREFIX = "transform_interp_job_"
_RECORD_ALIGNMENT = 8


def outline_jobs(module: ir.Operation) -> bool:
    """Rewrites each job to `ticket = hand_over(thread); job(...)`. Returns whether any exist."""
    names = (THREAD_PREFIX + name for name in FUNCTIONS)
    stubs = list(filter(None, map(ops.functions(module).get, names)))
    if not stubs:
        return False
    for number, call in enumerate(reversed(_calls(module, "hand_over"))):
        region = call.parent
        if STREAMING in call.attributes:
            stream_stores(region)
        call.move_before(region)
        for ticket in region.results:
            ticket.replace_all_uses_with(call.result)
        with ir.InsertionPoint(region), region.location:
            job = scf.ExecuteRegionOp([]).operation
            ops.body(region).append_to(job.regions[0])
            ops.terminator(ops.body(job)).erase()
            scf.YieldOp([], ip=ir.InsertionPoint(ops.body(job)))
            outline(job, f"{JOB_PREFIX}{number}", module)
        region.erase()
    for call in _calls(module, "open"):
        _hoist_open_and_close(call)
    for op in stubs:  # become declarations, which the loader resolves to runtime/threads.c
        with ir.InsertionPoint(op), op.location:
            signature = op.attributes["function_type"].value
            func.FuncOp(ops.symbol_name(op), signature, visibility="private")
        op.erase()
    return True


def _calls(module: ir.Operation, name: str) -> list[ir.Operation]:
    return [op for op in ops.walk(module) if callee_name(op) == THREAD_PREFIX + name]


def callee_name(op: ir.Operation) -> str:
    """The callee of a direct call in the func or the LLVM dialect; "" for any other op."""
    is_direct = op.name in ("func.call", "llvm.call") and "callee" in op.attributes
    return op.attributes["callee"].value if is_direct else ""


def _hoist_open_and_close(opening: ir.Operation) -> None:
    """If a pipeline is inside loops, takes its thread once, around the outermost of them."""
    outermost = None
    for around in ops.ancestors(opening):
        if around.name not in ("scf.for", "scf.if", "scf.execute_region"):
            break
        outermost = around if around.name == "scf.for" else outermost
    for user in ops.users(opening.result) if outermost is not None else []:
        if callee_name(user) == THREAD_PREFIX + "close":
            opening.move_before(outermost)
            user.move_after(outermost)


def submit_jobs(module: ir.Operation) -> None:
    """Queues each job. Runs in the LLVM dialect, where a job's arguments are plain values."""
    word, pointer = ir.IntegerType.get_signless(64), llvm.PointerType.get()
    with ir.InsertionPoint(ops.body(module)):
        _declare(THREAD_PREFIX + "reserve", f"{pointer} ({word}, {word})")
        _declare(THREAD_PREFIX + "submit", f"{word} ({word}, {pointer})")
    for hand_over in _calls(module, "hand_over"):
        siblings = ops.children(hand_over.block)
        later = siblings[siblings.index(hand_over) :]
        call = next(op for op in later if callee_name(op).startswith(JOB_PREFIX))
        thread, arguments = hand_over.operands[0], list(call.operands)
        field_types = [argument.type for argument in arguments]
        record = llvm.StructType.get_literal(field_types)
        with ir.InsertionPoint(call), call.location:
            entry = _entry_for(callee_name(call), record, field_types, module)
            storage = _call(THREAD_PREFIX + "reserve", [thread, _bytes_of(record, thread)], pointer)
            packed = llvm.mlir_poison(record)
            for position, argument in enumerate(arguments):
                packed = llvm.insertvalue(packed, argument, [position])
            llvm.StoreOp(packed, storage.result, alignment=_RECORD_ALIGNMENT)
            address = llvm.mlir_addressof(pointer, entry)
            ticket = _call(THREAD_PREFIX + "submit", [thread, address], word)
        hand_over.result.replace_all_uses_with(ticket.result)
        hand_over.erase()
        call.erase()
    symbols_of(module)[THREAD_PREFIX + "hand_over"].erase()


def _bytes_of(record: ir.Type, start: ir.Value) -> ir.Value:
    """The size of `record`, as an offset from `start`, which must not be a constant.

    A constant would be folded before the data layout is known, and so would miss the padding.
    """
    pointer = llvm.PointerType.get()
    end = llvm.GEPOp(pointer, llvm.inttoptr(pointer, start), [], [1], record, None).result
    return llvm.sub(llvm.ptrtoint(start.type, end), start, llvm.IntegerOverflowFlags.none)


def _entry_for(job: str, record: ir.Type, types: list[ir.Type], module: ir.Operation) -> str:
    """Emits the function that unpacks a record and calls `job`, and returns its name."""
    with ir.InsertionPoint(ops.body(module)):
        entry = _declare(f"{job}_entry", "void (ptr)")
    block = entry.regions[0].blocks.append(llvm.PointerType.get())
    with ir.InsertionPoint(block):
        packed = llvm.load(record, block.arguments[0], alignment=_RECORD_ALIGNMENT)
        _call(job, [llvm.extractvalue(t, packed, [n]) for n, t in enumerate(types)], None)
        llvm.ReturnOp()
    return f"{job}_entry"


def _declare(name: str, signature: str) -> ir.Operation:
    function_type = ir.Type.parse(f"!llvm.func<{signature}>")
    return llvm.LLVMFuncOp(name, ir.TypeAttr.get(function_type)).operation


def _call(name: str, arguments: list[ir.Value], result: ir.Type | None) -> ir.Operation:
    return llvm.CallOp(result, arguments, [], [], callee=name).operation
