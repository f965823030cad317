"""The disk cache of `ti.jit`."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from helpers.jitting import DOUBLE, logged

from transform_interp.support import limits


def compile_event(folder, source=DOUBLE, schedule=None, **options):
    double, log = logged(source, schedule, disk_cache=folder, **options)
    assert double(np.float32([3])) == [6]
    return log[-1].kind


def test_the_disk_cache_is_keyed_on_all_that_matters(tmp_path, monkeypatch):
    main, inner, folder = tmp_path / "main.sched", tmp_path / "inner.sched", tmp_path / "cache"
    main.write_text('param n = 1\nimport "inner.sched"')
    inner.write_text("x = 1")
    assert [compile_event(folder, schedule=main) for _ in range(2)] == ["compiled", "loaded"]
    assert compile_event(folder, schedule=main, params={"n": 2}) == "compiled"
    assert compile_event(folder, DOUBLE + "\n// changed", main) == "compiled"
    inner.write_text("x = 2")
    assert [compile_event(folder, schedule=main) for _ in range(2)] == ["compiled", "loaded"]
    for changed in ("cpu_flags", "_versions"):
        monkeypatch.setattr(f"transform_interp.tools.jit.disk.{changed}", lambda: ["other"])
        assert compile_event(folder, schedule=main) == "compiled"


@pytest.mark.parametrize("damage", [lambda d: b"", lambda d: d[:-9], lambda d: d[:-99] + b"?" + d[-98:]])  # fmt: skip
def test_a_damaged_entry_is_rebuilt(tmp_path, damage):
    compile_event(tmp_path)
    for entry in tmp_path.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert [compile_event(tmp_path) for _ in range(2)] == ["compiled", "loaded"]


def test_the_disk_cache_is_bounded_and_may_be_unwritable(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert compile_event(tmp_path / "file" / "cache") == "compiled"
    monkeypatch.setattr(limits, "DISK_CACHE_BYTES", 100)
    compile_event(tmp_path / "cache")
    assert not list((tmp_path / "cache").iterdir())


@pytest.mark.slow
def test_processes_share_the_disk_cache(tmp_path):
    script = f"""
import numpy as np, transform_interp as ti
double = ti.jit({DOUBLE!r}, specialize="always", disk_cache={str(tmp_path)!r}, listener=lambda e: print(e.kind))
print(double(np.float32([3])))"""

    def together(count):
        command = [sys.executable, "-c", script]
        running = [
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(count)
        ]
        return Counter(word for process in running for word in process.communicate()[0].split())

    assert together(2)["[6.]"] == 2
    assert together(1) == {"started": 1, "loaded": 1, "[6.]": 1}
