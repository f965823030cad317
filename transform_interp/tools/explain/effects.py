"""Says in a few words what a line of a schedule did, over all the times that it ran."""

from collections import Counter
from dataclasses import dataclass, field

from mlir import ir

from ...ir import ops, places
from ...ir.loop import LOOPS
from ...program.explanation import DefinitionSummary, LineSummary
from ...support.errors import Place, counted, printable
from ...support.sources import Source

_MAX_KINDS, _MAX_NOTES = 3, 2
_MIN_DEFINITIONS = 3  # a call that reaches fewer is summed up well enough in its own line
# Index arithmetic, views and terminators come with every rewrite, and say nothing about it.
_INCIDENTAL_STARTS = ("arith.", "math.", "affine.apply", "affine.m", "transform_interp.", "ub.")
_INCIDENTAL_ENDS = (
    *(".yield", ".return", ".index", ".dim", ".cast", ".empty", "_slice", "view", "_shape"),
    *("_mask", ".broadcast", ".extract", ".insert", ".shape_cast", ".condition"),
)


@dataclass
class Tally:
    """What happened at a line. The fields of two tallies for one line add up."""

    place: Place
    depth: int = 0
    runs: int = 0
    bound: dict[str, str] = field(default_factory=dict)  # the handles that it assigned
    made: list[str] = field(default_factory=list)  # rings and pipelines
    ops: Counter[str] = field(default_factory=Counter)  # how many more there are of each kind
    given: Counter[str] = field(default_factory=Counter)  # the kinds of the ops that it worked on
    calls: Counter[tuple[str, Place | None, str]] = field(default_factory=Counter)  # by def
    entered: Counter[Place] = field(default_factory=Counter)  # how often it called each def
    tries: list[str] = field(default_factory=list)  # why each was refused, or ""
    inner_refusals: int = 0  # of `try`s in imported defs
    grown: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failed: bool = False

    def add(self, other: "Tally") -> None:
        for name, value in vars(other).items():
            if isinstance(value, dict):
                getattr(self, name).update(value)
            elif name not in ("place", "depth"):
                setattr(self, name, getattr(self, name) + value)

    def summary(self) -> LineSummary | None:
        """None for a line that only computed a value."""
        if not (self.bound or self.calls or self.tries or self.notes or self.failed):
            return None
        by_definition: dict[tuple[str, Place], Counter[str]] = {}
        for (name, place, statement), count in self.calls.items():
            if place in self.entered and place is not None:
                by_definition.setdefault((name, place), Counter())[statement] += count
        definitions = [
            DefinitionSummary(name, place, self.entered[place], _counts(statements))
            for (name, place), statements in by_definition.items()
            if len(by_definition) >= _MIN_DEFINITIONS
        ]
        title, notes = printable(self.place.text.strip()), list(dict.fromkeys(self.notes))
        runs, effect = max(self.runs, len(self.tries), 1), "; ".join(self._effects(definitions))
        return LineSummary(
            title, self.place, self.depth, runs, effect, notes[:_MAX_NOTES], definitions
        )

    def _effects(self, definitions: list[DefinitionSummary]) -> list[str]:
        parts = [f"{name} = {text}" for name, text in self.bound.items()]
        parts += _some([_times(text, count) for text, count in Counter(self.made).items()])
        statements = Counter[str]()
        for (_, place, statement), count in self.calls.items():
            statements[statement] += count if place else 0
        parts += [_counts(+statements)] if +statements and not definitions else []
        if not self.made and (not self.bound or +statements):
            parts += [_changes(self.ops)]
        if not any(parts) and self.given:
            kinds = [f"{count} {name}" for name, count in self.given.most_common()]
            parts = [f"on {', '.join(_some(kinds))}"]
        if not any(parts) and self.calls and not self.failed:
            parts = ["applied"]
        parts += [*self.grown[-_MAX_NOTES:], self._outcome_of_tries()]
        if self.inner_refusals:
            parts.append(f"{counted(self.inner_refusals, 'try block')} refused")
        return list(dict.fromkeys(filter(None, ["refused" * bool(self.failed), *parts])))

    def _outcome_of_tries(self) -> str:
        if not (refused := list(filter(None, self.tries))):
            return "its block is applied" if self.tries and not self.calls else ""
        often = f" {len(refused)} of {len(self.tries)} times, first" * (len(self.tries) > 1)
        return f"its block is refused{often} at {printable(refused[0])}"


def _some(items: list[str]) -> list[str]:
    return items[:_MAX_KINDS] + ["..."] * (len(items) > _MAX_KINDS)


def _times(text: str, count: int) -> str:
    return text if count == 1 else f"{text} x{count}"


def _counts(statements: Counter[str]) -> str:
    return ", ".join(_times(name, count) for name, count in statements.items())


def _changes(changes: Counter[str]) -> str:
    def rank(name: str) -> tuple[int, int]:
        is_work = name.startswith(("linalg.", "func.func")) or name.endswith((".fma", ".contract"))
        return (0 if is_work else 1 if name in LOOPS else 2), -abs(changes[name])

    changed = [name for name, count in changes.items() if count]
    notable = [
        name
        for name in changed
        if not name.startswith(_INCIDENTAL_STARTS) and not name.endswith(_INCIDENTAL_ENDS)
    ]
    ranked = sorted(notable or changed, key=rank)
    return ", ".join(_some([f"{changes[name]:+} {name}" for name in ranked]))


def kind_of_op(op: ir.Operation) -> str:
    return ops.STAND_INS.get(op.name, op.name)


def briefly(members: list[ir.Operation], source: Source) -> str:
    """A single op with what tells it from others, or else how many there are of each kind."""
    if len(members) != 1:
        kinds = Counter(map(kind_of_op, members)).most_common()
        return ", ".join(_some([f"{count} {name}" for name, count in kinds])) or "nothing"
    (op,) = members
    if op.name in (*ops.ALLOCATIONS, *ops.TENSOR_ALLOCATIONS):
        return str(op.results[0].type)
    place = None if places.is_built_by_statement(op) else places.place_of(op.location, source)
    where = f" at line {place.line}" if place else ""
    step = ops.constant(op.operands[2]) if op.name == "scf.for" else None
    return kind_of_op(op) + where + (f" by {step}" if step else "")
