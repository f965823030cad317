"""The `precompute` statement, which has the work on constants done once."""

from mlir import ir

from ...analysis.constants import CONSTANT, Constants
from ...ir import ops
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, counted
from ...transforms.context import TransformContext
from ...transforms.precomputing.splitting import Precomputing
from .declaration import statement


@statement("precompute", Parameter("constant", Kind.LIST, Kind.INTEGER, optional=True))
def precompute(context: TransformContext, constant: list[int] | None = None) -> None:
    """Has all work that depends only on constants done once, and not in each call.

    Constants are the kernel's own, and the arguments that have the attribute
    `transform_interp.constant`. `constant` lists more such arguments, counted from 0. It takes
    effect at once, and the rest when the schedule has ended. So it also covers what later
    statements make, such as an operand that is staged outside any loop.

    Work on arguments is done once for each `kernel.bind(...)`: see [weights](weights.md). A GPU or
    a machine with no operating system does it in each call.

    Handles: all keep their ops.

    ```sched
    precompute(constant=[1])
    mm = match("linalg.matmul")
    stage(mm, operand=1, block=[0, 16])   # all of B, in panels of 16 columns
    tile(mm, [4, 16, 0])
    ```
    """
    entry, count = context.entry, len(ops.body(context.entry).arguments)
    by_argument = list(entry.attributes.get("arg_attrs") or [ir.DictAttr.get({})] * count)
    for number in constant or []:
        if not 0 <= number < count:
            has = counted(count, "argument")
            raise Refusal(f"the kernel has {has}, so no argument {number}", context.quote(entry))
        own = by_argument[number]
        named = {own[n].name: own[n].attr for n in range(len(own))}
        by_argument[number] = ir.DictAttr.get({**named, CONSTANT: ir.UnitAttr.get()})
    if constant:
        entry.attributes["arg_attrs"] = ir.ArrayAttr.get(by_argument)
        context.state(Constants).forget()
    context.replay_on_resume()
    context.state(Precomputing).call = context.call
