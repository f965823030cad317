"""The options that `dma` and the DMA engine share: how a transfer is written, and its limits."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from mlir import ir

from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal

CHANNELS = 256
_RANK = 16
_NAMES = ("start", "wait", "token")
_FUNCTION, _OP = r"[A-Za-z_]\w{0,200}", r"[A-Za-z_]\w{0,100}\.[\w$.]{1,200}"


@dataclass(frozen=True)
class Controller:
    """None stands for an option that is not given. Sizes and strides are in bytes."""

    start: str | None = None
    wait: str | None = None
    token: str | None = None  # the type that the start op returns, if it takes no tag
    channels: int | None = None
    channel: int | None = None
    max_rank: int | None = None
    max_bytes: int | None = None
    max_rows: int | None = None
    max_row_bytes: int | None = None
    max_stride: int | None = None

    @classmethod
    def of(cls, **options: Any) -> Controller:
        """Refuses options that make no sense."""
        typed: dict[str, Any] = {k: v if k in _NAMES else int(v) for k, v in options.items()}
        for key in {"start", "wait"} & set(typed):  # `declare` spells a function "@name"
            typed[key] = re.sub(r"^@(?=\w+$)", "", typed[key])
        made = cls(**typed)
        made._check_names()
        made._check_numbers()
        return made

    @property
    def has_ops(self) -> bool:
        """Whether `start` and `wait` name ops, and not C functions."""
        return "." in (self.start or "")

    @property
    def has_limits(self) -> bool:
        return any(given is not None for key, given in asdict(self).items() if key[:4] == "max_")

    def over(self, defaults: Controller) -> Controller:
        """These options and, unless those name another start, the defaults for the rest."""
        if self.start and defaults.start and self.start != defaults.start:
            return self
        given = {key: option for key, option in asdict(self).items() if option is not None}
        merged = replace(defaults, **given)
        merged._check_numbers()
        return merged

    def token_type(self) -> ir.Type:
        try:
            type_ = ir.Type.parse(self.token)
        except (ir.MLIRError, TypeError):
            type_ = None
        if not isinstance(type_, ir.OpaqueType | ir.IntegerType | ir.IndexType):
            cause = "'token' must be an integer type or a type of your own dialect"
            raise Refusal(f'{cause}, such as "!npu.token", not {(self.token or "")[:60]!r}')
        return type_

    def _check_names(self) -> None:
        if (self.start is None) != (self.wait is None):
            raise Refusal("'start' and 'wait' must be given together")
        for name in (name for name in (self.start, self.wait) if name is not None):
            if not re.fullmatch(f"{_FUNCTION}|{_OP}", name, re.ASCII):
                raise Refusal(f"{name[:60]!r} is not a function's name, or an op's")
            if ("." in name) != self.has_ops:
                raise Refusal("'start' and 'wait' must name two functions, or two ops")
            if self.has_ops and ir.Context.current.is_registered_operation(name):
                fix = "leave out 'start' and 'wait' to get memref.dma_start"
                raise Refusal(f"'{name}' is an op of upstream's, not one of your own", fix=fix)
        if self.start is not None and self.start == self.wait:
            raise Refusal("'start' and 'wait' must be different")
        if self.token is not None:
            if not self.has_ops:
                raise Refusal("'token' needs 'start' and 'wait' to name ops, as in \"npu.start\"")
            self.token_type()

    def _check_numbers(self) -> None:
        last = (self.channels or CHANNELS) - 1
        ranges = {"channels": (1, CHANNELS), "channel": (0, last), "max_rank": (1, _RANK)}
        for key, number in asdict(self).items():
            low, high = ranges.get(key, (1, 2**48))
            if isinstance(number, int) and not low <= number <= high:
                raise Refusal(f"'{key}' must be between {low} and {high:,}, not {number}")


OPTIONS = tuple(
    Parameter(field.name, Kind.STRING if field.name in _NAMES else Kind.INTEGER, optional=True)
    for field in fields(Controller)
)
