"""The spellings of MLIR 19 to 22, as text. It needs no MLIR.

`upgraded` respells what today's parser rejects, and keeps every op on its line, so that errors and
locations still point into the user's file:

    %v = vector.splat %x : vector<4xf32>    ->    %v = vector.broadcast %x : f32 to vector<4xf32>

`downgraded` goes the other way, for the ops that have no spelling which all releases share.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

OLDEST, CURRENT = 19, 22

_INSIDE = r"(?:->|-(?!>)|[^<>-])*"
for _ in range(4):  # brackets nest this deep in a type
    _INSIDE = rf"(?:->|-(?!>)|[^<>-]|<{_INSIDE}>)*"
_TYPE = rf"[\w!.]+(?:<{_INSIDE}>)?"
_VALUE = r"%[\w$.#-]+"
_FLAGS = r"(?:\s+(?:read_only|restrict|writable))*(?:\s*\{[^{}\n]*\})?"
_CONVERSION = rf"bufferization\.(to_memref|to_buffer|to_tensor)(\s+{_VALUE}{_FLAGS}\s*:\s*)"
_PRODUCER = re.compile(rb"ML\xefR.MLIR((\d+)[\w.]*)\0", re.S)
_TRANSPOSED = {"a": "(@k, m) (@k, n) (@m, n)", "b": "(@m, k) (@n, k) (@m, n)"}
_BINARY = "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf"

# The ops that are gone: the last release that has each, and what to write now.
_REMOVED = {
    "bufferization.to_memref": (20, "bufferization.to_buffer"),
    **{f"tensor.{name}": (20, f"linalg.{name}") for name in ("pack", "unpack")},
    **{f"linalg.elemwise_{arity}": (20, "linalg.generic") for arity in ("unary", "binary")},
    **{
        f"linalg.{name}_transpose_{side}": (21, f"linalg.{name} with indexing_maps")
        for name in ("matmul", "batch_matmul")
        for side in _TRANSPOSED
    },
    "vector.splat": (21, "vector.broadcast"),
    "vector.extractelement": (21, "vector.extract"),
    "vector.insertelement": (21, "vector.insert"),
    "vector.flat_transpose": (21, "vector.transpose"),
    "vector.matrix_multiply": (21, "vector.contract"),
    "vector.reshape": (19, "vector.shape_cast"),
    "vector.warp_execute_on_lane_0": (19, "gpu.warp_execute_on_lane_0"),
    "gpu.module_end": (19, "a gpu.module with no terminator"),
}
# What each release was the first to parse.
_ADDED = {
    20: (
        r"affine\.linearize_index|linalg\.conv_2d_(?:nchw_fchw_q|nhwgc_gfhwc)|gpu\.warp_execute",
        r"affine\.delinearize_index(?= \S+ into \((?:[^)]*, )?\d)",
        r"linalg\.matmul(?= .*indexing_maps)",
        rf"bufferization\.to_(?:memref|tensor)(?=\s+{_VALUE}{_FLAGS}\s*:\s*{_TYPE}\s+to\s)",
    ),
    21: (
        r"linalg\.(?:contract|elementwise|pack|unpack)\b|bufferization\.to_buffer",
        r"math\.(?:erfc|isfinite|isinf|isnan|isnormal)|arith\.scaling_\w+|vector\.to_elements",
        r"linalg\.batch_(?:reduce_)?matmul(?= .*indexing_maps)",
        r"arith\.trunci(?= \S+ overflow)|(?<== )memref\.assume_alignment",
    ),
    22: (
        r"complex\.powi|math\.(?:clampf|sincos)|memref\.distinct_objects|ub\.unreachable",
        r"scf\.for unsigned|scf\.execute_region(?=[^{\n]* no_inline)",
    ),
}
_MAP = re.compile(
    rf"(linalg\.map\s+(?:ins\(([^:()]*):[^%]*?\)\s*)?outs\({_VALUE}\s*:\s*({_TYPE})\s*\)"
    r"\s*(?:\{[^{}]*\}\s*)?\()([^()]*(?:loc\([^%\n]*?\)[^()]*)*)(?=\)\s*\{)"
)


def _element(shaped: str) -> str:
    return re.sub(r"^\w+<(?:(?:\[?\d+\]?|[?*])x)*([^,]*)(?:,.*)?>$", r"\1", shaped, flags=re.S)


def _lacks_init(found: re.Match[str]) -> bool:
    return found[4].count("%") == (found[2] or "").count("%")


def _map(found: re.Match[str]) -> str:
    """Since 22, the body of a `linalg.map` also takes the element of its output."""
    init = f"{', ' if found[2] else ''}%init.{found.start()}: {_element(found[3])}"
    return found[0] + init if _lacks_init(found) else found[0]


def _conversion(found: re.Match[str]) -> str:
    """19 gives only the memref's type."""
    name, middle, buffer = found.groups()
    tensor = re.sub(r"^memref<([^,]*)(?:,.*)?>$", r"tensor<\1>", buffer, flags=re.S)
    first, second = (buffer, tensor) if name == "to_tensor" else (tensor, buffer)
    return f"bufferization.{name}{middle}{first} to {second}"


