"""What a linalg op's body does with each accumulator, however that is spelled.

An output is *combined* if the order of its terms does not matter: `acc - x` is a sum, and on
integers `x > acc ? x : acc` is a maximum.

An output is *selected* if it takes a term when a comparison says so, like the index of an argmax.
Then the order matters, since it breaks ties, and that holds even for a maximum of floats: 0.0 and
-0.0 compare equal. The comparison is understood by running it on each relation that a term can have
to its accumulator: less, equal, greater, and a NaN on either side.
"""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass

from mlir import ir

from . import ops

# Combiners that may be applied in any order, with the name that `vector.reduction` has for each.
COMBINERS = {
    **{f"arith.{name}": name[:-1] for name in ("addf", "addi", "mulf", "muli")},
    **{f"arith.{name}": name[:-1] for name in ("andi", "ori", "xori")},
    **{f"arith.{name}": name for name in ("maximumf", "minimumf", "maxnumf", "minnumf")},
    **{f"arith.{name}": name for name in ("maxsi", "minsi", "maxui", "minui")},
}
# For ops that add to only one of their operands, that operand.
_SUMS = {"arith.subf": 0, "arith.subi": 0, "math.fma": 2}
_LOGIC = {"arith.andi": operator.and_, "arith.ori": operator.or_, "arith.xori": operator.xor}
_TESTS = ("arith.cmpf", "arith.cmpi", "math.isnan")
_RELATIONS = ("eq", "gt", "ge", "lt", "le", "ne")
_CMPF = [
    "false",
    *(f"o{r}" for r in _RELATIONS),
    "ord",
    *(f"u{r}" for r in _RELATIONS),
    "uno",
    "true",
]
_CMPI = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]

# Whether a NaN term is taken, and whether a NaN accumulator is replaced.
NanRule = tuple[bool, bool]
IGNORES_NAN, KEEPS_NAN, REPLACES_NAN = (False, False), (True, False), (False, True)
RESTARTS_AT_NAN = (True, True)


@dataclass(frozen=True)
class Selection:
    """An output takes `term` if `condition` is `taken_if`, which compares `key_term` to output
    `key`, and on a tie perhaps output `tie` to its term. Outputs are counted from 0."""

    term: ir.Value
    condition: ir.Value
    taken_if: bool
    key: int
    key_term: ir.Value
    tie: int | None
    extreme: str  # "max" or "min", followed by "si" or "ui" for integers
    nan: NanRule
    on_ties: tuple[bool, ...]  # for a smaller, an equal and a greater term of `tie`


