"""Declares a statement once, for the argument checks, the suggestions and the reference page."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...language.kinds import Kind, Known, Parameter, Signature
from ...transforms.context import TransformContext
from ..kept_calls import KeptCall, kept_if_needed
from ..values import Value


@dataclass(frozen=True)
class Statement:
    signature: Signature
    implementation: Callable[..., Value]
    is_pure: bool = False  # it only computes a value, and needs no kernel
    is_query: bool = False  # it changes nothing, so a `try` need not save anything for it

    @property
    def is_built_in(self) -> bool:
        return self.implementation.__module__.startswith("transform_interp.")

    @property
    def documentation(self) -> str:
        return inspect.getdoc(self.implementation) or ""

    def __call__(self, context: TransformContext, *arguments: Value, **named: Value) -> Value:
        """Lets one statement call another. The kinds of the arguments are not checked."""
        if not context.request.until:
            return self.implementation(context, *arguments, **named)
        names = (parameter.name for parameter in self.signature.parameters)
        given = [pair for pair in (*zip(names, arguments), *named.items()) if pair[1] is not None]
        call = KeptCall(list(context.callers), self.signature.name, given)
        with kept_if_needed(context, call, self.is_built_in):
            return self.implementation(context, *arguments, **named)


def statement(
    name: str,
    *parameters: Parameter,
    returns: Kind | Callable[[Sequence[Known | None]], Known] = Kind.NOTHING,
    variadic: bool = False,
    pure: bool = False,
    query: bool = False,
) -> Callable[[Callable[..., Value]], Statement]:
    """The decorated function takes the context, then the parameters by name."""
    signature = Signature(name, parameters, returns, variadic)
    return lambda implementation: Statement(signature, implementation, pure, pure or query)
