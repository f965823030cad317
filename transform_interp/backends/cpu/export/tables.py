"""Writes the C tables from which library.c checks a call."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from ....program.cpu_features import FEATURES, Cpu
from ....program.faults import FaultSite
from ....program.interface import C_ENTRY_SYMBOL, ArgumentSpec, Convention, Program
from ....program.sizes import Counter, SizeRules, Term, wrap
from ....runtime import arrays


def c_string(text: str | bytes) -> str:
    """A C string literal. Quotes, backslashes and the `?` of trigraphs become octal escapes."""
    plain = (
        chr(b) if 32 <= b < 127 and chr(b) not in '"\\?' else f"\\{b:03o}"
        for b in (text.encode() if isinstance(text, str) else text)
    )
    return f'"{"".join(plain)}"'


def c_type(dtype: str) -> str:
    return f"TI_{dtype.upper()}"


def weights_name(prefix: str) -> str:
    return f"{prefix.removeprefix('ti_')}.weights"


def tables(program: Program, prefix: str, cpu: Cpu) -> str:
    assert program.code is not None
    count, convention = len(program.arguments), program.code.convention
    passed = ["returned"] if len(convention.passed_in) < len(program.results) else []
    passed += [f"&passed[{n}]" for n in [*range(count), *(count + n for n in convention.passed_in)]]
    store, weights = convention.store, convention.weights
    blocks = (store and store.bytes()) or 0, convention.arena_bytes, weights.size if weights else 0
    passed += [f"&blocks[{n}]" for n, size in enumerate(blocks) if size]
    passed += [] if convention.faults is None else ["record"]
    features = [(c_string(name), *FEATURES[name][2:]) for name in cpu.features]
    return "\n".join(
        [
            f"#define PUBLIC(suffix) {prefix}##suffix",
            f"#define KERNEL_NAME {c_string(program.name)}",
            f"#define ENTRY {C_ENTRY_SYMBOL}",
            f"#define CALL_ENTRY(returned, passed, blocks, record) ENTRY({', '.join(passed)})",
            *(
                f"#define {n}_BYTES {size}"
                for n, size in zip(("STORE", "ARENA", "WEIGHTS"), blocks)
            ),
            f"#define KEEPS_STORE {int(store is not None and not store.arguments)}",
            f"#define WEIGHTS_FILE {c_string(weights_name(prefix))}",
            f"#define WEIGHTS_DIGEST {c_string(weights.digest if weights else '')}",
            f"void ENTRY({', '.join(['void *'] * len(passed)) or 'void'});",
            f"enum {{ ARGUMENTS = {count}, ARRAYS = {count + len(program.results)} }};",
            f"enum {{ TERMS = {len(program.sizes.terms)} }};",
            _table("spec", _specs(program, convention)),
            _table("term", map(_term, program.sizes.terms)),
            *_rules(program.sizes),
            _table("allowed_overlap", [*_allowed_overlaps(program, convention), (-1,)]),
            _table("fault", map(_fault, convention.faults or ())),
            _table("feature", features),
        ]
    )


def _braced(item: object) -> str:
    if isinstance(item, tuple | list):
        return "{" + (", ".join(map(_braced, item)) or "0") + "}"
    if isinstance(item, int):
        return "INT64_MIN" if (number := wrap(item, 64)) == -(2**63) else str(number)
    return "ANY" if item is None else str(item)


def _table(struct: str, rows: Iterable[object]) -> str:
    """A C array of one of library.c's structs, which ends in a row of zeros."""
    lines = "".join(f"  {_braced(row)},\n" for row in [*rows, ()])
    return f"static const {struct} {struct}s[] = {{\n{lines}}};"


def _specs(program: Program, convention: Convention) -> Iterable[object]:
    for number, spec in enumerate(program.arguments):
        yield _spec(spec, number in convention.written, False)
    for number, (spec, terms) in enumerate(zip(program.results, program.sizes.result_shapes)):
        row = _spec(replace(spec, strides=None, offset=0), True, number in convention.passed_in)
        yield [*row, terms is not None, terms or ()]


def _spec(spec: ArgumentSpec, written: bool, passed_in: bool) -> list[object]:
    dtype, shape = arrays.dtype_of(spec.dtypes[0]), spec.shape or ()
    return [
        *(c_type(spec.dtypes[0]), c_type(spec.dtypes[-1]), dtype.itemsize, dtype.alignment),
        *(len(shape), spec.is_memref, written, passed_in, spec.strides is not None),
        *(spec.offset or 0, shape, spec.strides or ()),
        0 if spec.value is None else c_string(bytes.fromhex(spec.value)),
    ]


def _fault(site: FaultSite) -> object:
    """The message is a `printf` format for two numbers, so `%` in the kernel's text is escaped."""
    place = f"{site.place}: " if site.place else ""
    cause = site.cause.replace("%", "%%").format("%1$lld", "%2$lld")
    status = "TI_OUT_OF_MEMORY" if site.is_lack_of_memory else "TI_EXECUTION_ERROR"
    return status, c_string(place.replace("%", "%%") + cause)


def _term(term: Term) -> object:
    operator, *fields = term
    if operator in ("constant", "size", "scalar", "counter"):
        return f"OP_{operator}", 64, 0, fields
    return f"OP_{operator}", fields[0], len(fields) - 1, fields[1:]


def _rules(sizes: SizeRules) -> list[str]:
    scopes: list[object] = []
    rules = []
    for check, message in sizes.checks.items():
        form = message.replace("%", "%%").replace("{left}", "%1$lld", 1)
        form = c_string(form.replace("{right}", "%2$lld", 1))
        rules.append((len(scopes), len(check.context), check.exact, check.left, check.right, form))
        scopes += [
            (s.term, s.lower, s.upper, s.step) if isinstance(s, Counter) else (s, -1)
            for s in check.context
        ]
    return [_table("scope", scopes), _table("rule", rules)]


def _allowed_overlaps(program: Program, convention: Convention) -> Iterable[object]:
    """The pairs of arrays that may overlap although one is written, the later array first."""
    memrefs = [n for n, spec in enumerate(program.arguments) if spec.is_memref]
    for pair in combinations(memrefs, 2):
        if pair not in convention.disjoint:
            yield *reversed(pair), False
    for result, argument in sorted(convention.in_place):
        yield len(program.arguments) + result, argument, True