class Accumulators:
    def __init__(self, body: ir.Block) -> None:
        self.body, self.yielded = body, list(ops.terminator(body).operands)
        self.arguments = list(body.arguments)[len(body.arguments) - len(self.yielded) :]
        # The accumulators that each value depends on.
        self.sources: dict[ir.Value, set[int]] = {a: {n} for n, a in enumerate(self.arguments)}
        self.readers = []
        for op in ops.children(body)[:-1]:
            if used := set().union(*(self.sources.get(value, ()) for value in ops.captured(op))):
                self.sources.update(dict.fromkeys(op.results, used))
                self.readers.append(op)

    def kind(self, output: int) -> str | None:
        """How the output is combined, as a value of `COMBINERS`, if it is."""
        if any(not len(op.results) for op in self.readers):
            return None
        kinds = {_kind_of(op) for op in self.updates(output) or []}
        if len(kinds) == 1:
            return kinds.pop()
        own = self.selection(output)
        if own is None or own.key != output or own.tie is not None:
            return None
        if not isinstance(own.term.type, ir.FloatType):
            return own.extreme
        ignored = {"nsz", "nnan"} if own.nan != KEEPS_NAN else {"nsz"}
        return f"{own.extreme}imumf" if ignored <= self._fast_math(own.condition) else None

    def updates(self, output: int) -> list[ir.Operation] | None:
        """The ops that combine terms into the output, if it passes through nothing else."""
        found: dict[ir.Operation, None] = {}
        pending = [self.yielded[output]]
        for value in pending:
            if value == self.arguments[output]:
                continue
            op = ops.producer(value, "arith.select", *COMBINERS, *_SUMS)
            if op is None or self.sources.get(value) != {output}:
                return None
            passed = [n for n, operand in enumerate(op.operands) if operand in self.sources]
            allowed = [[_SUMS[op.name]]] if op.name in _SUMS else [[0], [1]]
            if passed not in ([[1, 2]] if op.name == "arith.select" else allowed):
                return None
            found[op] = None
            pending += [op.operands[n] for n in passed if op.operands[n] not in pending]
        return [op for op in found if op.name != "arith.select"]

    def is_combined_alone(self, output: int) -> bool:
        """Whether the output is combined, and no other output depends on it."""
        others = (value for n, value in enumerate(self.yielded) if n != output)
        is_shared = any(output in self.sources.get(value, ()) for value in others)
        return not is_shared and self.kind(output) is not None

    def only_selects(self) -> bool:
        """Whether the accumulators are only compared and replaced, so that they seldom change."""
        return all(
            output in self.sources.get(v, ()) for output, v in enumerate(self.yielded)
        ) and all(
            op.name in ("arith.select", *_TESTS)
            or _kind_of(op).startswith(("max", "min"))
            or (op.name in _LOGIC and str(op.result.type) == "i1")
            for op in self.readers
        )

    def selections(self) -> dict[int, Selection] | None:
        """The selected outputs, if they agree with their keys and all others are combined."""
        found = {}
        for output in range(len(self.yielded)):
            own = self.selection(output)
            if own is not None and not self.is_combined_alone(output):
                found[output] = own
            elif self.kind(output) is None:
                return None
        for output, own in found.items():
            extreme, nan = self.rule_of(own.key)
            tie = own if own.tie is None else found.get(own.tie)
            if tie is None or (tie.key, tie.on_ties, tie.nan) != (own.key, own.on_ties, own.nan):
                return None
            # The key itself may treat NaN otherwise, as `maximumf` does beside `x > acc`.
            others = [KEEPS_NAN] + [REPLACES_NAN] * (own.tie is None)
            if extreme != own.extreme or nan not in [own.nan, *others * (own.nan == IGNORES_NAN)]:
                return None
            if own.key != output and own.key_term != self._term(own.key):
                return None
        return None if any(not len(op.results) for op in self.readers) else found

    def rule_of(self, key: int) -> tuple[str, NanRule]:
        """Which extreme an output keeps, and what it does with NaN."""
        if (own := self.selection(key)) is not None:
            return own.extreme if own.key == key else "", own.nan
        op = ops.producer(self.yielded[key])
        kind = "" if op is None else _kind_of(op)
        if kind.endswith("f"):
            return kind[:3], KEEPS_NAN if kind.endswith("imumf") else REPLACES_NAN
        return kind, IGNORES_NAN

    def _term(self, output: int) -> ir.Value | None:
        """The value that a single select or combiner may put in the accumulator's place."""
        op = ops.producer(self.yielded[output], "arith.select", *COMBINERS)
        choices = [] if op is None else list(op.operands)[-2:]
        terms = [value for value in choices if value not in self.sources]
        return terms[0] if len(terms) == 1 and self.arguments[output] in choices else None

    def selection(self, output: int) -> Selection | None:
        select, term = ops.producer(self.yielded[output], "arith.select"), self._term(output)
        if select is None or term is None:
            return None
        compared = sorted(self.sources.get(select.operands[0], ()))
        orders = [compared, compared[::-1]] if len(compared) == 2 else [[*compared, None]]
        found = (self._keyed(select, term, *order) for order in orders if len(order) == 2)
        return next(filter(None, found), None)

    def _keyed(
        self, select: ir.Operation, term: ir.Value, key: int | None, tie: int | None
    ) -> Selection | None:
        pairs = [(self.arguments[n], self._term(n)) for n in (key, tie) if n is not None]
        condition, taken_if = select.operands[0], select.operands[1] == term
        steps = self.steps(condition, {value for pair in pairs for value in pair})
        tests = [op for op in steps if op.name in _TESTS]
        signs = {_predicate(op)[0] for op in tests if pairs[0][0] in op.operands} & {"s", "u"}
        is_float = isinstance(pairs[0][0].type, ir.FloatType)
        if key is None or any(None in pair for pair in pairs) or not (is_float or len(signs) == 1):
            return None
        if tie is not None and isinstance(pairs[1][0].type, ir.FloatType):
            return None
        if not all(any(set(op.operands) <= set(pair) for pair in pairs) for op in tests):
            return None

        def taken(accumulator: float, candidate: float) -> tuple[bool, ...]:
            samples = ((accumulator, candidate, 1, other) for other in (0, 1, 2))
            leaves = [value for pair in pairs for value in pair]
            results = (_run(steps, dict(zip(leaves, sample)), condition) for sample in samples)
            return tuple(result == taken_if for result in results)

        never, always = (False,) * 3, (True,) * 3
        try:
            smaller, on_ties, greater = taken(1, 0), taken(1, 1), taken(1, 2)
            nans = [taken(1, math.nan), taken(math.nan, 1), taken(math.nan, math.nan)]
        except KeyError:  # the condition uses another op or value
            return None
        nans = nans if is_float else [never] * 3
        if {smaller, greater} != {never, always} or not set(nans[:2]) <= {never, always}:
            return None
        is_order = all(rule[0] != rule[2] or len(set(rule)) == 1 for rule in (on_ties, nans[2]))
        if not is_order or (nans[0] == nans[1] != nans[2]):
            return None
        extreme = ("max" if greater == always else "min") + ("" if is_float else f"{min(signs)}i")
        nan = nans[0] == always, nans[1] == always
        return Selection(term, condition, taken_if, key, pairs[0][1], tie, extreme, nan, on_ties)

    def steps(self, value: ir.Value, leaves: set[ir.Value | None]) -> list[ir.Operation]:
        """The body's ops that compute `value` from `leaves`, in order."""
        needed, found = {value}, []
        for op in reversed(ops.children(self.body)):
            if (needed - leaves).intersection(op.results):
                needed.update(op.operands)
                found.append(op)
        return found[::-1]

    def _fast_math(self, condition: ir.Value) -> set[str]:
        op = ops.producer(condition, "arith.cmpf")
        text = str(op.attributes["fastmath"]) if op and "fastmath" in op.attributes else ""
        return {flag for flag in ("nsz", "nnan") if flag in text or "<fast>" in text}


