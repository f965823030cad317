"""Where orders are carried out: in this process's own workers, or on a cluster."""

from collections.abc import Callable

from ...program.host import Host, hardware, host
from .bench import Order, measure
from .records import Failure, Timings

Outcome = list[Timings] | Failure
Done = Callable[[Outcome, str | None], None]  # also given the worker's address


class Runner:
    """This base runs each order at once, on this machine."""

    def machines(self) -> dict[str, Host]:
        """The kinds of hardware on offer, the most plentiful first."""
        return {hardware(): host()}

    def use(self, chosen: str) -> None:
        """From now on, run orders only on this hardware."""

    def wait_for_room(self) -> None:
        """Return once `start` would not have to wait."""

    def start(self, order: Order, done: Done) -> None:
        done(measure(order), None)

    def finish(self) -> None:
        """Wait for every order that was started."""

    def close(self) -> None:
        pass

    def run(self, order: Order) -> Outcome:
        outcomes: list[Outcome] = []
        self.start(order, lambda outcome, _: outcomes.append(outcome))
        self.finish()
        return outcomes[0]