def _element_access(found: re.Match[str]) -> str:
    result, verb, operands, index, index_type, vector = found.groups()
    cast = ""
    if index_type not in (None, "index"):
        name = f"%index.{found.start()}"
        cast, index = f"{name} = arith.index_cast {index} : {index_type} to index ", name
    types = f"{_element(vector)} {'from' if verb == 'extract' else 'into'} {vector}"
    return f"{cast}{result}vector.{verb}{operands}[{index or ''}] : {types}"


def _transposed(found: re.Match[str]) -> str:
    batch = "b, " if found[1] else ""
    results = re.findall(r"\(.*?\)", _TRANSPOSED[found[2]].replace("@", batch))
    maps = ", ".join(f"affine_map<({batch}m, n, k) -> {result}>" for result in results)
    return f"linalg.{found[1] or ''}matmul indexing_maps = [{maps}]"


def _elementwise(found: re.Match[str]) -> str:
    """The old ops also cast their operands. One that does is left for an error."""
    arity, attributes, inputs, outputs = found.groups("")
    types = [t for side in (inputs, outputs) for t in re.findall(_TYPE, side.partition(":")[2])]
    if len(set(map(_element, types))) > 1:
        return found[0]
    function = re.search(r"\bfun\s*=\s*#linalg\.\w+<(\w+)>", attributes)
    kind = function[1] if function else {"unary": "exp", "binary": "add"}[arity]
    others = re.sub(r"\b(?:fun|cast)\s*=\s*#linalg\.\w+<\w+>\s*,?", "", attributes)
    ranks = [len(re.findall(r"(?<=[<x])(?:\d+|\?)(?=x)", type_)) for type_ in types]
    axes = [", ".join(f"d{axis}" for axis in range(rank)) for rank in ranks]
    maps = ", ".join(f"affine_map<({axes[-1]}) -> ({each})>" for each in axes)
    head = f"linalg.elementwise kind = #linalg.elementwise_kind<{kind}> indexing_maps = [{maps}]"
    text = f"{head} {re.sub(r',[ ]*}', '}', others)} ins({inputs}) outs({outputs})"
    return text + "\n" * (found[0].count("\n") - text.count("\n"))


