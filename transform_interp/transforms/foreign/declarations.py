"""Adds a schedule's op models to those of the plug-ins, for the rest of one compilation."""

from dataclasses import astuple, dataclass, field, fields, replace

from mlir import ir

from ...ir import likes, op_models, ops, places
from ...program.op_model import OpModel
from ...support.errors import Place, Refusal
from ..context import TransformContext
from .allocations import disguise_allocators, finish_allocators
from .destinations import why_unsized
from .meanings import guard_later, why_unlike


@dataclass
class Declarations:
    """By name: the schedule's models, the place of each, and which have described an op."""

    models: dict[str, OpModel] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    tell_sizes: bool = False  # whether one is of an op that the kernel itself has


def occurrences(module: ir.Operation, name: str) -> list[ir.Operation]:
    return [op for op in ops.walk(module) if op_models.name_of(op) == name]


def times_named(context: TransformContext, name: str) -> int:
    """How often the schedule's files have `name` as a string."""
    files = filter(None, [context.request.schedule, *context.imports.found.values()])
    return sum(file.text.count(f'"{name}"') for file in files)


def add_model(
    context: TransformContext, model: OpModel, made: list[ir.Operation] | None = None
) -> None:
    """Refuses a model that does not fit an op of the kernel, or that contradicts an earlier one.

    Of two that agree, the one with a meaning stays. A statement that emits such ops gives those
    that it has just `made`, whose sizes need no guard.
    """
    if mistake := op_models.mistake_in(model):
        raise Refusal(f"the declaration of '{model.name}' {mistake}")
    declared = context.state(Declarations)
    is_repeated = made is not None and declared.models.get(model.name) == model
    found = (made or []) if is_repeated else occurrences(context.module, model.name)
    earlier = op_models.named(model.name)
    likes_given = {earlier and earlier.like, model.like} - {None, likes.START}
    if earlier is not None and len(likes_given) > 1:  # the better error, whether it fits or not
        check_agreement(context, earlier, model, [])
    for op in found:
        _check_fit(context, model, op)
    if earlier is not None:
        check_agreement(context, earlier, model, found)
        model = earlier if earlier.like else model
    op_models.add(model)
    declared.models[model.name] = model
    declared.places.setdefault(model.name, context.call.place)
    declared.used.update([model.name] if found else [])
    for op in found:
        if problem := why_unsized(op_models.fitted(model, op), op):
            raise Refusal(problem, places.quote(op, context.source))
        if op not in (made or ()) and not places.is_built_by_statement(op):
            guard_later(model, op)
            declared.tell_sizes = True
    if model.like in likes.ALLOCATORS:
        disguise_allocators(context.tracker, context.module)
        context.at_end(lambda: finish_allocators(context))


def _check_fit(context: TransformContext, model: OpModel, op: ir.Operation) -> None:
    fitted, quote = op_models.fitted(model, op), places.quote(op, context.source)
    if problem := op_models.mismatch(fitted, op) or why_unlike(fitted, op):
        what = f"is not like {model.like}" if model.like else "does not fit its declaration"
        types = ", ".join(str(value.type) for value in op.operands)
        notes = quote, f"its operands: ({types})"
        raise Refusal(f"'{model.name}' {what}: {problem}", *notes, fix=_fix(fitted, op))


def _fix(model: OpModel, op: ir.Operation) -> str:
    if model.asynchronous and not len(op.results) and len(op.operands) <= 2:
        return "with no token and no tag, declare the start and its wait by their effects alone"
    is_work = model.like == likes.COPY or likes.is_named_linalg(model.like or "")
    if is_work and not model.asynchronous and not all(map(likes.is_shaped, op.results)):
        return "if it returns a token, name the op that awaits that, with wait="
    return ""


def check_agreement(
    context: TransformContext, earlier: OpModel, model: OpModel, found: list[ir.Operation]
) -> None:
    def effects(of: OpModel, op: ir.Operation) -> tuple[object, ...]:
        return astuple(replace(op_models.fitted(of, op), like=None, definition=None))

    if bool(earlier.like) == bool(model.like):
        agree = astuple(earlier) == astuple(model) or _are_equal(earlier, model, found)
    else:
        agree = all(effects(earlier, op) == effects(model, op) for op in found)
    if not agree:
        place = context.state(Declarations).places.get(model.name)
        where = f"at {place}\n{place.excerpt()}" if place else "by a plug-in"
        cause = f"'{model.name}' was declared otherwise {where}"
        if place == context.call.place:
            cause = f"'{model.name}' was declared otherwise by this same statement"
        notes = [f"first: {_summary(earlier)}", f"now: {_summary(model)}"]
        if notes[0].removeprefix("first") == notes[1].removeprefix("now"):
            notes = ["the two differ in their indexing maps, element types or bodies"]
        fix = "make the two agree"
        if earlier.like and model.like:
            fix = "a name cannot stand for two different ops, so give each its own"
        raise Refusal(cause, *notes, fix=fix)


def _summary(model: OpModel) -> str:
    given = {each.name: getattr(model, each.name) for each in fields(model)[1:]}
    plain = OpModel(model.name)
    shown = (key for key in given if key != "definition" and given[key] != getattr(plain, key))
    listed = {
        key: list(given[key]) if isinstance(given[key], tuple) else given[key] for key in shown
    }
    return ", ".join(f"{key}={value}" for key, value in listed.items()) or "no effects"


def _are_equal(first: OpModel, second: OpModel, found: list[ir.Operation]) -> bool:
    pairs = [[astuple(op_models.fitted(model, op)) for model in (first, second)] for op in found]
    return bool(pairs) and all(one == other for one, other in pairs)
