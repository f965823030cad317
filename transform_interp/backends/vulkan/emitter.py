"""Emits a function in the `gpu` dialect on flat buffers, for upstream's conversion to SPIR-V."""

from collections.abc import Sequence
from dataclasses import replace

from mlir import ir
from mlir.dialects import arith, gpu, memref

from ...ir import ops
from ...runtime.gpu import fault_record
from ...support.errors import Refusal
from ...transforms.rewriting import build
from ..gpu.emitter import GLOBAL, PRIVATE, SHARED, BufferParameter, Memory, TargetEmitter
from ..gpu.integers import Int, i32, i64

_CLASSES = {GLOBAL: "StorageBuffer", SHARED: "Workgroup", PRIVATE: "Function"}


class VulkanEmitter(TargetEmitter):
    """The last of `buffers` holds 32-bit words: the scalars, and then the fault record."""

    def __init__(
        self, module: ir.Operation, name: str, buffers: Sequence[BufferParameter], threads: int
    ) -> None:
        self._buffers, self._scalars = buffers, 0
        self._record_start: ir.Value | None = None  # a placeholder until the scalars are counted
        types = [_array(GLOBAL, b.element, ir.ShapedType.get_dynamic_size()) for b in buffers]
        abi = "spirv.interface_var_abi"
        bindings = [{abi: ir.Attribute.parse(f"#{abi}<{buffer.binding}>")} for buffer in buffers]
        signature = ir.FunctionType.get(types, [])
        with ir.InsertionPoint(ops.body(ops.children(ops.body(module))[0])):  # the `gpu.module`
            function = gpu.GPUFuncOp(signature, name, bindings, kernel=True).operation
        size = f"#spirv.entry_point_abi<workgroup_size = [{threads}, 1, 1]>"
        function.attributes["spirv.entry_point_abi"] = ir.Attribute.parse(size)
        self.entry = function.regions[0].blocks.append(*types)
        gpu.ReturnOp([], ip=ir.InsertionPoint(self.entry))

    def finish(self) -> None:
        if any(op.name in ("scf.for", "scf.while") for op in ops.walk(self.entry.owner.operation)):
            with ir.InsertionPoint.at_block_terminator(self.entry):
                self._report_loops_cut_short()
        if self._record_start is not None:
            with ir.InsertionPoint.at_block_begin(self.entry):
                self._record_start.replace_all_uses_with(Int(self._scalars).emit())

    def _report_loops_cut_short(self) -> None:
        """Mesa's CPU driver allows a thread 65,535 loop iterations, then runs each loop once.

        So a final loop of two or three iterations, whose trip count no compiler can fold, shows
        whether any loop was cut short.
        """
        count = (_as_int(gpu.grid_dim(gpu.Dimension.x)) % 2 + 2).emit()
        zero, one = Int().emit(), Int(1).emit()
        with build.inside(build.loop(zero, count, one, [zero])) as loop:
            build.set_operands(loop.terminator, [arith.addi(loop.carried[0], one)])
        with build.only_if(build.compare("ne", loop.op.result, count)):
            record = self.fault_record()
            self.store(one, record, record.position(Int(fault_record.LOOPS_CUT_SHORT)))

    def fault_record(self) -> Memory:
        if self._record_start is None:
            with ir.InsertionPoint.at_block_begin(self.entry):
                self._record_start = Int().emit()
        return replace(self.buffer(len(self._buffers) - 1), start=Int.of(self._record_start))

    def set_atomically(self, memory: Memory, position: Int) -> ir.Value:
        bitwise_or = arith.AtomicRMWKind.ori
        return memref.atomic_rmw(bitwise_or, Int(1).emit(), memory.handle, _subscript(position))

    def buffer(self, number: int) -> Memory:
        return Memory(GLOBAL, self._buffers[number].element, self.entry.arguments[number])

    def add_scalar(self, type_: ir.Type) -> ir.Value:
        if type_ == i64():
            low, high = (arith.extui(type_, self.add_scalar(i32())) for _ in range(2))
            return arith.ori(low, arith.shli(high, build.constant(32, type_)))
        word = self.load(self.buffer(len(self._buffers) - 1), Int(self._scalars))
        self._scalars += 1
        if isinstance(type_, ir.IntegerType) and type_.width < 32:
            return arith.trunci(type_, word)
        _check_storable(type_)
        return word if type_ == i32() else arith.bitcast(type_, word)

    def shared(self, element: ir.Type, first_byte: int, count: int) -> Memory:
        with ir.InsertionPoint.at_block_begin(self.entry):
            return Memory(SHARED, element, memref.alloc(_array(SHARED, element, count), [], []))

    def private(self, element: ir.Type, count: int) -> Memory:
        with ir.InsertionPoint.at_block_begin(self.entry):
            return Memory(PRIVATE, element, memref.alloca(_array(PRIVATE, element, count), [], []))

    def thread(self) -> Int:
        return _as_int(gpu.thread_id(gpu.Dimension.x))

    def block(self) -> Int:
        x, y = gpu.Dimension.x, gpu.Dimension.y  # one axis of the grid has at most 65,535 blocks
        return _as_int(gpu.block_id(y)) * _as_int(gpu.grid_dim(x)) + _as_int(gpu.block_id(x))

    def barrier(self, threads: int) -> None:
        gpu.barrier()

    def load(self, memory: Memory, position: Int) -> ir.Value:
        return memref.load(memory.handle, _subscript(position))

    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        memref.store(value, memory.handle, _subscript(position))


def _subscript(position: Int) -> list[ir.Value]:
    return [arith.index_cast(ir.IndexType.get(), position.emit())]


def _as_int(index: ir.Value) -> Int:
    return Int.of(arith.index_cast(i32(), index))


def _check_storable(element: ir.Type) -> None:
    if str(element) not in ("f32", "i32"):
        cause = f"the Vulkan target keeps only f32 and i32 in memory, not {element}"
        raise Refusal(cause, fix="convert it on the CPU with on_host")


def _array(space: str, element: ir.Type, count: int) -> ir.Type:
    _check_storable(element)
    where = ir.Attribute.parse(f"#spirv.storage_class<{_CLASSES[space]}>")
    return ir.MemRefType.get([count], element, memory_space=where)