_UPGRADES: list[tuple[str | re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (rf"{_CONVERSION}(memref<{_INSIDE}>)(?!\s+to\s)", _conversion),
    (r"\bbufferization\.to_memref\b", "bufferization.to_buffer"),
    (r"\btensor\.(pack|unpack)\b", r"linalg.\1"),
    (
        rf"vector\.splat(\s+{_VALUE}[^:\n]*:\s*)(vector<{_INSIDE}>)",
        lambda found: f"vector.broadcast{found[1]}{_element(found[2])} to {found[2]}",
    ),
    (
        rf"({_VALUE}\s*=\s*)vector\.(extract|insert)element([^\[\n]*)"
        rf"\[(?:\s*({_VALUE})\s*:\s*(\w+))?\s*\]\s*:\s*(vector<{_INSIDE}>)",
        _element_access,
    ),
    (r"(linalg\.matmul)( .*)( indexing_maps = \[[#\w, ]*\])(?=$| loc)", r"\1\3\2"),  # as 20 prints
    (r'(?<!")\blinalg\.(batch_)?matmul_transpose_([ab])\b', _transposed),
    (
        r"linalg\.elemwise_(unary|binary)\s*(\{[^{}]*\})?"
        r"\s*ins\(([^%]*(?:%[^%]*?){1,2})\)\s*outs\(([^%]*%[^%\n]*>\s*)\)",
        _elementwise,
    ),
    (r'("memref\.assume_alignment"\(.* : \((.*)\) -> )\(\)', r"\1\2"),
    (_MAP, _map),
]


def upgraded(text: str) -> str:
    for pattern, replacement in _UPGRADES:
        flags = re.M if isinstance(pattern, str) else 0
        text = re.sub(pattern, replacement, text, flags=flags)
    return text


def downgraded(text: str, release: int) -> str:
    if release < 21:
        text = re.sub(r"(?<== )bufferization\.to_buffer\b", "bufferization.to_memref", text)
        text = re.sub(r"(?<== )linalg\.(pack|unpack)\b", r"tensor.\1", text)
        text = re.sub(rf"{_VALUE} = (?=memref\.assume_alignment )", "", text)
        text = re.sub(r"(?<=kind = #linalg\.)elementwise_kind<(\w+)>", _old_kind, text)
    if release < 20:
        text = re.sub(rf"{_CONVERSION}({_TYPE}) to ({_TYPE})", _with_one_type, text)
    return text


def _old_kind(found: re.Match[str]) -> str:
    """Only an op that `tensorize` made still has a kind, since the others have been generalized."""
    arity = "binary" if found[1] in _BINARY.split() else "unary"
    return f"{'ternary' if found[1] == 'select' else arity}_fn<{found[1]}>"


def _with_one_type(found: re.Match[str]) -> str:
    return f"bufferization.{found[1]}{found[2]}{found[3 if found[1] == 'to_tensor' else 4]}"


class Novelty(NamedTuple):
    """An op, or a form of one, and the first release that parses it."""

    release: int
    spelling: str


def novelties(text: str) -> Iterator[Novelty]:
    text = _code(text)
    for release, patterns in _ADDED.items():
        for pattern in patterns:
            yield from (Novelty(release, found[0]) for found in re.finditer(pattern, text))
    if not all(map(_lacks_init, _MAP.finditer(text))):
        yield Novelty(22, "linalg.map")


def oldest_reader(text: str) -> int:
    """The oldest release that may have written `text`, as far as its spellings show."""
    return max((novelty.release for novelty in novelties(text)), default=OLDEST)


def writer(bytecode: bytes | None) -> int | None:
    """The supported release nearest to the one that wrote the bytecode, if that says."""
    producer = _PRODUCER.match(bytecode or b"")
    return min(max(int(producer[2]), OLDEST), CURRENT) if producer else None


def is_before_21(text: str) -> bool:
    """Whether `text` has a spelling that MLIR 21 no longer parses."""
    gone = "|".join(re.escape(name) for name, (last, _) in _REMOVED.items() if last < 21)
    one_type = rf"{_CONVERSION}memref<{_INSIDE}>(?!\s+to\s)"
    return re.search(rf"{gone}|{one_type}", _code(text)) is not None


def _code(text: str) -> str:
    """The text without its comments, and without the strings that are not the name of an op."""
    return re.sub(
        r'"(?:[^"\\\n]|\\.)*"(\()?|//.*', lambda found: found[0] if found[1] else "", text
    )


def explanation(message: str, text: str, bytecode: bytes | None) -> str:
    """Why a parser's `message` is due to the input's release, and the fix; or else ""."""
    for name, (last, successor) in _REMOVED.items():
        if f"'{name}'" in message or (f'"{name}"(' in text and "parent op" in message):
            cause = f"{name} is an op of MLIR {last} and older, and this is MLIR {CURRENT}"
            if bytecode is None:
                return f"{cause}\nfix: write it as {successor}"
    producer = _PRODUCER.match(bytecode or b"")
    if producer and int(producer[2]) != CURRENT:
        cause = f"MLIR {producer[1].decode()} wrote this bytecode, and this is MLIR {CURRENT}"
        return f"{cause}\nfix: give the module as text, which is converted between releases"
    if "'linalg.map' op expects number of operands" in message:
        cause = f"in MLIR {CURRENT}, unlike 21 and older, the body also takes the output's element"
        return f"{cause}\nfix: add that argument, or print the op in its custom form"
    return ""
