"""Holds a value from the stage that computes it until the last stage that uses it."""

from mlir import ir

from ..rewriting.variables import Variables, placeholder


class Queue:
    """In iteration `i` of the pipelined loop, `at(offset)` is the value of iteration `i + offset`.

    Each entry is a variable, so the entries rotate through the loop's iter_args.
    """

    def __init__(self, variables: Variables, type_: ir.Type, first: int, last: int) -> None:
        """Values enter at the offset `first`, and are kept down to the offset `last`."""
        self._variables, self._type, self._first = variables, type_, first
        self._entries = {offset: variables.new(placeholder(type_)) for offset in range(last, first)}

    def begin(self) -> None:
        """Emits the start of an iteration, in which nothing has entered yet."""
        self._entries[self._first] = self._variables.new(placeholder(self._type))

    def put(self, value: ir.Value) -> None:
        self._entries[self._first].set(value)

    def at(self, offset: int) -> ir.Value:
        return self._entries[offset].get()

    def shift(self) -> None:
        """Emits the end of an iteration."""
        for offset in range(min(self._entries), self._first):
            self._entries[offset].set(self.at(offset + 1))
