"""Lists a schedule's space by evaluating all that needs no kernel. It runs in a worker."""

import contextlib
import hashlib
import random
from collections.abc import Callable, Iterator

from ...driver import compiler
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
_SAMPLED = 2_000
_UNKNOWN = object()

Pick = Callable[[syntax.Param, list[Scalar], Scalar], Scalar]  # given the domain and the default


class _NeedsKernel(Exception):
    pass


def list_space(request: Build) -> Space:
    with compiler.opened(request) as context:
        program = read_schedule(context)
        dry, axes = _DryRun(context, program), dict[str, dict[Scalar, None]]()

        def default(node: syntax.Param, domain: list[Scalar], value: Scalar) -> Scalar:
            axes[node.name] = {}
            return value

        defaults = dry.choose(default, strict=False)
        settings = {name: plain(dry.params[name]) for name in request.params}
        outcomes = list(dry.every(_MAX_LISTED + 1))
        if not (listed := len(outcomes) <= _MAX_LISTED):
            rng = random.Random(0)
            outcomes = [dry.attempt(lambda _, d, __: rng.choice(d)) for _ in range(_SAMPLED)]
        digest = _digest(context, program)
        return Space(
            {name: _ordered(dry.values[name] or {defaults[name]: None}) for name in axes},
            tuple(defaults.values()),
            tuple(dict.fromkeys(tuple(o.values()) for o in outcomes if o is not None)),
            outcomes.count(None),
            listed,
            context.imports.found,
            digest,
            hashlib.sha256(str(context.module).encode()).hexdigest(),
            settings,
        )


def admits(request: Build, point: Point) -> bool:
    """Whether each value is in its domain, which may depend on earlier ones."""
    with compiler.opened(request) as context:
        values, inside = iter(point), []

        def pick(node: syntax.Param, domain: list[Scalar], default: Scalar) -> Scalar:
            inside.append((value := next(values)) in domain)
            return value

        return _DryRun(context, read_schedule(context)).attempt(pick) is not None and all(inside)


def _ordered(values: dict[Scalar, None]) -> tuple[Scalar, ...]:
    return tuple(values if any(isinstance(v, str) for v in values) else sorted(values))


def _digest(context: TransformContext, program: syntax.Block) -> str:
    """A string that names a file counts as that file, since `run_sequence` may read it."""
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
    """Skips each statement that needs the kernel, and then each that needs what that one bound."""

    def __init__(self, context: TransformContext, program: syntax.Block) -> None:
        super().__init__(context)
        deciding = (syntax.Param, syntax.Require)
        last = max((n for n, node in enumerate(program) if isinstance(node, deciding)), default=-1)
        self.program = program[: last + 1]
        self.values: dict[str, dict[Scalar, None]] = {}
        self._real: Names | None = None
        self._reads: dict[str, list[str]] = {}
        self._known: dict[tuple[str, str], tuple[Value, list[Scalar]]] = {}

    def every(self, most: int) -> Iterator[Params | None]:
        """Each combination in turn, as an odometer whose wheels may change with earlier ones."""
        wheels: list[int] = []
        sizes: list[int] = []

        def pick(node: syntax.Param, domain: list[Scalar], default: Scalar) -> Scalar:
            sizes.append(len(domain))
            wheels.extend([0] * (len(sizes) - len(wheels)))
            return domain[wheels[len(sizes) - 1]]

        for _ in range(most):
            sizes.clear()
            yield self.attempt(pick)
            del wheels[len(sizes) :]
            while wheels and wheels[-1] + 1 == sizes[len(wheels) - 1]:
                wheels.pop()
            if not wheels:
                return
            wheels[-1] += 1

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
                self.globals[node.name] = chosen[node.name] = pick(node, domain, plain(default))
            elif strict or not isinstance(node, syntax.Require):
                try:
                    self.statement(node, self.globals)
                except (_NeedsKernel, RecursionError):
                    self.globals.update(dict.fromkeys(syntax.bound_names((node,)), _UNKNOWN))
        return chosen

    def _declared(self, node: syntax.Param) -> tuple[Value, list[Scalar]]:
        """Worked out once for each set of values that the declaration reads."""
        if node.name not in self._reads:
            named = (n for n in syntax.nodes((node,)) if isinstance(n, syntax.Name | syntax.Call))
            self._reads[node.name] = [each.name for each in named]
        read = [self.globals.get(name) for name in self._reads[node.name]]
        if any(isinstance(value, syntax.Def) for value in read):  # which may read any other
            read = [value for value in self.globals.values() if not isinstance(value, syntax.Def)]
        if (key := (node.name, repr(read))) not in self._known:
            self._known[key] = self._evaluated(node)
            self.values.setdefault(node.name, {}).update(dict.fromkeys(self._known[key][1]))
        return self._known[key]

    def _evaluated(self, node: syntax.Param) -> tuple[Value, list[Scalar]]:
        """The default and the domain. If they need the kernel, they are as for the defaults."""
        try:
            return _declared(self, node, self.globals)
        except _NeedsKernel:
            if self._real is None:
                with compiler.opened(self.context.request) as context:
                    real = _Declarations(context)
                    real.run(read_schedule(context))
                self._real = real.declared
            return self._real[node.name]

    def lookup(self, node: syntax.Name | syntax.Call, names: Names) -> Value:
        found = super().lookup(node, names)
        if found is _UNKNOWN or (isinstance(found, Statement) and not found.is_pure):
            raise _NeedsKernel
        return found


class _Declarations(Evaluator):
    def __init__(self, context: TransformContext) -> None:
        super().__init__(context)
        self.declared: Names = {}

    def param(self, node: syntax.Param, names: Names) -> None:
        self.declared[node.name] = _declared(self, node, names)
        super().param(node, names)


def _declared(evaluator: Evaluator, node: syntax.Param, names: Names) -> tuple[Value, list[Scalar]]:
    default = evaluator.typed(node.default, names, Kind.SCALAR, "a param")
    if node.domain is None:
        return default, []
    domain = evaluator.typed(node.domain, names, Kind.LIST, "a param's domain")
    for value in {type(value): value for value in domain}.values():
        expect(kind_of(value), kind_of(default), "each value in this domain", node.domain)
    return default, list(dict.fromkeys(map(plain, domain)))
