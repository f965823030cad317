"""Declares a built-in once, for the argument checks, the suggestions and the reference page."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...language.kinds import Kind, Known, Parameter, Signature
from ...transforms.context import TransformContext
from ..values import Value


class CutShort(Exception):
    """The request asks for no more of the schedule."""


@dataclass(frozen=True)
class Builtin:
    signature: Signature
    implementation: Callable[..., Value]

    @property
    def documentation(self) -> str:
        return inspect.getdoc(self.implementation) or ""

    def __call__(self, context: TransformContext, arguments: list[tuple[str, Value]]) -> Value:
        if len(context.calls) == context.request.most_statements:
            raise CutShort
        context.calls.append(context.call)
        if self.signature.variadic:
            return context.perform(lambda: self.implementation(context, [v for _, v in arguments]))
        return context.perform(lambda: self.implementation(context, **dict(arguments)))


def builtin(
    name: str,
    *parameters: Parameter,
    returns: Kind | Callable[[Sequence[Known | None]], Known] = Kind.NOTHING,
    variadic: bool = False,
) -> Callable[[Callable[..., Value]], Builtin]:
    """The decorated function takes the context, then the parameters by name."""
    signature = Signature(name, parameters, returns, variadic)
    return lambda implementation: Builtin(signature, implementation)
