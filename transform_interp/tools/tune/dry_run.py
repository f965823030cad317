"""Lists a schedule's space by evaluating the parts that need no kernel. It runs in a worker."""

import contextlib
import hashlib
import math
import random
from collections.abc import Callable, Collection, Iterator

from ...driver import compiler
from ...driver.restarts import restarting
from ...driver.scheduling import read_schedule
from ...language import syntax
from ...language.kinds import Kind, expect
from ...program.request import Build
from ...schedule import params
from ...schedule.evaluator import Evaluator, Names
from ...schedule.statements.declaration import Statement
from ...schedule.values import Value, kind_of, plain
from ...support.errors import InputError, ScheduleError
from ...support.isolation import channel
from ...transforms.context import TransformContext
from .space import Params, Point, Scalar, Space

_MAX_LISTED = 20_000
_SURELY_TOO_MANY = 10 * _MAX_LISTED
_SAMPLED, _PROBES = 2_000, 50
_UNKNOWN = object()

Pick = Callable[[list[Scalar], Scalar], Scalar]  # chooses a value, given the domain and the default


class _NeedsKernel(Exception):
    """A statement cannot be evaluated without the kernel."""


def list_space(request: Build) -> Space:
    with compiler.opened(request) as context:
        program = read_schedule(context)
        dry = _DryRun(context, program)
        defaults = dry.choose(lambda domain, default: default, strict=False)
        settings = {name: plain(dry.params[name]) for name in request.params}
        is_vast = dry.estimated_size() > _SURELY_TOO_MANY  # then counting would only waste time
        outcomes = [] if is_vast else list(dry.all_points(_MAX_LISTED + 1))
        if not (listed := not is_vast and len(outcomes) <= _MAX_LISTED):
            rng = random.Random(0)
            outcomes = [dry.attempt(lambda domain, _: rng.choice(domain)) for _ in range(_SAMPLED)]
        digest = _digest(context, program)  # first, as it may read more files
        return Space(
            axes={name: _ordered(dry.values[name] or [value]) for name, value in defaults.items()},
            defaults=tuple(defaults.values()),
            points=tuple(dict.fromkeys(tuple(o.values()) for o in outcomes if o is not None)),
            excluded=outcomes.count(None),
            listed=listed,
            imports=context.imports.found,
            digest=digest,
            kernel_digest=hashlib.sha256(str(context.module).encode()).hexdigest(),
            settings=settings,
        )


def admits(request: Build, point: Point) -> bool:
    """Whether each value of `point` is in its domain, which may depend on earlier values."""
    with compiler.opened(request) as context:
        values, inside = iter(point), []

        def pick(domain: list[Scalar], default: Scalar) -> Scalar:
            inside.append((value := next(values)) in domain)
            return value

        return _DryRun(context, read_schedule(context)).attempt(pick) is not None and all(inside)


def _ordered(values: Collection[Scalar]) -> tuple[Scalar, ...]:
    return tuple(values if any(isinstance(v, str) for v in values) else sorted(values))


def _digest(context: TransformContext, program: syntax.Block) -> str:
    """Hash the syntax tree, and each file that a string names, as `run_sequence` may read it."""
    digest = hashlib.sha256()
    for node in syntax.nodes(program):
        fields = [
            len(field) if isinstance(field, tuple) and name != "names" else field
            for name, field in vars(node).items()
            if name != "place" and not isinstance(field, syntax.Node)
        ]
        if isinstance(node, syntax.Literal) and isinstance(node.value, str):
            with contextlib.suppress(InputError):
                file = context.imports.open(node.value, node.place.folder, "transform")
                fields += [file.bytecode or file.text] if file else []
        digest.update(repr((type(node).__name__, fields)).encode())
    return digest.hexdigest()


