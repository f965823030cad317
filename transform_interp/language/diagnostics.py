"""The mistakes that the checker finds in a schedule, as plain data that an editor can show."""

from dataclasses import dataclass

from ..support.errors import ScheduleError
from .syntax import Span

MAX_DIAGNOSTICS = 100


@dataclass(frozen=True)
class Diagnostic:
    message: str
    span: Span
    notes: tuple[str, ...] = ()

    @staticmethod
    def of(error: ScheduleError) -> "Diagnostic":
        """An error with no syntax node, such as a syntax error, spans one character."""
        span = error.place
        if not isinstance(span, Span):
            span = Span(**vars(span), end_column=span.column + 1)
        return Diagnostic(error.cause, span, error.notes)
