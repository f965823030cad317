"""Catches the mistakes of a plug-in's author where they are made, so that errors can name them."""

import inspect
import pkgutil
from collections.abc import Iterable
from dataclasses import replace
from functools import wraps
from typing import Any

from mlir import ir

from ..backends.backend import Backend
from ..backends.compiler import Compiler
from ..ir.handles import Handle
from ..language.kinds import Kind, Parameter
from ..language.parser import KEYWORDS
from ..program.op_model import OpModel
from ..program.plugins import Plugin
from ..program.targets import Target
from ..schedule.statements.declaration import Statement
from ..schedule.values import Value, kind_of
from ..support.errors import PluginError, Refusal
from ..transforms.context import TransformContext
from ..transforms.pipelining.engine import Engine, EngineSpec
from ..transforms.rewriting.passes import why_invalid


def checked(plugin: Plugin) -> Plugin:
    """Checks the declarations now. The result's statements also check what each call did."""
    _all_are(plugin.statements, Statement, "a function under @statement")
    _all_are(plugin.op_models, OpModel, "an OpModel")
    _all_are(plugin.targets, Target, "a Target")
    for target in plugin.targets:
        for reference, base in ((target.backend, Backend), (target.compiler, Compiler)):
            if not _is_subclass(pkgutil.resolve_name(reference), base):
                raise PluginError(f"{reference} is not a subclass of {base.__name__}")
    for engine in plugin.engines:
        spec = vars(engine).get("spec") if _is_subclass(engine, Engine) else None
        if not isinstance(spec, EngineSpec):
            raise PluginError(f"{engine!r} is not an Engine with a `spec` of its own")
        if not all(isinstance(items, tuple | list) for items in (spec.families, spec.options)):
            raise PluginError(f"the families and options of engine `{spec.name}` must be tuples")
        _check_parameters(spec.options)
    return replace(plugin, statements=list(map(_checked_statement, plugin.statements)))


def _is_subclass(value: object, base: type) -> bool:
    return isinstance(value, type) and issubclass(value, base)


def _all_are(items: Iterable[Any], type_: type, description: str) -> None:
    for item in items:
        if not isinstance(item, type_):
            raise PluginError(f"{item!r} is not {description}")


def _check_parameters(parameters: Iterable[Parameter]) -> None:
    _all_are(parameters, Parameter, "a Parameter")
    for each in parameters:
        _all_are((each.kind, each.item_kind), Kind, f"a Kind, in the parameter '{each.name}'")


def _checked_statement(statement: Statement) -> Statement:
    signature, function = statement.signature, statement.implementation
    name, returns = signature.name, signature.returns
    if not name.isidentifier() or name in (*KEYWORDS, "true", "false", "target"):
        raise PluginError(f"{name!r} cannot name a statement: it is a keyword, or no identifier")
    _check_parameters(signature.parameters)
    if isinstance(returns, type) or not callable(returns):  # a function may compute the kind
        _all_are([returns], Kind, "a Kind")
    required = [each for each in signature.parameters if not each.optional]
    for given in (required, signature.parameters):
        try:
            inspect.signature(function).bind("context", **{each.name: 0 for each in given})
        except TypeError as error:
            raise PluginError(f"the function does not fit `{signature}`: {error}") from None

    @wraps(function)
    def checking(context: TransformContext, *arguments: Value, **named: Value) -> Value:
        result = function(context, *arguments, **named)
        if isinstance(returns, Kind) and not (kind_of(result) & returns & ~Kind.TARGET):
            cause = f"the plug-in returned {type(result).__name__}, but declares {returns}"
            raise Refusal(cause, fix="correct its `returns=`; `tracker.handle(ops)` makes a handle")
        if isinstance(result, Handle) and not all(type(op) is ir.Operation for op in result.live()):
            raise Refusal("a handle must hold `ir.Operation`s, such as `view.operation`")
        if details := why_invalid(context.module, context.source):
            raise Refusal("the plug-in left invalid IR", details)
        return result

    return replace(statement, implementation=checking)