def _kind_of(op: ir.Operation) -> str:
    return "add" if op.name in _SUMS else COMBINERS.get(op.name, "")


def _predicate(test: ir.Operation) -> str:
    if test.name == "math.isnan":
        return "uno"
    return (_CMPF if test.name == "arith.cmpf" else _CMPI)[test.attributes["predicate"].value]


def _run(steps: list[ir.Operation], known: dict[ir.Value | None, float], result: ir.Value) -> bool:
    def value_of(operand: ir.Value) -> float:
        is_flag = str(operand.type) == "i1" and ops.producer(operand, "arith.constant")
        return float(str(is_flag.attributes["value"]) == "true") if is_flag else known[operand]

    for op in (op for op in steps if op.name != "arith.constant"):
        operands = [value_of(operand) for operand in op.operands]
        if op.name in _TESTS:
            known[op.result] = _holds(_predicate(op), operands[0], operands[-1])
        elif op.name == "arith.select" and str(op.result.type) == "i1":
            known[op.result] = operands[1 if operands[0] else 2]
        elif str(op.results[0].type) == "i1":
            known[op.result] = _LOGIC[op.name](*map(bool, operands))
    return bool(known[result])


def _holds(predicate: str, left: float, right: float) -> bool:
    if predicate in ("true", "false"):
        return predicate == "true"
    if math.isnan(left) or math.isnan(right):
        return predicate[0] == "u"
    if predicate in ("ord", "uno"):
        return predicate == "ord"
    return bool(getattr(operator, predicate[-2:])(left, right))
