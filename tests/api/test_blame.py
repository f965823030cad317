"""A failure of the compiler that only shows later is traced to a statement."""

import pytest
from helpers.kernels import MATMUL, MM
from helpers.planting import plant

import transform_interp as ti


@pytest.mark.parametrize(
    "fault, line, said",
    [("invalid IR", 3, "'scf.for' op"), ("abort in the lowering", 4, "crashed in native code")],
)
@pytest.mark.slow
def test_the_statement_is_named(monkeypatch, fault, line, said):
    plant(monkeypatch, fault)
    with pytest.raises(ti.ScheduleError, match="compiles without this statement") as caught:
        ti.compile(
            MATMUL, MM + "i = tile(mm, [8])\ntile(mm, [0, 7])\nparallel(i, 2)\ntile(mm, [2])"
        )
    assert caught.value.line == line and said in str(caught.value)


def test_a_kernel_that_fails_with_no_schedule_is_blamed_itself():
    source = MATMUL.replace("  return", '  "npu.sync"() : () -> ()\n  return')
    with pytest.raises(ti.KernelError, match=r"cannot compile npu\.sync"):
        ti.compile(source, MM + "tile(mm, [8])")
