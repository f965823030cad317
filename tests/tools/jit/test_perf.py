"""`ti.jit` names its code for perf."""

import os
from pathlib import Path

from helpers.jitting import DOUBLE, logged
from helpers.running import integers


def test_code_is_named_for_perf():
    double, _ = logged(DOUBLE, perf="my\nkernel")
    entry = double.kernel_for(integers(5)).linked.entry
    path = Path(f"/tmp/perf-{os.getpid()}.map")
    rows = [line.split(" ", 2) for line in path.read_text().splitlines()]
    path.unlink()
    assert any(int(start, 16) == entry for start, _, _ in rows)
    assert [int(size, 16) > 0 for _, size, name in rows if name == "my kernel [5]"] == [True]
