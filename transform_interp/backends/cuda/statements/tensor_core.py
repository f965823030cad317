"""The statement `tensor_core`."""

from mlir import ir

from ....ir import marks
from ....ir.handles import Handle
from ....ir.structured import Structured
from ....language.kinds import Kind, Parameter
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....schedule.statements.vectorize import hold_in_registers
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ...gpu.contraction import contraction_of

_STORES = ("threads", "tma")


@statement(
    "tensor_core",
    Parameter("op", Kind.OP),
    Parameter("store", Kind.STRING, optional=True, choices=_STORES),
)
def tensor_core(context: TransformContext, op: Handle, store: str = "threads") -> None:
    """Computes a tile of a contraction on tensor cores. It needs CUDA.

    In a `map_warps` loop it uses `ldmatrix` and `mma.sync`, and in a `map_warpgroups` loop `wgmma`.
    With `store="tma"`, [TMA writes the results](gpu-hopper.md#stores) instead of the `"threads"`.

    The inputs are both f16 or both bf16, either may be transposed, and the sums are f32. Both must
    be staged in the block, without `block` or `order`, and are then swizzled. Dimensions other than
    a matmul's three must be tiled by 1. Tile sizes are best multiples of 16, and may be ragged.

    The sums stay in registers across the loops in which nothing else touches them.
    [Elementwise ops and reductions along rows](gpu-registers.md) run on the registers too, and what
    they compute may be operand 0 of another such op, which then needs no staging.

    Handles: `op` keeps the op.

    ```sched
    # for kernels/matmul_f16.mlir on cuda:sm_80
    mm = match("contraction")
    i, j, k = tile(mm, [32, 32, 32])
    stage(mm, operand=0, at=k, space="shared")
    stage(mm, operand=1, at=k, space="shared")
    map_blocks([i, j])
    map_warps(tile(mm, [16, 32]))
    tensor_core(mm)
    ```
    """
    checks.target_has(context, context.target.has_tensor_cores, "tensor cores")
    if store not in _STORES:
        raise Refusal(f'\'store\' must be "threads" or "tma", not "{store}"')
    if store == "tma" and not context.target.has_tma:
        raise Refusal(f"the target {context.target.name} has no TMA", fix="compile for cuda:sm_90a")
    for member in checks.on_gpu(context, checks.structured_ops(context, op)):
        try:
            contraction_of(Structured(member))
        except Refusal as refusal:
            raise Refusal(refusal.cause, context.quote(member), *refusal.notes) from None
    hold_in_registers(context, op, marks.TENSOR_CORE)

    def directive() -> None:
        for member in op.members():
            member.attributes[marks.STORES_BY_TMA] = ir.UnitAttr.get()

    if store == "tma":
        context.on_buffers(directive)
