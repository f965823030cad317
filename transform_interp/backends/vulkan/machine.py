"""A kernel in the `gpu` dialect, on flat buffers, as upstream's conversion to SPIR-V takes it."""

from collections.abc import Sequence
from dataclasses import replace

from mlir import ir
from mlir.dialects import arith, gpu, memref

from ...ir import ops
from ...runtime.gpu import fault_record
from ...support.errors import Refusal
from ...transforms.rewriting import build
from ..gpu.machine import GLOBAL, PRIVATE, SHARED, BufferParameter, Machine, Memory
from ..gpu.numbers import Int, i32, i64

_CLASSES = {GLOBAL: "StorageBuffer", SHARED: "Workgroup", PRIVATE: "Function"}


class VulkanMachine(Machine):
    """The scalars, and then the fault record, are the words of the last of `buffers`."""

    def __init__(
        self, module: ir.Operation, name: str, buffers: Sequence[BufferParameter], threads: int
    ) -> None:
        self._buffers, self._scalars = buffers, 0
        self._record_start: ir.Value | None = None  # stands in for the number of scalar words
        kinds = [
            _array(GLOBAL, buffer.element, ir.ShapedType.get_dynamic_size()) for buffer in buffers
        ]
        bindings = [
            {
                "spirv.interface_var_abi": ir.Attribute.parse(
                    f"#spirv.interface_var_abi<{buffer.binding}>"
                )
            }
            for buffer in buffers
        ]
        holder = ops.children(ops.body(module))[0]
        with ir.InsertionPoint(ops.body(holder)):
            function = gpu.GPUFuncOp(
                ir.FunctionType.get(kinds, []), name, bindings, kernel=True
            ).operation
        size = f"#spirv.entry_point_abi<workgroup_size = [{threads}, 1, 1]>"
        function.attributes["spirv.entry_point_abi"] = ir.Attribute.parse(size)
        self.entry = function.regions[0].blocks.append(*kinds)
        gpu.ReturnOp([], ip=ir.InsertionPoint(self.entry))

    def finish(self) -> None:
        if any(op.name in ("scf.for", "scf.while") for op in ops.walk(self.entry.owner.operation)):
            with ir.InsertionPoint.at_block_terminator(self.entry):
                self._report_loops_cut_short()
        if self._record_start is not None:
            with ir.InsertionPoint.at_block_begin(self.entry):
                self._record_start.replace_all_uses_with(Int(self._scalars).emit())

    def _report_loops_cut_short(self) -> None:
        """Mesa's CPU driver gives a thread 65,535 trips in all. After that, each loop makes one.

        So a last loop of two or three trips, which no compiler can count, tells if any was cut.
        """
        trips = (_number(gpu.grid_dim(gpu.Dimension.x)) % 2 + 2).emit()
        zero, one = Int().emit(), Int(1).emit()
        with build.inside(build.loop(zero, trips, one, [zero])) as loop:
            build.set_operands(loop.terminator, [arith.addi(loop.carried[0], one)])
        with build.only_if(build.compare("ne", loop.op.result, trips)):
            record = self.fault_record()
            self.store(one, record, record.position(Int(fault_record.LOOPS_CUT_SHORT)))

    def fault_record(self) -> Memory:
        if self._record_start is None:
            with ir.InsertionPoint.at_block_begin(self.entry):
                self._record_start = Int().emit()
        return replace(self.buffer(len(self._buffers) - 1), start=Int.of(self._record_start))

    def set_atomically(self, memory: Memory, position: Int) -> ir.Value:
        return memref.atomic_rmw(
            arith.AtomicRMWKind.ori, Int(1).emit(), memory.handle, _subscript(position)
        )

    def buffer(self, number: int) -> Memory:
        return Memory(GLOBAL, self._buffers[number].element, self.entry.arguments[number])

    def add_scalar(self, kind: ir.Type) -> ir.Value:
        if kind == i64():
            low, high = (arith.extui(kind, self.add_scalar(i32())) for _ in range(2))
            return arith.ori(low, arith.shli(high, build.constant(32, kind)))
        word = self.load(self.buffer(len(self._buffers) - 1), Int(self._scalars))
        self._scalars += 1
        if isinstance(kind, ir.IntegerType) and kind.width < 32:
            return arith.trunci(kind, word)
        _check(kind)
        return word if kind == i32() else arith.bitcast(kind, word)

    def shared(self, element: ir.Type, first_byte: int, count: int) -> Memory:
        with ir.InsertionPoint.at_block_begin(self.entry):
            return Memory(SHARED, element, memref.alloc(_array(SHARED, element, count), [], []))

    def private(self, element: ir.Type, count: int) -> Memory:
        with ir.InsertionPoint.at_block_begin(self.entry):
            return Memory(PRIVATE, element, memref.alloca(_array(PRIVATE, element, count), [], []))

    def thread(self) -> Int:
        return _number(gpu.thread_id(gpu.Dimension.x))

    def block(self) -> Int:
        x, y = gpu.Dimension.x, gpu.Dimension.y  # one axis has only 65,535 of them
        return _number(gpu.block_id(y)) * _number(gpu.grid_dim(x)) + _number(gpu.block_id(x))

    def barrier(self, whole_block: bool) -> None:
        gpu.barrier()

    def load(self, memory: Memory, position: Int) -> ir.Value:
        return memref.load(memory.handle, _subscript(position))

    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        memref.store(value, memory.handle, _subscript(position))


def _subscript(position: Int) -> list[ir.Value]:
    return [arith.index_cast(ir.IndexType.get(), position.emit())]


def _number(index: ir.Value) -> Int:
    return Int.of(arith.index_cast(i32(), index))


def _check(element: ir.Type) -> None:
    if str(element) not in ("f32", "i32"):
        cause = f"the Vulkan target keeps only f32 and i32 in memory, not {element}"
        raise Refusal(cause, fix="convert it on the CPU with on_host")


def _array(space: str, element: ir.Type, count: int) -> ir.Type:
    _check(element)
    where = ir.Attribute.parse(f"#spirv.storage_class<{_CLASSES[space]}>")
    return ir.MemRefType.get([count], element, memory_space=where)
