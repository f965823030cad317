"""Holds a value from the stage that computes it until the last stage that uses it."""

from mlir import ir

from ..rewriting.variables import Variables, placeholder


class Queue:
    """In iteration `i` of the pipelined loop, `at(offset)` is the value of iteration `i + offset`.

    Each entry is a variable, so the entries rotate through the loop's iter_args.
    """

    def __init__(self, variables: Variables, type_: ir.Type, first: int, last: int) -> None:
        """Values enter at the offset `first`, and are kept down to the offset `last`."""
        self._first, self._unset = first, placeholder(type_)
        self._entries = {offset: variables.new(self._unset) for offset in range(last, first + 1)}

    def put(self, value: ir.Value) -> None:
        self._entries[self._first].set(value)

    def at(self, offset: int) -> ir.Value:
        return self._entries[offset].get()

    def shift(self) -> None:
        """Emits the end of an iteration."""
        for offset, entry in self._entries.items():
            entry.set(self.at(offset + 1) if offset < self._first else self._unset)
