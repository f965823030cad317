"""Picks a part for each group of ops, and keeps it only if the kernel compiles with it.

A group whose parts are all refused is drafted again op by op. The draft quotes each refusal.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ... import api
from ...program.request import Build
from ...support import sources
from ...support.errors import Error, InputError, KernelError, ScheduleError, printable, suggestion
from ...support.isolation import pool
from ...support.sources import Source
from . import cpu, gpu, scratchpad
from .groups import Group, Grouper, alone
from .parts import Param, Part, Scalar, Scratchpad, Writer, handle
from .structure import Op, OwnLoop, Structure

_MODEL_OPS = 40  # with more, a part for each group would be too long to read


class Drafter:
    def __init__(self, request: Build, structure: Structure, memory: Scratchpad | None) -> None:
        self.request, self.structure, self.memory = request, structure, memory
        statements = [entry.name for entry in api.catalog().statements]
        self.writer = Writer(request, structure, statements, memory)
        self.kept: list[Part] = []
        self.emit = "code"
        self.has_caches = not request.target.has_launches and memory is None

    def text(self, settings: Mapping[str, object]) -> str:
        self._choose()
        if not any(part.comment for part in self.kept):
            self.kept = [Part("", "The kernel has no ops or loops that a draft could improve.")]
        text = self.writer.text(self.kept, {})
        if not settings:
            return text
        values = {name: _value(name, each, self.writer.params) for name, each in settings.items()}
        self._build(text := self.writer.text(self.kept, values))
        return text

    def _choose(self) -> None:
        ops = self.structure.ops
        subjects: list[Group | OwnLoop] = [*self.structure.loops]
        subjects += self._plan(self._groups(ops, attention=True))
        best = [next(self._parts(subject), None) or _left(subject, []) for subject in subjects]
        for parts in [[cpu.whole_model()]] * self._is_model() + [best]:
            if self._refusal(parts) is None:  # the usual case takes one compilation
                self.kept = parts
                return
        # Generating code takes most of the time and seldom fails, so it is first left to the end.
        for emit in ("mlir", "code"):
            self.emit, self.kept = emit, []
            self._build(self.writer.text([], {}))
            for subject in subjects:
                self._draft(subject)
            self.emit = "code"
            if self._refusal(self.kept) is None:
                return
            if self._refusal([]) is not None:  # a kernel with foreign ops can only be applied
                self.emit = "mlir"
                return

    def _is_model(self) -> bool:
        ops = self.structure.ops
        factors = [each for op in ops if op.is_product for each in op.inputs if each.axes]
        has_weights = any(each.is_constant for each in factors)
        is_flat = all(op.on_tensors and not op.is_in_loop for op in ops)
        return self.has_caches and is_flat and (has_weights or len(ops) > _MODEL_OPS)

    def _groups(self, ops: list[Op], attention: bool) -> list[Group]:
        return Grouper(self.structure.ops, ops).groups(attention, fuses_producers=self.has_caches)

    def _pieces(self, group: Group) -> list[Group]:
        if group.kind == "attention":
            return self._groups(group.ops, attention=False)
        return [alone(op) for op in group.ops]

    def _plan(self, groups: list[Group]) -> Iterator[Group]:
        """Takes apart the groups for which this target has no part."""
        for group in groups:
            if len(group.ops) == 1 or next(self._parts(group), None):
                yield group
            else:
                yield from self._plan(self._pieces(group))

    def _parts(self, subject: Group | OwnLoop) -> Iterator[Part]:
        target = self.request.target
        if isinstance(subject, OwnLoop):
            if not target.has_launches:
                engines = ["dma", "inline"] if self.memory else ["inline", "thread"]
                yield cpu.own_loop(self.structure, subject, engines)
        elif subject.main.is_trivial:
            return
        elif target.has_launches:
            yield from gpu.parts_for(subject, target)
        elif self.memory:
            yield from scratchpad.parts_for(subject, self.memory)
        else:
            yield from cpu.parts_for(subject, self.request.host)

    def _draft(self, subject: Group | OwnLoop) -> None:
        notes: list[str] = []
        for part in self._parts(subject):
            if (cause := self._refusal([*self.kept, part])) is None:
                self.kept.append(replace(part, comment="\n".join([part.comment, *notes])))
                return
            cause = part.unmet if "'require' does not hold" in cause else cause
            notes.append(f"Refused, with {part.title}: {cause}")
        if isinstance(subject, Group) and len(subject.ops) > 1:
            names = handle(*subject.ops).replace(" +", ",")
            self.kept.append(Part("", "\n".join([f"{names} are not all fused.", *notes])))
            for piece in self._plan(self._pieces(subject)):
                self._draft(piece)
        else:
            self.kept.append(_left(subject, notes))

    def _build(self, text: str) -> None:
        schedule = Source("<draft>", text, sources.examples_folder() / "schedules")
        api.build(replace(self.request, schedule=schedule, emit=self.emit), pool.ignore)

    def _refusal(self, parts: list[Part]) -> str | None:
        try:
            self._build(self.writer.text(parts, {}))
        except (ScheduleError, KernelError) as error:
            return _first_line(error)
        return None


def _left(subject: Group | OwnLoop, notes: list[str]) -> Part:
    """A comment on what the draft does not schedule."""
    if isinstance(subject, Group) and subject.main.is_trivial:
        return Part("", "")
    what = handle(subject.main) if isinstance(subject, Group) else "The kernel's own loop"
    why = "" if notes else ": a draft has nothing better for its kind on this target"
    return Part("", "\n".join([f"{what} is left to the compiler's defaults{why}.", *notes]))


def _first_line(error: Error) -> str:
    """The cause alone, with nothing that a part's comment would take for a name."""
    cause = getattr(error, "cause", str(error)).partition("\n")[0]
    return (
        re.sub(r"\$|@(?=\d)| at \S*(<draft>|\.sched):\d+:\d+", "", printable(cause))[:300].rstrip(
            "."
        )
        + "."
    )


def _value(name: str, given: object, params: dict[str, Param]) -> Scalar:
    """A setting as the new default of a param. The command line gives every value as text."""
    if name not in params:
        advice = suggestion(name, params) or f"; it has {', '.join(params) or 'none'}"
        raise InputError(f"the draft has no param '{name}'{advice}")
    kind = type(params[name].default)
    if isinstance(given, str) and kind is bool:
        given = {"true": True, "false": False}.get(given.strip(), given)
    elif isinstance(given, str) and kind is int and re.fullmatch(r"\s*-?\d{1,18}\s*", given):
        given = int(given)
    if type(given) is not kind or not isinstance(given, Scalar):
        wanted = {bool: "true or false", int: "an integer", str: "a string"}[kind]
        raise InputError(f"param '{name}' takes {wanted}, not {given!r}")
    return given
