"""A simulator that counts the accesses of a sample: the first block of each kernel's first launch.

That block has a full tile if any has, so it takes the paths that matter at real sizes.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from ...program.accesses import AccessSite, AccessTotals
from ...program.device_plan import Launch
from ...runtime.arrays import Array
from ...runtime.gpu.device import Queue
from .simulator.device import SimulatedQueue, Simulator
from .simulator.parser import Instruction
from .simulator.traffic import Statistics

_MAX_ACCESSES = 10_000  # a block that makes more is running a loop that has shown its pattern


class _Enough(Exception):
    pass


class _Sample(Statistics):
    left = _MAX_ACCESSES

    def record(
        self, by: Instruction, space: str, addresses: Array, size: int, lanes: Array
    ) -> None:
        super().record(by, space, addresses, size, lanes)
        self.left -= 1
        if self.left < 0:
            raise _Enough


class Survey(Simulator):
    """The results of a kernel that runs on it are meaningless."""

    def __init__(self, ptx: bytes) -> None:
        super().__init__(ptx)
        self.samples: dict[str, Statistics] = {}

    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        yield _SamplingQueue(self)

    def totals(self, sites: Sequence[AccessSite]) -> list[AccessTotals]:
        found: dict[object, AccessTotals] = {}
        for launch, sample in self.samples.items():
            for (instruction, space), traffic in sample.items():
                site = sites[instruction.source.line] if instruction.source else AccessSite()
                is_shared = space == "shared"
                is_copy = instruction.name == "cp"
                is_store = is_shared if is_copy else not instruction.name.startswith("ld")
                key = launch, site, is_shared, is_store, traffic.bytes_per_lane
                total = found.setdefault(key, AccessTotals(*key, instruction.mnemonic))
                total.transactions += traffic.transactions
                total.fewest += traffic.fewest
        return list(found.values())


class _SamplingQueue(SimulatedQueue):
    simulator: Survey

    def start(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> None:
        survey = self.simulator
        if blocks and kernel.name not in survey.samples:
            survey.statistics = survey.samples[kernel.name] = _Sample()
            with suppress(_Enough):
                super().start(kernel, 1, buffers, scalars)
