"""`stage(slide=true)` fetches each row once, and computes what NumPy does."""

import pytest
from helpers.windows import Windowed, fetch_counter

import transform_interp as ti

SLIDE = "b = stage(op, operand=0, at=h, space=1, slide=true)\n"


def rows_fetched(case, schedule, *row_counts):
    """Checks the results, and returns how many rows each call fetched."""
    kernel = ti.compile(case.source, schedule)
    fetched, counts = fetch_counter(kernel.ir), []
    for rows in row_counts or [case.rows]:
        case.assert_right(kernel, rows)
        counts.append(fetched(*case.arrays(rows)) / case.row_bytes())
    return counts if row_counts else counts[0]


def test_a_window_that_does_not_slide_fetches_its_rows_again():
    case = Windowed(rows=18)
    assert rows_fetched(case, case.tiled(h=1) + SLIDE.replace("true", "false")) == 54


@pytest.mark.parametrize("engine", ["inline", "thread", "prefetch", "dma"])
def test_each_engine_fetches_each_row_once(engine):
    case = Windowed(rows=18)
    pipeline = f'multibuffer(b, 2)\npipeline(h, engine="{engine}")'
    assert rows_fetched(case, case.tiled(h=1) + SLIDE + pipeline) == 20
