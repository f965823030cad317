"""Hopper's asynchronous instructions. An address is a byte's position in shared memory."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import llvm

from ....ir import ops
from ...gpu.emitter import Memory
from ...gpu.integers import Int, i32, i64
from ..intrinsics import asm, intrinsic

_SWIZZLE_MODES = {128: 1, 64: 2, 32: 3}  # by a panel's width in bytes
_DESCRIPTOR_UNIT = 16  # a descriptor counts bytes in units of this many


def address_of(memory: Memory, elements: Int | int = 0) -> Int:
    """The address that is so many elements past the memory's start, with no swizzling."""
    size = ops.element_bytes(memory.element) or 1
    return Int.of(llvm.ptrtoint(i32(), memory.handle)) + (memory.start + elements) * size


def is_elected() -> ir.Value:
    """Whether this is the one lane, always the same, that its warp elects."""
    flag = ir.IntegerType.get_signless(1)
    pair = intrinsic("elect.sync", [Int(-1).emit()], llvm.StructType.get_literal([i32(), flag]))
    return llvm.extractvalue(flag, pair, [1])


def proxy_fence() -> None:
    """Orders ordinary accesses to shared memory before later ones by TMA and `wgmma`."""
    asm("fence.proxy.async.shared::cta;", "")


def set_register_limit(count: int, raises: bool) -> None:
    intrinsic(f"setmaxnreg.{'inc' if raises else 'dec'}.sync.aligned.u32", [Int(count).emit()])


def initialize(mbarrier: Int, arrivals: int) -> None:
    asm(f"mbarrier.init.shared::cta.b64 [$0], {arrivals};", "r", [mbarrier.emit()])


def arrive(mbarrier: Int, expected_bytes: int = 0) -> None:
    """The phase then also waits until TMA has written `expected_bytes`."""
    if expected_bytes:
        text = f"mbarrier.arrive.expect_tx.shared::cta.b64 _, [$0], {expected_bytes};"
    else:
        text = "mbarrier.arrive.shared::cta.b64 _, [$0];"
    asm(text, "r", [mbarrier.emit()])


def expect_bytes(mbarrier: Int, count: int) -> None:
    asm(f"mbarrier.expect_tx.relaxed.cta.shared::cta.b64 [$0], {count};", "r", [mbarrier.emit()])


def expect_async_copies(mbarrier: Int) -> None:
    """Makes the phase also wait for this thread's `cp.async`s so far. It is no arrival."""
    asm("cp.async.mbarrier.arrive.shared::cta.b64 [$0];", "r", [mbarrier.emit()])


def await_phase(mbarrier: Int, parity: Int) -> None:
    text = (
        "{\n.reg .pred done;\nretry:\n"
        "mbarrier.try_wait.parity.shared::cta.b64 done, [$0], $1;\n"
        "@!done bra retry;\n}"
    )
    asm(text, "r,r", [mbarrier.emit(), parity.emit()])


def prefetch_map(tensor_map: ir.Value) -> None:
    asm("prefetch.tensormap [$0];", "l", [tensor_map])


def load_box(tensor_map: ir.Value, corner: Sequence[Int], destination: Int, mbarrier: Int) -> None:
    name = f"cp.async.bulk.tensor.{len(corner)}d.shared::cluster.global"
    text = f"{name}.mbarrier::complete_tx::bytes [$1], [$0, {_list(3, len(corner))}], [$2];"
    numbers = [number.emit() for number in (destination, mbarrier, *reversed(corner))]
    asm(text, "l" + ",r" * len(numbers), [tensor_map, *numbers])


def store_box(tensor_map: ir.Value, corner: Sequence[Int], source: Int) -> None:
    name = f"cp.async.bulk.tensor.{len(corner)}d.global.shared::cta.bulk_group"
    numbers = [number.emit() for number in (source, *reversed(corner))]
    text = f"{name} [$0, {_list(2, len(corner))}], [$1];"
    asm(text, "l" + ",r" * len(numbers), [tensor_map, *numbers])


def commit_stores() -> None:
    asm("cp.async.bulk.commit_group;", "")


def await_stores(left: int, only_reads: bool) -> None:
    """Waits for this thread's groups of stores but the last `left`, or just for their reads."""
    asm(f"cp.async.bulk.wait_group{'.read' * only_reads} {left};", "")


def matrix_descriptor(first: Int, panel_bytes: int, panel_stride: int) -> ir.Value:
    """Describes to `wgmma` the matrix that begins at the address `first`.

    Two strides tell where the rest is: that to the next 8 rows, and that to the next panel.
    """
    start = Int(0, first.value) // _DESCRIPTOR_UNIT % (1 << 14)
    start += first.offset // _DESCRIPTOR_UNIT + (panel_stride // _DESCRIPTOR_UNIT << 16)
    high = _SWIZZLE_MODES[panel_bytes] << 30 | 8 * panel_bytes // _DESCRIPTOR_UNIT
    words = llvm.mlir_poison(ir.VectorType.get([2], i32()))
    for position, word in enumerate((start, Int(high))):
        words = llvm.insertelement(words, word.emit(), Int(position).emit())
    return llvm.bitcast(i64(), words)


def multiply(
    element: ir.Type,
    sums: list[ir.Value],
    a: ir.Value | list[ir.Value],
    b: ir.Value,
    transposed: tuple[bool, bool],
    adds: bool,
) -> list[ir.Value]:
    """Starts `sums += a @ b`, for 64 rows and a depth of 16. `a` is a descriptor or a fragment.

    Unless it `adds`, it overwrites the sums.
    """
    count, in_registers = len(sums), isinstance(a, list)
    inputs = [*a, b] if isinstance(a, list) else [a, b]
    start = 2 * count if adds else count
    first = _list(start, 4) if in_registers else f"${start}"
    flags = ", ".join(str(int(flag)) for flag in transposed[in_registers:])
    name = f"wgmma.mma_async.sync.aligned.m64n{2 * count}k16.f32.{element}.{element}"
    second = f"${start + len(inputs) - 1}"
    text = f"{name} {_list(0, count)}, {first}, {second}, {int(adds)}, 1, 1, {flags};"
    constraints = ",r,r,r,r,l" if in_registers else ",l,l"
    if adds:
        return _updating(sums, text, constraints, inputs)
    return asm(text, ",".join(["=f"] * count) + constraints, inputs, [v.type for v in sums])


def begin_multiplies() -> None:
    """Orders the accesses to registers before the multiplies that follow."""
    intrinsic("wgmma.fence.sync.aligned", [])


def commit_multiplies() -> None:
    intrinsic("wgmma.commit_group.sync.aligned", [])


def await_multiplies(left: int, sums: Sequence[ir.Value] = ()) -> list[ir.Value]:
    """Waits for all but the last `left` groups. Use the `sums` that this returns afterwards."""
    return _updating(sums, f"wgmma.wait_group.sync.aligned {left};")


def pinned(values: Sequence[ir.Value]) -> list[ir.Value]:
    """The same values, which LLVM must compute before the next asynchronous instruction."""
    return _updating(values, "")


def _updating(
    values: Sequence[ir.Value], text: str, constraints: str = "", inputs: Sequence[ir.Value] = ()
) -> list[ir.Value]:
    """Inlines PTX that updates `values` in their registers."""
    outputs = ["=f" if isinstance(value.type, ir.FloatType) else "=r" for value in values]
    tied = ",".join([*outputs, *map(str, range(len(values)))])
    return asm(text, tied + constraints, [*values, *inputs], [value.type for value in values])


def _list(first: int, count: int) -> str:
    return "{" + ", ".join(f"${number}" for number in range(first, first + count)) + "}"
