"""A kernel in the `gpu` dialect, on flat buffers, as upstream's conversion to SPIR-V takes it."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import arith, gpu, memref

from ...errors import Refusal
from ...payload import ops
from ..gpu.machine import GLOBAL, PRIVATE, SHARED, BufferParameter, Machine, Memory
from ..gpu.numbers import Int, i32

_CLASSES = {GLOBAL: "StorageBuffer", SHARED: "Workgroup", PRIVATE: "Function"}


class VulkanMachine(Machine):
    """The scalars are the words of one more buffer, which is the last of `buffers`."""

    def __init__(
        self, module: ir.Operation, name: str, buffers: Sequence[BufferParameter], threads: int
    ) -> None:
        self._buffers, self._scalars = buffers, 0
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

    def buffer(self, number: int) -> Memory:
        return Memory(GLOBAL, self._buffers[number].element, self.entry.arguments[number])

    def add_scalar(self, kind: ir.Type) -> ir.Value:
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
        return memref.load(memory.handle, [arith.index_cast(ir.IndexType.get(), position.emit())])

    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        memref.store(value, memory.handle, [arith.index_cast(ir.IndexType.get(), position.emit())])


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
