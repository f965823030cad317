"""Which values are the same in every call of a kernel, such as a model's weights.

A value is constant unless it depends on something that varies: an argument that is not marked
constant, a mutable global, or an op with unknown effects. A buffer depends on all that writes it.

    func.func @f(%x, %w {transform_interp.constant}) {
      %t = linalg.transpose ins(%w)        constant
      call @layer(%x, %t)                  so is argument 1 of @layer, if every call is like this
"""

from collections.abc import Iterator

from mlir import ir

from ..ir import ops, symbols
from ..ir.loop import Loop
from ..ir.structured import Structured, is_structured
from . import effects
from .uses import Use, Uses

CONSTANT = "transform_interp.constant"  # a unit attribute of an entry's argument
_GLOBAL_READS = {
    "memref.get_global": "name",
    "ml_program.global_load": "global",
    "ml_program.global_load_const": "global",
}


def marked_arguments(function: ir.Operation) -> list[int]:
    by_argument = function.attributes.get("arg_attrs") or []
    return [number for number, attributes in enumerate(by_argument) if CONSTANT in attributes]


def reads_mutable_global(op: ir.Operation) -> bool:
    if (key := _GLOBAL_READS.get(op.name)) is None:
        return False
    attributes = ir.SymbolTable(ops.module_of(op))[op.attributes[key].value].attributes
    is_buffer = op.name == "memref.get_global"
    return "constant" not in attributes if is_buffer else "is_mutable" in attributes


class Purity:
    """Remembers which functions are pure."""

    def __init__(self) -> None:
        self.pure: dict[ir.Operation, bool] = {}

    def is_pure(self, op: ir.Operation) -> bool:
        """Whether the op's results depend only on its operands and on their contents."""
        for inner in ops.walk(op) if len(op.regions) else [op]:
            if inner.name == "func.call" and ops.has_body(callee := ops.callee_of(inner)):
                if callee not in self.pure:
                    self.pure[callee] = False  # for a recursive call
                    self.pure[callee] = self.is_pure(callee)
                is_pure = self.pure[callee]
            elif inner.name in _GLOBAL_READS:
                is_pure = not reads_mutable_global(inner)
            else:
                known = (access.buffer is not None for access in effects.own_accesses(inner))
                is_pure = inner.name == "cf.assert" or all(known)
            if not is_pure:
                return False
        return True


class Constants:
    """Answers `is_constant`. One instance may serve a whole schedule, since it remembers only which
    arguments of each function are constant, and rewrites do not change that."""

    def __init__(self) -> None:
        self._arguments: dict[tuple[str, str], set[int]] = {}  # by a function's name and type

    def is_constant(self, value: ir.Value) -> bool:
        answer = (search := _Search(self._arguments)).is_constant(value)
        search.visit_other_functions()
        return answer

    def forget(self) -> None:
        """For when arguments have been marked."""
        self._arguments.clear()


class _Search:
    """Valid while the IR does not change."""

    def __init__(self, arguments: dict[tuple[str, str], set[int]]) -> None:
        self.arguments = arguments
        self.known: dict[ir.Value, bool] = {}
        self.calls: dict[ir.Operation, dict[str | None, list[ir.Operation]]] = {}  # by module
        self.purity, self.uses = Purity(), Uses()

    def is_constant(self, root: ir.Value) -> bool:
        """A depth-first search with its own stack, since a model is a chain of thousands of ops."""
        path, seen = [(root, self._inputs(root))], {root}
        while path:
            for value in path[-1][1]:
                if value is None or self.known.get(value) is False:
                    self.known.update((each, False) for each, _ in path)
                    return False
                if value not in seen and value not in self.known:
                    seen.add(value)
                    path.append((value, self._inputs(value)))
                    break
            else:
                path.pop()
        self.known.update(dict.fromkeys(seen, True))
        return True

    def visit_other_functions(self) -> None:
        """If the search has walked a module for its calls, this saves a walk for each function."""
        for module, calls in list(self.calls.items()):
            for name, function in ops.functions(module).items():
                if name in calls and ops.has_body(function):
                    self._constant_arguments(function)

    def _inputs(self, value: ir.Value) -> Iterator[ir.Value | None]:
        """The values that `value` depends on. None stands for something that varies."""
        op, holder = ops.producer(value), ops.scope(value)
        if op is None and holder.name == "func.func":
            is_argument = value.owner == ops.body(holder)
            if not is_argument or ops.position(value) not in self._constant_arguments(holder):
                yield None
        elif op is None and (loop := Loop.of_argument(value)):
            yield from (loop.lower, loop.upper, loop.step)
            if (number := ops.position(value) - 1) >= 0:
                yield from (loop.inits[number], loop.yielded[number])
        elif op is None and holder.name == "scf.parallel":
            yield from holder.operands
        else:
            yield from self._used_by(op or holder)
        if ops.is_memref(value) and effects.underlying(value) == value:
            yield from self._written_to(value)

    def _used_by(self, op: ir.Operation) -> Iterator[ir.Value | None]:
        if not self.purity.is_pure(op):
            yield None
        if op.name in ("tensor.dim", "memref.dim") and op.operands[0].type.has_static_shape:
            return
        unread = []
        if is_structured(op) and (linalg := Structured(op)).on_tensors:
            outputs = (linalg.operands[n] for n in linalg.outputs if linalg.overwrites(n))
            unread = [v for v in outputs if v.type.has_static_shape]
        used = ops.captured(op)
        yield from (v for v in used if v not in unread or list(op.operands).count(v) > 1)

    def _written_to(self, buffer: ir.Value) -> Iterator[ir.Value | None]:
        views = set(effects.views_of(buffer))
        for op in effects.buffer_users(buffer):
            if op.name not in ("memref.dealloc", "func.return") and self._writes(op, views):
                yield from self._used_by(op)
                for around in ops.ancestors(op):
                    yield from around.operands
            elif op.name.endswith((".yield", ".br", ".cond_br", ".select", ".for", ".while")):
                yield None  # it may be written under another name

    def _writes(self, op: ir.Operation, views: set[ir.Value]) -> bool:
        if op.name == "func.call" and ops.has_body(ops.callee_of(op)):
            passed = (number for number, value in enumerate(op.operands) if value in views)
            return any(self.uses.by(op, number) != Use.READ for number in passed)
        return any(access.writes and access.buffer in views for access in effects.own_accesses(op))

    def _constant_arguments(self, function: ir.Operation) -> set[int]:
        key = symbols.qualified_name(function), str(function.attributes["function_type"])
        if key not in self.arguments:
            self.arguments[key] = set()  # for a recursive call
            calls = self._calls_in(ops.module_of(function)).get(ops.symbol_name(function), [])
            numbers = range(len(ops.body(function).arguments))
            is_entry = symbols.is_public(function) or not calls
            self.arguments[key] = {
                number
                for number in (marked_arguments(function) if is_entry else numbers)
                if all(
                    c.name == "func.call" and self.is_constant(c.operands[number]) for c in calls
                )
            }
        return self.arguments[key]

    def _calls_in(self, module: ir.Operation) -> dict[str | None, list[ir.Operation]]:
        if module not in self.calls:
            self.calls[module] = {}
            for op in ops.walk(module):
                if (name := ops.referenced_function(op)) is not None:
                    self.calls[module].setdefault(name, []).append(op)
        return self.calls[module]
