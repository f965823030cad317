"""Schedules that import other schedules."""

from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.printing import EMPTY, printed
from helpers.running import refusal

import transform_interp as ti


def test_imports(tmp_path, capsys):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/a.sched").write_text(
        'version 1\nimport "b.sched"\ndef four() { return 2 * two }'
    )
    (tmp_path / "lib/b.sched").write_text('param two = 2\nprint("b")')
    (tmp_path / "main.sched").write_text(
        'import "lib/a.sched"\nimport "lib/b.sched"\nprint(four())'
    )
    assert printed(capsys, tmp_path / "main.sched", two=3) == ["b", "6"]

    (tmp_path / "lib/b.sched").write_text('\nimport "a.sched"')
    error = refusal(EMPTY, tmp_path / "main.sched")
    assert "a.sched -> b.sched -> a.sched" in str(error)
    assert error.file.endswith("b.sched") and error.line == 2
    assert "did you mean 'matmul.sched'" in str(refusal(EMPTY, 'import "matmull.sched"'))


def test_imports_fall_back_on_the_bundled_schedules():
    bundled = ti.compile(MATMUL, ROOT / "schedules/matmul.sched").ir
    assert ti.compile(MATMUL, 'import "matmul.sched"').ir == bundled