class _DryRun(Evaluator):
    """Skips each statement that needs the kernel, or that needs a skipped statement's result."""

    def __init__(self, context: TransformContext, program: syntax.Block) -> None:
        super().__init__(context)
        relevant = (syntax.Param, syntax.Require)
        last = max((n for n, node in enumerate(program) if isinstance(node, relevant)), default=-1)
        self.program = program[: last + 1]
        self.values: dict[str, dict[Scalar, None]] = {}  # by param: the union of its domains
        self._with_kernel: Names | None = None  # the declarations, from a real run of the schedule
        self._reads: dict[str, list[str]] = {}
        self._known: dict[tuple[str, str], tuple[Value, list[Scalar]]] = {}

    def estimated_size(self) -> float:
        """Knuth's estimate of the number of combinations, from a few random ones."""
        rng, total = random.Random(0), 0
        sizes: list[int] = []

        def pick(domain: list[Scalar], default: Scalar) -> Scalar:
            sizes.append(len(domain))
            return rng.choice(domain)

        for _ in range(_PROBES):
            sizes.clear()
            self.attempt(pick)
            total += min(math.prod(sizes), _SURELY_TOO_MANY * 10)  # one odd path decides nothing
        return total / _PROBES

    def all_points(self, limit: int) -> Iterator[Params | None]:
        """Each combination, or None if it is illegal. A domain may depend on earlier params."""
        indices: list[int] = []  # into each param's domain; the last one changes fastest
        sizes: list[int] = []

        def pick(domain: list[Scalar], default: Scalar) -> Scalar:
            sizes.append(len(domain))
            indices.extend([0] * (len(sizes) - len(indices)))
            return domain[indices[len(sizes) - 1]]

        for _ in range(limit):
            sizes.clear()
            yield self.attempt(pick)
            del indices[len(sizes) :]
            while indices and indices[-1] + 1 == sizes[len(indices) - 1]:
                indices.pop()
            if not indices:
                return
            indices[-1] += 1

    def attempt(self, pick: Pick) -> Params | None:
        try:
            return self.choose(pick)
        except ScheduleError:
            return None

    def choose(self, pick: Pick, strict: bool = True) -> Params:
        channel.announce("listing the values of the params")
        self.globals, self.steps = {}, 0
        chosen: Params = {}
        for node in self.program:
            if isinstance(node, syntax.Param):
                default, domain = self._declared(node)
                if node.name in self.given or node.domain is None:
                    value = params.choose(node, default, self.given)
                    self.globals[node.name] = self.params[node.name] = value
                    continue
                if not domain and strict:
                    raise ScheduleError("this domain is empty", node.place)
                self.globals[node.name] = chosen[node.name] = pick(domain, plain(default))
            elif strict or not isinstance(node, syntax.Require):
                try:
                    self.statement(node, self.globals)
                except (_NeedsKernel, RecursionError):
                    self.globals.update(dict.fromkeys(syntax.bound_names((node,)), _UNKNOWN))
        return chosen

    def _declared(self, node: syntax.Param) -> tuple[Value, list[Scalar]]:
        """The default and the domain, cached by the values that the declaration reads."""
        if node.name not in self._reads:
            named = (n for n in syntax.nodes((node,)) if isinstance(n, syntax.Name | syntax.Call))
            self._reads[node.name] = [use.name for use in named]
        read = [self.globals.get(name) for name in self._reads[node.name]]
        if any(isinstance(value, syntax.Def) for value in read):  # a def may read any global
            read = [value for value in self.globals.values() if not isinstance(value, syntax.Def)]
        if (key := (node.name, repr(read))) not in self._known:
            self._known[key] = self._evaluated(node)
            self.values.setdefault(node.name, {}).update(dict.fromkeys(self._known[key][1]))
        return self._known[key]

    def _evaluated(self, node: syntax.Param) -> tuple[Value, list[Scalar]]:
        """The default and the domain. If they need the kernel, other params have their defaults."""
        try:
            return _declared(self, node, self.globals)
        except _NeedsKernel:
            if self._with_kernel is None:
                self._with_kernel = _declared_with_kernel(self.context.request)
            return self._with_kernel[node.name]

    def lookup(self, node: syntax.Name | syntax.Call, names: Names) -> Value:
        value = super().lookup(node, names)
        if value is _UNKNOWN or (isinstance(value, Statement) and not value.is_pure):
            raise _NeedsKernel
        return value


class _Declarations(Evaluator):
    def __init__(self, context: TransformContext) -> None:
        super().__init__(context)
        self.declared: Names = {}

    def param(self, node: syntax.Param, names: Names) -> None:
        self.declared[node.name] = _declared(self, node, names)
        super().param(node, names)


@restarting
def _declared_with_kernel(request: Build) -> Names:
    with compiler.opened(request) as context:
        (real := _Declarations(context)).run(read_schedule(context))
        return real.declared


def _declared(evaluator: Evaluator, node: syntax.Param, names: Names) -> tuple[Value, list[Scalar]]:
    default = evaluator.typed(node.default, names, Kind.SCALAR, "a param")
    if node.domain is None:
        return default, []
    domain = evaluator.typed(node.domain, names, Kind.LIST, "a param's domain")
    for value in {type(value): value for value in domain}.values():
        expect(kind_of(value), kind_of(default), "each value in this domain", node.domain)
    return default, list(dict.fromkeys(map(plain, domain)))
