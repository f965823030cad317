"""A kernel in the LLVM dialect, with NVIDIA's intrinsics."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import arith, llvm

from ...ir import marks, ops
from ...program.device_plan import MAX_ELEMENTS
from ..gpu.machine import CHUNK_BYTES, GLOBAL, PRIVATE, SHARED, BufferParameter, ChunkCopier, Memory
from ..gpu.numbers import Int, Truth, i32

_SHARED_SYMBOL = "shared_memory"
_GLOBAL_SPACE = 1


class CudaMachine(ChunkCopier):
    def __init__(
        self, module: ir.Operation, name: str, buffers: Sequence[BufferParameter], threads: int
    ) -> None:
        self._buffers, self._threads = buffers, threads
        self._record: ir.Value | None = None  # stands in for the last parameter
        with ir.InsertionPoint(ops.body(module)):
            if _SHARED_SYMBOL not in ir.SymbolTable(module):  # its size is given at the launch
                kind, external = (
                    ir.Type.parse("!llvm.array<0 x i8>"),
                    ir.Attribute.parse("#llvm.linkage<external>"),
                )
                llvm.GlobalOp(
                    kind, _SHARED_SYMBOL, external, alignment=128, addr_space=marks.SHARED_SPACE
                )
            self._function = llvm.LLVMFuncOp(name, _signature([])).operation
        self.entry = self._function.regions[0].blocks.append(
            *[llvm.PointerType.get(_GLOBAL_SPACE)] * len(buffers)
        )
        llvm.ReturnOp(ip=ir.InsertionPoint(self.entry))

    def finish(self) -> None:
        attributes, unit = self._function.attributes, ir.UnitAttr.get()
        if self._record is not None:
            last = self.entry.add_argument(self._record.type, ir.Location.current)
            self._record.replace_all_uses_with(last)
        attributes["function_type"] = _signature(list(self.entry.arguments.types))
        attributes["nvvm.kernel"] = unit
        attributes["nvvm.reqntid"] = ir.DenseI32ArrayAttr.get([self._threads])
        # Only of what is read: LLVM may move the accesses of a `noalias` pointer across a barrier.
        promises = [
            {} if b.written else {"llvm.noalias": unit, "llvm.readonly": unit}
            for b in self._buffers
        ]
        promises += [{}] * (len(self.entry.arguments) - len(promises))
        attributes["arg_attrs"] = ir.ArrayAttr.get(list(map(ir.DictAttr.get, promises)))

    def buffer(self, number: int) -> Memory:
        return Memory(GLOBAL, self._buffers[number].element, self.entry.arguments[number])

    def add_scalar(self, kind: ir.Type) -> ir.Value:
        return _from_stored(self.entry.add_argument(_stored(kind), ir.Location.current), kind)

    def fault_record(self) -> Memory:
        if self._record is None:
            with ir.InsertionPoint.at_block_begin(self.entry):
                self._record = llvm.mlir_undef(llvm.PointerType.get(_GLOBAL_SPACE))
        return Memory(GLOBAL, i32(), self._record)

    def set_atomically(self, memory: Memory, position: Int) -> ir.Value:
        exchange, relaxed = llvm.AtomicBinOp.xchg, llvm.AtomicOrdering.monotonic
        return llvm.atomicrmw(
            exchange, _pointer(memory, position), Int(1).emit(), relaxed, syncscope="device"
        )

    def shared(self, element: ir.Type, first_byte: int, count: int) -> Memory:
        start = llvm.mlir_addressof(llvm.PointerType.get(marks.SHARED_SPACE), _SHARED_SYMBOL)
        return Memory(
            SHARED, element, _moved(start, ir.IntegerType.get_signless(8), Int(first_byte))
        )

    def private(self, element: ir.Type, count: int) -> Memory:
        with ir.InsertionPoint.at_block_begin(self.entry):
            return Memory(
                PRIVATE,
                element,
                llvm.alloca(llvm.PointerType.get(), Int(count).emit(), _stored(element)),
            )

    def thread(self) -> Int:
        return Int.of(_intrinsic("read.ptx.sreg.tid.x", [], i32()))

    def block(self) -> Int:
        return Int.of(_intrinsic("read.ptx.sreg.ctaid.x", [], i32()))

    def barrier(self, whole_block: bool) -> None:
        if whole_block:
            _intrinsic("barrier.cta.sync.aligned.all", [Int(0).emit()])
        else:
            _intrinsic("bar.warp.sync", [Int(-1).emit()])

    def load(self, memory: Memory, position: Int) -> ir.Value:
        return _from_stored(
            llvm.load(_stored(memory.element), _pointer(memory, position)), memory.element
        )

    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        kind = _stored(memory.element)
        llvm.store(
            value if value.type == kind else arith.extui(kind, value), _pointer(memory, position)
        )

    def is_aligned(self, memory: Memory) -> Truth:
        size = ops.element_bytes(memory.element) or 1
        return (
            (Int.of(llvm.ptrtoint(i32(), memory.handle)) + memory.start * size) % CHUNK_BYTES
        ).equals(0)

    def copy_chunk(
        self, source: Memory, at: Int, target: Memory, to: Int, asynchronous: bool
    ) -> None:
        there, here = _pointer(target, to), _pointer(source, at)
        if asynchronous:
            _intrinsic("cp.async.cg.shared.global.16", [there, here])
        else:
            words = llvm.load(ir.VectorType.get([4], i32()), here, alignment=CHUNK_BYTES)
            llvm.store(words, there, alignment=CHUNK_BYTES)

    def load_matrices(self, memory: Memory, position: Int, transposed: bool) -> list[ir.Value]:
        name = f"ldmatrix.sync.aligned.m8n8.x4{'.trans' * transposed}.b16"
        return _four(name, [_pointer(memory, position)], i32())

    def multiply(
        self, element: ir.Type, a: list[ir.Value], b: list[ir.Value], c: list[ir.Value]
    ) -> list[ir.Value]:
        if isinstance(element, ir.BF16Type):
            return _four("mma.m16n8k16.row.col.bf16", [*a, *b, *c], c[0].type)
        pairs = [llvm.bitcast(ir.VectorType.get([2], element), word) for word in (*a, *b)]
        return _four("mma.m16n8k16.row.col.f32.f32", [*pairs, *c], c[0].type)


def _signature(kinds: list[ir.Type]) -> ir.Attribute:
    return ir.TypeAttr.get(ir.Type.parse(f"!llvm.func<void ({', '.join(map(str, kinds))})>"))


def _stored(kind: ir.Type) -> ir.Type:
    if isinstance(kind, ir.FloatType):
        return kind
    return ir.IntegerType.get_signless(8 * (ops.element_bytes(kind) or 1))


def _from_stored(value: ir.Value, kind: ir.Type) -> ir.Value:
    return arith.trunci(kind, value) if getattr(kind, "width", 64) < 8 else value


def _moved(pointer: ir.Value, element: ir.Type, count: Int) -> ir.Value:
    """The constant part is a step of its own, which becomes an immediate offset."""
    # With a constant far below zero, the rest of a valid position might not fit in 32 bits.
    is_safe = count.offset >= MAX_ELEMENTS - 2**31
    for part in (Int(0, count.value), Int(count.offset)) if is_safe else (count,):
        if part.constant != 0:
            pointer = llvm.GEPOp(
                pointer.type, pointer, [part.emit()], [-(2**31)], element, None
            ).result
    return pointer


def _pointer(memory: Memory, position: Int) -> ir.Value:
    return _moved(memory.handle, _stored(memory.element), position)


def _intrinsic(name: str, arguments: list[ir.Value], result: ir.Type | None = None) -> ir.Value:
    call = llvm.CallIntrinsicOp(result, f"llvm.nvvm.{name}", arguments, [], [])
    return call.operation.result if result is not None else None


def _four(name: str, arguments: list[ir.Value], element: ir.Type) -> list[ir.Value]:
    packed = _intrinsic(name, arguments, llvm.StructType.get_literal([element] * 4))
    return [llvm.extractvalue(element, packed, [number]) for number in range(4)]
