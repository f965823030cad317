"""Rules for what a statement returns, given its arguments. They need no MLIR, so that an editor
can apply them too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from .kinds import Kind, Known, Signature

Arguments = Sequence[Known | None]


def loop_for_each_size(arguments: Arguments) -> Known:
    """The second argument lists tile sizes, and each but 0 makes a loop."""
    sizes = arguments[1].items if arguments[1] else None
    if sizes is None or any(size.constant is None for size in sizes):
        return Known(Kind.LOOP | Kind.LIST)
    count = sum(size.constant != 0 for size in sizes)
    return Known(Kind.LOOP) if count == 1 else Known(Kind.LIST, (Known(Kind.LOOP),) * count)


@dataclass(frozen=True)
class ByOpName:
    """The first argument names an op. `kinds` has ops, and dialects whose other ops are plain.

    A misspelt name must not look like a plain op, so only a dialect without loops or buffers is
    safe to list, unless `is_op` knows every name.
    """

    kinds: Mapping[str, Kind]

    def is_op(self, name: str) -> bool:
        return name.partition(".")[0] in self.kinds

    def __call__(self, arguments: Arguments) -> Known:
        name = arguments[0] and arguments[0].constant
        if not isinstance(name, str) or "." not in name:
            return Known(Kind.HANDLE)
        return Known(self.kinds.get(name, Kind.OP if self.is_op(name) else Kind.HANDLE))


@dataclass(frozen=True)
class _Always:
    result: Known

    def __call__(self, arguments: Arguments) -> Known:
        return self.result


def without_code(signature: Signature) -> Signature:
    """`signature`, in a form that unpickles without importing the statement's module."""
    rule = signature.returns
    if isinstance(rule, Kind) or rule is loop_for_each_size:
        return signature
    if isinstance(rule, ByOpName):
        return replace(signature, returns=ByOpName(rule.kinds))
    try:
        general = rule([Known()] * len(signature.parameters))
    except Exception:  # a plug-in's rule, which may expect to know more
        return replace(signature, returns=Kind.VALUE)
    return replace(signature, returns=_Always(general))
