"""Notices when a handle comes to name more ops than it did, which shifts its indices.

    mms = match("contraction")   # two ops
    vectorize(mms[0])            # the first becomes six ops, and `mms` names all seven
    tile(mms[1], [8])            # a piece of the first op; the second is now mms[6]

A handle of our own would keep its ops from being cleaned up, so this keeps only their identities.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from mlir import ir

from ...ir.handles import Handle, Identity, Tracker


@dataclass
class _Watched:
    first_members: list[Identity]
    count: int  # when it was last looked at
    starts: list[int]  # the index at which each of the first members then began


class Growth:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._watched: WeakKeyDictionary[Handle, _Watched] = WeakKeyDictionary()

    def look_at(self, name: str, handle: Handle) -> tuple[str, bool]:
        """Says how the handle has grown since the last look, and whether its indices shifted."""
        members = handle.live()
        if (watched := self._watched.get(handle)) is None:
            first = list(filter(None, map(self._tracker.identities.get, members)))
            self._watched[handle] = _Watched(first, len(members), list(range(len(first))))
            return "", False
        before, watched.count = watched.count, len(members)
        if len(members) == before:
            return "", False
        earlier, watched.starts = watched.starts, _starts(watched.first_members, members)
        if len(members) < before:
            return "", False
        for position in range(min(len(watched.first_members), len(members))):
            has_moved = earlier[position] != watched.starts[position]
            if has_moved and (shift := self.shift(name, handle, position)):
                return f"{name} has grown from {before} to {len(members)} ops: {shift}", True
        return f"{name} now names {len(members)} ops", False

    def shift(self, name: str, handle: Handle, position: int) -> str:
        """Says so if, through growth, `handle[position]` is no part of the op that it first was."""
        watched, members = self._watched.get(handle), handle.live()
        first = watched.first_members if watched else []
        if not -len(first) <= position < len(first) < len(members):
            return ""
        pieces, picked = [Handle([identity]).live() for identity in first], members[position]
        origin = next((number for number, own in enumerate(pieces) if picked in own), None)
        if origin is None or picked in pieces[position]:
            return ""
        part = "a piece of " * (len(pieces[origin]) > 1)
        text = f"{name}[{position}] is now {part}the op that was {name}[{origin}]"
        if moved := [number for number, op in enumerate(members) if op in pieces[position]]:
            where = f"{moved[0]}" if len(moved) == 1 else f"{moved[0]}:{moved[-1] + 1}"
            text += f", and the old {name}[{position}] is {name}[{where}]"
        return text


def _starts(identities: list[Identity], members: list[ir.Operation]) -> list[int]:
    """Where the pieces of each identity begin among `members`, or -1 if none is left."""
    index = {op: number for number, op in enumerate(members)}
    pieces = (Handle([identity]).live() for identity in identities)
    return [min((index[op] for op in own if op in index), default=-1) for own in pieces]
