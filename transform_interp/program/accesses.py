"""What `check` reports about a GPU kernel's accesses to memory, and where they come from."""

from dataclasses import dataclass
from typing import Any

from ..support.errors import Place


@dataclass(frozen=True)
class AccessSite:
    """An op of the scheduled IR, and the statement that decides how it accesses one buffer."""

    op: str = ""
    kernel_place: Place | None = None
    statement: str | None = None
    place: Place | None = None

    def describe(self) -> dict[str, Any]:
        kernel, place = self.kernel_place, self.place
        in_kernel = kernel and {"file": kernel.file, "line": kernel.line, "column": kernel.column}
        return {
            "op": self.op or None,
            "kernel_place": in_kernel,
            "statement": self.statement,
            "file": place and place.file,
            "line": place and place.line,
        }


@dataclass
class AccessTotals:
    """The loads, or the stores, of one width that a site makes in one launch and memory.

    `transactions` are wavefronts of shared memory or sectors of global memory, and `fewest` is how
    many the best addresses would need.
    """

    launch: str
    site: AccessSite
    is_shared: bool
    is_store: bool
    bytes_per_thread: int
    instruction: str
    transactions: int = 0
    fewest: int = 0
