"""Runs a kernel on controllers that complete late, in each form that `dma` can emit."""

from numpy.testing import assert_array_equal

from helpers.dma_model import FUNCTIONS, DmaModel
from helpers.running import integers, outputs, program_of
from transform_interp.program.check_sites import DMA_START
from transform_interp.tools.check.checked_kernel import CheckedKernel

OWN_OPS = 'start="npu.start", wait="npu.wait"'
FORMS = {
    "memref ops": "max_rank=1",
    "calls": FUNCTIONS,
    "tagged ops": OWN_OPS,
    "token ops": f'{OWN_OPS}, token="!npu.token"',
}


def late(source, schedule, model=None, **params):
    """A function from arguments to the first output. The tests' own model serves calls of
    `FUNCTIONS`, and that of `check` serves the other forms, which a plain build copies at once."""
    if FUNCTIONS not in schedule:
        program = program_of(source, schedule, "as scheduled", **params)
        assert not any(f"{dialect}.copy " in line and ", 1>" in line for line in program.ir.splitlines() for dialect in ("linalg", "memref"))  # fmt: skip
        assert DMA_START in program.code.imports
        checked = CheckedKernel(program)
        return lambda *arguments: next(iter(checked(list(arguments)).values()))
    model = model or DmaModel()
    kernel = model.kernel(source, schedule, **params)

    def run(*arguments):
        found = outputs(kernel, *arguments)
        model.assert_idle()
        return found[0]

    return run


def assert_multiplies(run, sizes=((13, 21, 11), (8, 8, 8), (1, 1, 1), (3, 5, 0), (0, 4, 4))):
    """`run` is `accumulating_matmul()`."""
    for m, n, k in sizes:
        a, b, c = integers(m, k), integers(k, n), integers(m, n)
        assert_array_equal(run(a, b, c), c + a @ b)
