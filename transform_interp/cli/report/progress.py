"""The progress of `tune`, on standard error."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from ...support.errors import counted
from ...tools.tune.options import Observer
from ...tools.tune.records import Trial
from . import wording


class ProgressBar(Observer):
    """Redraws only between timings. Without a terminal, it prints a line for each new best."""

    def __init__(self) -> None:
        self.console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
        columns = BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn()
        self.bar = Progress(
            *columns,
            TextColumn("{task.description}", markup=False),
            console=self.console,
            auto_refresh=False,
            transient=True,
            disable=not self.console.is_terminal,
        )
        self.task = self.bar.add_task("", total=None)
        self.finished: int | None = None
        self.best = ""

    def note(self, text: str) -> None:
        self.console.print(text)

    def progress(self, trials: list[Trial], best: Trial | None, total: int | None) -> None:
        if self.finished is None:
            if trials:
                self.note(f"resuming a study of {counted(len(trials), 'finished trial')}")
            self.bar.start()
        self.finished = len(trials)
        if best is not None:
            text = f"best {wording.duration(best.seconds or 0)}: {wording.settings(best.params)}"
            if text != self.best and self.bar.disable:
                self.note(f"trial {len(trials)}{f' of {total}' if total else ''}: {text}")
            self.best = text
        shown = max(total, len(trials)) if total else None
        self.bar.update(self.task, completed=len(trials), total=shown, description=self.best)
        self.bar.refresh()

    def final_comparison(self) -> None:
        self.bar.update(self.task, description="timing the best points again", refresh=True)

    def close(self) -> None:
        if not self.bar.disable:
            self.bar.stop()
