"""Writes the C tables from which library.c checks a call."""

from collections.abc import Iterable

from ....program.cpu_features import FEATURES, Cpu
from ....program.faults import FaultSite
from ....program.interface import C_ENTRY_SYMBOL, ArgumentSpec, Program
from ....program.sizes import Counter, SizeRules, Term, wrap
from ....runtime import arrays


def c_string(text: str | bytes) -> str:
    """Octal escapes keep the user's text from being anything but text, trigraphs included."""
    plain = (
        chr(b) if 32 <= b < 127 and chr(b) not in '"\\?' else f"\\{b:03o}"
        for b in (text.encode() if isinstance(text, str) else text)
    )
    return f'"{"".join(plain)}"'


def c_type(dtype: str) -> str:
    return f"TI_{dtype.upper()}"


def tables(program: Program, prefix: str, cpu: Cpu) -> str:
    assert program.code is not None
    count, passed_in = len(program.arguments), program.code.convention.passed_in
    passed = [f"&passed[{n}]" for n in [*range(count), *(count + n for n in passed_in)]]
    passed = ["returned"] * (len(passed_in) < len(program.results)) + passed
    sites = program.code.convention.faults
    passed += [] if sites is None else ["record"]
    features = [(c_string(name), *FEATURES[name][2:]) for name in cpu.features]
    return "\n".join(
        [
            f"#define PUBLIC(suffix) {prefix}##suffix",
            f"#define KERNEL_NAME {c_string(program.name)}",
            f"#define ENTRY {C_ENTRY_SYMBOL}",
            f"#define CALL_ENTRY(returned, passed, record) ENTRY({', '.join(passed)})",
            f"void ENTRY({', '.join(['void *'] * len(passed)) or 'void'});",
            f"enum {{ ARGUMENTS = {count}, PORTS = {count + len(program.results)} }};",
            f"enum {{ TERMS = {len(program.sizes.terms)} }};",
            _table("port", _ports(program)),
            _table("term", map(_term, program.sizes.terms)),
            *_rules(program.sizes),
            _table("sharing", [*_sharings(program), (-1,)]),
            _table("fault", map(_fault, sites or ())),
            _table("feature", features),
        ]
    )


def _braced(item: object) -> str:
    if isinstance(item, tuple | list):
        return "{" + (", ".join(map(_braced, item)) or "0") + "}"
    if isinstance(item, int):
        return "INT64_MIN" if (number := wrap(item, 64)) == -(2**63) else str(number)
    return "ANY" if item is None else str(item)


def _table(kind: str, rows: Iterable[object]) -> str:
    """It ends in a row of zeros."""
    lines = "".join(f"  {_braced(row)},\n" for row in [*rows, ()])
    return f"static const {kind} {kind}s[] = {{\n{lines}}};"


def _ports(program: Program) -> Iterable[object]:
    assert program.code is not None
    convention = program.code.convention

    def row(
        port: ArgumentSpec, written: bool, passed_in: bool, layout: ArgumentSpec
    ) -> list[object]:
        dtype, shape = arrays.dtype_of(port.dtypes[0]), port.shape or ()
        return [
            *(c_type(port.dtypes[0]), c_type(port.dtypes[-1]), dtype.itemsize, dtype.alignment),
            *(len(shape), port.is_memref, written, passed_in, layout.strides is not None),
            *(layout.offset or 0, shape, layout.strides or ()),
            0 if port.value is None else c_string(bytes.fromhex(port.value)),
        ]

    for number, port in enumerate(program.arguments):
        yield row(port, number in convention.written, False, port)
    for number, (port, terms) in enumerate(zip(program.results, program.sizes.result_shapes)):
        common = row(port, True, number in convention.passed_in, ArgumentSpec("", (), ()))
        yield [*common, terms is not None, terms or ()]


def _fault(site: FaultSite) -> object:
    """Its message is a format for two numbers, in which the kernel's own text stays text."""
    place = f"{site.place}: " if site.place else ""
    cause = site.cause.replace("%", "%%").format("%1$lld", "%2$lld")
    status = "TI_OUT_OF_MEMORY" if site.is_lack_of_memory else "TI_EXECUTION_ERROR"
    return status, c_string(place.replace("%", "%%") + cause)


def _term(term: Term) -> object:
    kind, *fields = term
    if kind in ("constant", "size", "scalar", "counter"):
        return f"OP_{kind}", 64, 0, fields
    return f"OP_{kind}", fields[0], len(fields) - 1, fields[1:]


def _rules(sizes: SizeRules) -> list[str]:
    scopes: list[object] = []
    rules = []
    for check, wording in sizes.checks.items():
        form = wording.replace("%", "%%").replace("{left}", "%1$lld", 1)
        form = c_string(form.replace("{right}", "%2$lld", 1))
        rules.append((len(scopes), len(check.context), check.exact, check.left, check.right, form))
        scopes += [
            (s.term, s.lower, s.upper, s.step) if isinstance(s, Counter) else (s, -1)
            for s in check.context
        ]
    return [_table("scope", scopes), _table("rule", rules)]


def _sharings(program: Program) -> Iterable[object]:
    """The pairs that may overlap although one of them is written, the later one first."""
    assert program.code is not None
    convention, count = program.code.convention, len(program.arguments)
    memrefs = [n for n, port in enumerate(program.arguments) if port.is_memref]
    for one in memrefs:
        for other in memrefs:
            if other < one and (other, one) not in convention.disjoint:
                yield one, other, False
    for result, argument in sorted(convention.in_place):
        yield count + result, argument, True
