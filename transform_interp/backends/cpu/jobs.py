"""Lowers the thread engine's copies to jobs: a function, and a record of its arguments."""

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
    """Make each job `ticket = hand_over(thread); job(...)`. Returns whether there are any."""
    names = (THREAD_PREFIX + name for name in FUNCTIONS)
    stand_ins = list(filter(None, map(ops.functions(module).get, names)))
    if not stand_ins:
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
        _hold_through_loops(call)
    for op in stand_ins:
        with ir.InsertionPoint(op), op.location:
            signature = op.attributes["function_type"].value
            func.FuncOp(ops.symbol_name(op), signature, visibility="private")
        op.erase()
    return True


def _calls(module: ir.Operation, name: str) -> list[ir.Operation]:
    return [op for op in ops.walk(module) if callee_name(op) == THREAD_PREFIX + name]


def callee_name(op: ir.Operation) -> str:
    """Empty unless the op is a direct call, in the func or the LLVM dialect."""
    is_direct = op.name in ("func.call", "llvm.call") and "callee" in op.attributes
    return op.attributes["callee"].value if is_direct else ""


def _hold_through_loops(opening: ir.Operation) -> None:
    """Take the thread once for all the runs of a pipeline in a loop."""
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
    """In the LLVM dialect, where a job's arguments are plain values, queue each job."""
    word, pointer = ir.IntegerType.get_signless(64), llvm.PointerType.get()
    with ir.InsertionPoint(ops.body(module)):
        _declare(THREAD_PREFIX + "reserve", f"{pointer} ({word}, {word})")
        _declare(THREAD_PREFIX + "submit", f"{word} ({word}, {pointer})")
    for hand_over in _calls(module, "hand_over"):
        siblings = ops.children(hand_over.block)
        later = siblings[siblings.index(hand_over) :]
        call = next(op for op in later if callee_name(op).startswith(JOB_PREFIX))
        thread, arguments = hand_over.operands[0], list(call.operands)
        record = llvm.StructType.get_literal([argument.type for argument in arguments])
        with ir.InsertionPoint(call), call.location:
            entry = _entry_for(callee_name(call), record, [a.type for a in arguments], module)
            room = _call(THREAD_PREFIX + "reserve", [thread, _bytes_of(record, thread)], pointer)
            packed = llvm.mlir_poison(record)
            for position, argument in enumerate(arguments):
                packed = llvm.insertvalue(packed, argument, [position])
            llvm.StoreOp(packed, room.result, alignment=_RECORD_ALIGNMENT)
            address = llvm.mlir_addressof(pointer, entry)
            ticket = _call(THREAD_PREFIX + "submit", [thread, address], word)
        hand_over.result.replace_all_uses_with(ticket.result)
        hand_over.erase()
        call.erase()
    symbols_of(module)[THREAD_PREFIX + "hand_over"].erase()


def _bytes_of(record: ir.Type, start: ir.Value) -> ir.Value:
    """Measured from an address that is not a constant. A constant would be folded at once, before
    the target's layout is known, and so without the padding that the target gives the record."""
    pointer = llvm.PointerType.get()
    end = llvm.GEPOp(pointer, llvm.inttoptr(pointer, start), [], [1], record, None).result
    return llvm.sub(llvm.ptrtoint(start.type, end), start, llvm.IntegerOverflowFlags.none)


def _entry_for(job: str, record: ir.Type, kinds: list[ir.Type], module: ir.Operation) -> str:
    """Emit the function that unpacks a record and calls `job`, and return its name."""
    with ir.InsertionPoint(ops.body(module)):
        entry = _declare(f"{job}_entry", "void (ptr)")
    block = entry.regions[0].blocks.append(llvm.PointerType.get())
    with ir.InsertionPoint(block):
        packed = llvm.load(record, block.arguments[0], alignment=_RECORD_ALIGNMENT)
        _call(job, [llvm.extractvalue(kind, packed, [n]) for n, kind in enumerate(kinds)], None)
        llvm.ReturnOp()
    return f"{job}_entry"


def _declare(name: str, signature: str) -> ir.Operation:
    kind = ir.Type.parse(f"!llvm.func<{signature}>")
    return llvm.LLVMFuncOp(name, ir.TypeAttr.get(kind)).operation


def _call(name: str, arguments: list[ir.Value], result: ir.Type | None) -> ir.Operation:
    return llvm.CallOp(result, arguments, [], [], callee=name).operation
