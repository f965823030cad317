"""Emits a GPU function in the LLVM dialect, with NVIDIA's intrinsics."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import arith, llvm

from ...ir import marks, ops
from ...program.targets import WARP, WARPGROUP
from ...transforms.rewriting import build
from ..gpu.emitter import (
    CHUNK_BYTES,
    GLOBAL,
    PRIVATE,
    SHARED,
    Address,
    Approximator,
    BufferParameter,
    ChunkCopier,
    Memory,
    Shuffler,
)
from ..gpu.integers import Bool, Int, as_value, i32, resized
from ..gpu.swizzles import BANK_BYTES
from .banks import avoid_bank_conflicts
from .intrinsics import asm, fields, intrinsic
from .pointers import advanced, advanced_by_bytes, start_copy
from .sampling import Sample

_SHARED_SYMBOL = "shared_memory"
_APPROXIMATIONS = {
    "exp2": "ex2.approx.ftz",
    "reciprocal": "rcp.approx.ftz.f",
    "rsqrt": "rsqrt.approx.ftz.f",
}
_GLOBAL_SPACE = 1
_ALL_LANES = -1  # a mask with a bit for each


class CudaEmitter(ChunkCopier, Shuffler, Approximator):
    shared_alignment = 128

    def __init__(
        self, module: ir.Operation, name: str, buffers: Sequence[BufferParameter], threads: int
    ) -> None:
        self._buffers, self._threads = buffers, threads
        self._record: ir.Value | None = None  # a placeholder until `finish` adds the parameter
        self._shared_sizes: dict[ir.Value, int] = {}
        with ir.InsertionPoint(ops.body(module)):
            if _SHARED_SYMBOL not in ir.SymbolTable(module):  # its size is given at the launch
                array = ir.Type.parse("!llvm.array<0 x i8>")
                linkage, space = ir.Attribute.parse("#llvm.linkage<external>"), marks.SHARED_SPACE
                align = self.shared_alignment
                llvm.GlobalOp(array, _SHARED_SYMBOL, linkage, alignment=align, addr_space=space)
            self._function = llvm.LLVMFuncOp(name, _signature([])).operation
        pointers = [llvm.PointerType.get(_GLOBAL_SPACE)] * len(buffers)
        self.entry = self._function.regions[0].blocks.append(*pointers)
        llvm.ReturnOp(ip=ir.InsertionPoint(self.entry))

    def finish(self) -> None:
        sample = Sample(self._threads)
        for array, size in self._shared_sizes.items():
            if size > BANK_BYTES:
                avoid_bank_conflicts(array, size, sample)
        attributes, unit = self._function.attributes, ir.UnitAttr.get()
        if self._record is not None:
            last = self.entry.add_argument(self._record.type, ir.Location.current)
            self._record.replace_all_uses_with(last)
        attributes["function_type"] = _signature(list(self.entry.arguments.types))
        attributes["nvvm.kernel"] = unit
        attributes["nvvm.reqntid"] = ir.DenseI32ArrayAttr.get([self._threads])
        # Only read-only buffers are `noalias`: LLVM may move such accesses across a barrier.
        read_only = {"llvm.noalias": unit, "llvm.readonly": unit}
        argument_attributes = [{} if buffer.written else read_only for buffer in self._buffers]
        argument_attributes += [{}] * (len(self.entry.arguments) - len(argument_attributes))
        attributes["arg_attrs"] = ir.ArrayAttr.get(list(map(ir.DictAttr.get, argument_attributes)))

    def buffer(self, number: int) -> Memory:
        return Memory(GLOBAL, self._buffers[number].element, self.entry.arguments[number])

    def add_scalar(self, type_: ir.Type) -> ir.Value:
        argument = self.entry.add_argument(_storage_type(type_), ir.Location.current)
        return _from_storage(argument, type_)

    def fault_record(self) -> Memory:
        if self._record is None:
            with ir.InsertionPoint.at_block_begin(self.entry):
                self._record = llvm.mlir_undef(llvm.PointerType.get(_GLOBAL_SPACE))
        return Memory(GLOBAL, i32(), self._record)

    def set_atomically(self, memory: Memory, position: Int) -> ir.Value:
        exchange, relaxed = llvm.AtomicBinOp.xchg, llvm.AtomicOrdering.monotonic
        pointer = _pointer(memory, position)
        return llvm.atomicrmw(exchange, pointer, Int(1).emit(), relaxed, syncscope="device")

    def shared(self, element: ir.Type, first_byte: int, count: int) -> Memory:
        start = llvm.mlir_addressof(llvm.PointerType.get(marks.SHARED_SPACE), _SHARED_SYMBOL)
        array = advanced_by_bytes(start, Int(first_byte))
        self._shared_sizes[array] = count * (ops.element_bytes(element) or 1)
        return Memory(SHARED, element, array)

    def private(self, element: ir.Type, count: int) -> Memory:
        with ir.InsertionPoint.at_block_begin(self.entry):
            array = llvm.alloca(llvm.PointerType.get(), Int(count).emit(), _storage_type(element))
        return Memory(PRIVATE, element, array)

    def thread(self) -> Int:
        return Int.of(intrinsic("read.ptx.sreg.tid.x", [], i32()))

    def block(self) -> Int:
        return Int.of(intrinsic("read.ptx.sreg.ctaid.x", [], i32()))

    def barrier(self, threads: int) -> None:
        if threads == self._threads:
            intrinsic("barrier.cta.sync.aligned.all", [Int(0).emit()])
        elif threads == WARP:
            intrinsic("bar.warp.sync", [Int(_ALL_LANES).emit()])
        else:  # one warpgroup, or else all of them but the producer
            number = self.thread() // WARPGROUP + 1 if threads == WARPGROUP else Int(0)
            intrinsic("barrier.cta.sync.aligned.count", [number.emit(), Int(threads).emit()])

    def load(self, memory: Memory, position: Int) -> ir.Value:
        loaded = llvm.load(_storage_type(memory.element), _pointer(memory, position))
        return _from_storage(loaded, memory.element)

    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        llvm.store(_to_storage(value), _pointer(memory, position))

    def is_aligned(self, memory: Memory, to_bytes: int = CHUNK_BYTES) -> Bool:
        size = ops.element_bytes(memory.element) or 1
        address = memory.start * size
        if memory.space != SHARED:  # each array there is aligned
            address += Int.of(llvm.ptrtoint(i32(), memory.handle))
        return (address % to_bytes).equals(0)

    def load_vector(self, memory: Memory, position: Int, count: int) -> list[ir.Value]:
        if count == 1:
            return [self.load(memory, position)]
        type_ = ir.VectorType.get([count], _storage_type(memory.element))
        size = count * (ops.element_bytes(memory.element) or 1)
        loaded = llvm.load(type_, _pointer(memory, position), alignment=size)
        return [_from_storage(element, memory.element) for element in _elements(loaded)]

    def store_vector(self, elements: Sequence[ir.Value], memory: Memory, position: Int) -> None:
        if len(elements) == 1:
            return self.store(elements[0], memory, position)
        size = len(elements) * (ops.element_bytes(memory.element) or 1)
        vector = _vector(list(map(_to_storage, elements)))
        llvm.store(vector, _pointer(memory, position), alignment=size)

    def approximate(self, function: str, x: ir.Value) -> ir.Value:
        return intrinsic(_APPROXIMATIONS[function], [x], x.type)

    def product_rounded_down(self, x: ir.Value, y: ir.Value) -> ir.Value:
        return intrinsic("mul.rm.f", [x, y], x.type)

    def shuffle_xor(self, value: ir.Value, mask: int) -> ir.Value:
        return _shuffled("bfly", value, Int(mask))

    def shuffle(self, value: ir.Value, lane: Int) -> ir.Value:
        return _shuffled("idx", value, lane)

    def likely(self, condition: Bool) -> Bool:
        is_known = isinstance(condition, bool)
        return condition if is_known else llvm.intr_expect(condition, as_value(True))

    def unhoisted(self, number: Int) -> Int:
        return Int.of(asm("mov.b32 $0, $1;", "=r,r", [number.emit()], [i32()])[0])

    def copy_piece(self, source: Address, destination: Address, count: int, read: Int) -> None:
        size = ops.element_bytes(source[0].element) or 1
        start_copy(_pointer(*destination), _pointer(*source), count * size, read * size)

    def copy_piece_now(self, source: Address, destination: Address, count: int, read: Bool) -> None:
        size = count * (ops.element_bytes(source[0].element) or 1)
        words = ir.VectorType.get([size // 4], i32())
        (loaded,) = build.branch(
            as_value(read),
            lambda: [llvm.load(words, _pointer(*source), alignment=size)],
            lambda: [llvm.mlir_zero(words)],
            [words],
        )
        llvm.store(loaded, _pointer(*destination), alignment=size)

    def load_matrices(self, memory: Memory, position: Int, transposed: bool) -> list[ir.Value]:
        """`position` is counted from the memory's start, which is added last.

        A lane's part of the address then stays in a register as the ring turns, and the slot's
        part goes into the instruction as a uniform register.
        """
        name = f"ldmatrix.sync.aligned.m8n8.x4{'.trans' * transposed}.b16"
        in_first_slot = _pointer(memory, Int(0, position.value))
        pointer = advanced(in_first_slot, memory.element, memory.start + position.offset)
        return _four_results(name, [pointer], i32())

    def multiply(
        self, element: ir.Type, a: list[ir.Value], b: list[ir.Value], c: list[ir.Value]
    ) -> list[ir.Value]:
        if isinstance(element, ir.BF16Type):
            return _four_results("mma.m16n8k16.row.col.bf16", [*a, *b, *c], c[0].type)
        pairs = [llvm.bitcast(ir.VectorType.get([2], element), word) for word in (*a, *b)]
        return _four_results("mma.m16n8k16.row.col.f32.f32", [*pairs, *c], c[0].type)


def _signature(types: list[ir.Type]) -> ir.Attribute:
    return ir.TypeAttr.get(ir.Type.parse(f"!llvm.func<void ({', '.join(map(str, types))})>"))


def _storage_type(type_: ir.Type) -> ir.Type:
    """The type that holds a `type_` in memory: an integer is widened to whole bytes."""
    if isinstance(type_, ir.FloatType):
        return type_
    return ir.IntegerType.get_signless(8 * (ops.element_bytes(type_) or 1))


def _to_storage(value: ir.Value) -> ir.Value:
    type_ = _storage_type(value.type)
    return value if value.type == type_ else arith.extui(type_, value)


def _from_storage(value: ir.Value, type_: ir.Type) -> ir.Value:
    return arith.trunci(type_, value) if getattr(type_, "width", 64) < 8 else value


def _pointer(memory: Memory, position: Int) -> ir.Value:
    return advanced(memory.handle, _storage_type(memory.element), position)


def _shuffled(mode: str, value: ir.Value, lane: Int) -> ir.Value:
    """Shuffles a value of any width, 32 bits at a time."""
    type_, width = value.type, value.type.width
    if width > 32:
        pair = ir.VectorType.get([2], i32())
        halves = _elements(llvm.bitcast(pair, value))
        return llvm.bitcast(type_, _vector([_shuffled(mode, half, lane) for half in halves]))
    integer = ir.IntegerType.get_signless(width)
    word = resized(arith.bitcast(integer, value), i32(), signed=False)
    arguments = [Int(_ALL_LANES).emit(), word, lane.emit(), Int(WARP - 1).emit()]
    moved = intrinsic(f"shfl.sync.{mode}.i32", arguments, i32())
    return arith.bitcast(type_, resized(moved, integer, signed=False))


def _vector(elements: Sequence[ir.Value]) -> ir.Value:
    vector = llvm.mlir_poison(ir.VectorType.get([len(elements)], elements[0].type))
    for number, element in enumerate(elements):
        vector = llvm.insertelement(vector, element, Int(number).emit())
    return vector


def _elements(vector: ir.Value) -> list[ir.Value]:
    return [llvm.extractelement(vector, Int(n).emit()) for n in range(vector.type.shape[0])]


def _four_results(name: str, arguments: list[ir.Value], element: ir.Type) -> list[ir.Value]:
    types = [element] * 4
    return fields(intrinsic(name, arguments, llvm.StructType.get_literal(types)), types)
