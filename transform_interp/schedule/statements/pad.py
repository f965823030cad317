"""`pad` pads a linalg op's operands to multiples of given sizes."""

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...transforms.context import TransformContext
from ...transforms.rewriting import build, generics, padding
from . import checks
from .declaration import statement

_MULTIPLES = Parameter("multiples", Kind.LIST, Kind.INTEGER)


@statement("pad", Parameter("op", Kind.OP), _MULTIPLES, returns=Kind.OP | Kind.BUFFER)
def pad(context: TransformContext, op: Handle, multiples: list[int]) -> Handle:
    """Pads an op's operands so that each dimension is a multiple of its entry in `multiples`.

    An entry of 0 leaves that dimension alone. Returns the `tensor.pad` ops, in operand order; an
    operand that already fits gets none. Padding a tile to its tile sizes gives it static shapes.

    The padding never affects the result, so a reduction dimension is padded only if the op sums
    products of inputs, reduces one input directly, subtracts, or [selects](language.md#reductions).
    Where no value is neutral, as with zero points, the op becomes a generic that skips the padding.

    `pad` needs tensors. It refuses an op that could fail on the padding: one that divides integers,
    loads by index or has a `while` loop, in its body or in a function that it calls.

    Handles: `op` names the op on the padded operands. The pads can be given to `multibuffer`.

    ```sched
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [6, 16, 8])
    a, b, c = pad(mm, [6, 16, 8])     # every tile is now 6 x 16 x 8
    multibuffer(b, 2)
    pipeline(k)
    ```
    """
    pads = []
    for member in checks.on_tensors(context, op):
        linalg = Structured(member)
        checks.sizes_for(context, linalg, multiples)
        if member.name != "linalg.generic" and padding.needs_mask(linalg, multiples):
            with context.building_for(member), ir.InsertionPoint(member):
                new = generics.rebuilt(context.tracker, linalg, linalg.operands, linalg.maps)
                generics.supersede(context.tracker, member, list(new.results))
            member, linalg = new, Structured(new)
        originals, uses = linalg.operands, [ops.uses(result) for result in member.results]
        with context.building_for(member):
            with ir.InsertionPoint(member):
                padded = padding.padded_operands(context, linalg, [int(m) for m in multiples])
            build.set_operands(member, padded)
            pads += [ops.producer(new) for new, old in zip(padded, originals) if new != old]
            for result, number, old_uses in zip(member.results, linalg.outputs, uses):
                if padded[number] != originals[number]:
                    result.set_type(padded[number].type)
                    with ir.InsertionPoint.after(member):
                        build.redirect(old_uses, padding.without_padding(result, originals[number]))
    return context.tracker.handle(pads)
