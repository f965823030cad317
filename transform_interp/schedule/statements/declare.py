"""`declare` says what an op of the user's dialect, or an external function, does."""

import re
from dataclasses import replace

from ...ir import likes, op_models, ops
from ...ir.op_models import Declared
from ...language.kinds import Kind, Parameter
from ...program.op_model import OpModel
from ...support.errors import Refusal, suggestion
from ...transforms.context import TransformContext
from ...transforms.foreign.declarations import Declarations, add_model, occurrences, times_named
from .declaration import statement


@statement(
    "declare",
    Parameter("name", Kind.STRING),
    *(Parameter(r, Kind.LIST, Kind.INTEGER, optional=True) for r in ("reads", "writes", "updates")),
    Parameter("pure", Kind.BOOLEAN, optional=True),
    Parameter("like", Kind.STRING, optional=True),
    *(Parameter(name, Kind.INTEGER, optional=True) for name in ("view_of", "sizes_like")),
    Parameter("wait", Kind.STRING, optional=True),
    Parameter("tag", Kind.INTEGER, optional=True),
    Parameter("optional", Kind.BOOLEAN, optional=True),
)
def declare(
    context: TransformContext,
    name: str,
    reads: list[int] | None = None,
    writes: list[int] | None = None,
    updates: list[int] | None = None,
    pure: bool = False,
    like: str | None = None,
    view_of: int | None = None,
    sizes_like: int | None = None,
    wait: str | None = None,
    tag: int | None = None,
    optional: bool = False,
) -> None:
    """Says what [an op of your own](foreign-ops.md), or a function `"@name"`, does.

    `reads`, `writes` and `updates` list operands, numbered from 0. `writes` are overwritten whole,
    and `updates` may be read and written in any part. The op touches nothing else; with `pure=true`
    it touches nothing. `view_of` is the buffer that its result is a view of, and `sizes_like` the
    operand whose sizes its result has.

    `like` names an upstream op instead, whose operands, effects and meaning yours has. It can then
    be run, checked and tuned here, and still stays in the scheduled IR.

    With `wait`, the op only starts its work, and the op of that name awaits it. That takes the
    token that the start returns, or else the start's operand number `tag`.

    The declaration is trusted, and holds from here on. It is an error if it does not fit an op, or
    contradicts another. So is a name that never occurs in the kernel, unless `optional=true`.

    Handles: all stay valid.

    ```sched
    declare("npu.load", like="memref.copy", optional=true)
    declare("npu.mac", reads=[0, 1], updates=[2], optional=true)
    ```
    """
    check_name(name)
    context.replay_on_resume()
    read, written, updated = (tuple(sorted(map(int, n or ()))) for n in (reads, writes, updates))
    lists_nothing = (reads, writes, updates) != (None, None, None) and not read + written + updated
    pure = pure or (lists_nothing and view_of is None)
    stated = Declared(name, read, written, updated, pure, _number(view_of), _number(sizes_like))
    models = [stated] if like is None or stated != Declared(name) else []
    for model in models if like is None else [*models, OpModel(name, like=like)]:
        add_model(context, replace(model, asynchronous=wait is not None, tag=_number(tag)))
    if wait is not None:
        check_name(wait)
        if (known := op_models.named(wait)) is None or known.like != likes.WAIT:
            add_model(context, OpModel(wait, like=likes.WAIT))
    for each in [] if optional else filter(None, [name, wait]):
        _require_use(context, each)


def _number(given: int | None) -> int | None:
    return None if given is None else int(given)


def check_name(name: str) -> None:
    if not re.fullmatch(r"@[\w$.]{1,200}|\w{1,100}\.[\w$.]{1,200}", name, re.ASCII):
        cause = f"{name[:60]!r} is neither an op's name nor a function's"
        raise Refusal(cause, fix='write it as "dialect.op", or as "@function"')


def _require_use(context: TransformContext, name: str) -> None:
    """A name that the schedule gives again may be that of an op which a later statement makes."""

    def check() -> None:
        if name in context.state(Declarations).used or occurrences(context.module, name):
            return
        unknown = filter(op_models.is_unknown, ops.walk(context.module))
        names = sorted(set(map(op_models.name_of, unknown)))
        raise Refusal(
            f"'{name}' never occurs in the kernel{suggestion(name, names)}",
            f"ops with no declaration: {', '.join(names) or 'none'}",
            fix="correct the name, or add optional=true",
        )

    if (count := times_named(context, name)) > 1:
        context.at_end(check)
    elif count or not context.request.may_resume:  # the user's passes may have lowered the op
        check()
