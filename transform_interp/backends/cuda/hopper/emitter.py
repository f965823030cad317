"""Emits a GPU function that may take tensor maps, and notes its writes to shared memory."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import llvm

from ...gpu.emitter import SHARED, BufferParameter, Memory
from ...gpu.integers import Int, i32, i64
from ...gpu.panels import PANEL_ALIGNMENT
from ..emitter import CudaEmitter, _signature
from ..intrinsics import intrinsic
from . import instructions

_MAP_TYPE, _MAP_ALIGNMENT = "!llvm.array<128 x i8>", 64


class HopperEmitter(CudaEmitter):
    shared_alignment = PANEL_ALIGNMENT

    def __init__(
        self, module: ir.Operation, name: str, buffers: Sequence[BufferParameter], threads: int
    ) -> None:
        super().__init__(module, name, buffers, threads)
        self.wrote_shared = False  # since it was last cleared; a proxy fence must then follow
        self.role = 0, threads  # the barrier of the computing threads or the producer, and its size
        self._maps: list[ir.Value] = []  # placeholders until `finish` adds the parameters

    def tensor_map(self, number: int) -> ir.Value:
        with ir.InsertionPoint.at_block_begin(self.entry):
            while len(self._maps) <= number:
                self._maps.append(llvm.mlir_undef(llvm.PointerType.get()))
        return self._maps[number]

    def prefetch_maps(self) -> None:
        for tensor_map in self._maps:
            instructions.prefetch_map(tensor_map)

    def barrier(self, threads: int) -> None:
        number, size = self.role
        if threads == size:  # a constant number lets ptxas reserve fewer barriers
            intrinsic("barrier.cta.sync.aligned.count", [Int(number).emit(), Int(size).emit()])
        else:
            super().barrier(threads)

    def limit_registers(self, count: int) -> None:
        self._function.attributes["nvvm.maxnreg"] = ir.IntegerAttr.get(i32(), count)

    def finish(self) -> None:
        super().finish()
        by_value = {
            "llvm.byval": ir.TypeAttr.get(ir.Type.parse(_MAP_TYPE)),
            "llvm.align": ir.IntegerAttr.get(i64(), _MAP_ALIGNMENT),
            "nvvm.grid_constant": ir.UnitAttr.get(),
        }
        for each in self._maps:
            each.replace_all_uses_with(self.entry.add_argument(each.type, ir.Location.current))
        attributes = self._function.attributes
        attributes["function_type"] = _signature(list(self.entry.arguments.types))
        attributes["arg_attrs"] += [ir.DictAttr.get(by_value)] * len(self._maps)

    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        self.wrote_shared |= memory.space == SHARED
        super().store(value, memory, position)

    def store_vector(self, elements: Sequence[ir.Value], memory: Memory, position: Int) -> None:
        self.wrote_shared |= memory.space == SHARED
        super().store_vector(elements, memory, position)
