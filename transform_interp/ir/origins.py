"""For `profile`: notes in locations that say which op code came from, and what shaped it.

Every rewrite passes locations on, so the notes reach the final loops, and they are undone with
whatever a schedule takes back.
"""

from dataclasses import dataclass

from mlir import ir

from . import places

_OP, _STATEMENT = f"{places.PROFILED}op ", f"{places.PROFILED}statement "


@dataclass(frozen=True)
class Origin:
    """Numbers of source ops, and of statements with the latest first."""

    ops: frozenset[int] = frozenset()
    statements: tuple[int, ...] = ()


UNKNOWN = Origin()


def note_op(op: ir.Operation, number: int) -> None:
    op.location = ir.Location.name(f"{_OP}{number}", op.location)


def with_statement(location: ir.Location, number: int) -> ir.Location:
    return ir.Location.name(f"{_STATEMENT}{number}", location)


class Origins:
    """Reads the notes. Many ops share a location, so each is read once."""

    def __init__(self) -> None:
        self._read: dict[ir.Attribute, Origin] = {}

    def of(self, location: ir.Location) -> Origin:
        if (key := location.attr) not in self._read:
            self._read[key] = self._of(location)
        return self._read[key]

    def _of(self, location: ir.Location) -> Origin:
        if location.is_a_name():
            name = location.name_str
            if name.startswith(_OP):
                return Origin(frozenset([int(name.removeprefix(_OP))]))
            inner = self.of(location.child_loc)
            if name.startswith(_STATEMENT):
                return Origin(inner.ops, (int(name.removeprefix(_STATEMENT)), *inner.statements))
            return inner
        if location.is_a_callsite():
            return merged([self.of(location.callee), self.of(location.caller)])
        return merged(list(map(self.of, location.locations if location.is_a_fused() else [])))


def merged(origins: list[Origin]) -> Origin:
    statements = dict.fromkeys(number for origin in origins for number in origin.statements)
    return Origin(frozenset().union(*(origin.ops for origin in origins)), tuple(statements))
