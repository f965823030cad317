"""Takes the large constants out of MLIR text while it is read, and puts them back.

Each becomes a resource that has a name but no data, so every line keeps its number:

    arith.constant dense<"0x0000803F..."> : tensor<512x512xf32>
    ->  arith.constant dense_resource<transform_interp_weight_3fa1...> : tensor<512x512xf32>

All long hexadecimal strings are cut out first, as the text is too large to hold. Those that then
turn out not to be a tensor's bytes are put back.
"""

import binascii
import math
import re
from collections.abc import Iterator
from dataclasses import replace

from .file import SYMBOL_DIGITS, SYMBOL_PREFIX, Weights, Writer

MIN_BYTES = 4096  # of a constant that counts as a weight
_START = re.compile(rb'"0x(?=[0-9A-Fa-f]{%d})' % (2 * MIN_BYTES))
_NOT_A_DIGIT = re.compile(rb"[^0-9A-Fa-f]")
_LOOK_AHEAD = 2 * MIN_BYTES + 16
_HEADER_DIGITS = 8  # a resource begins with its alignment
SYMBOL = re.compile(rf"{SYMBOL_PREFIX}[0-9a-f]{{{SYMBOL_DIGITS}}}")
_CUT = rf"\x00({SYMBOL.pattern})\x00"
_NAME = r'[\w$.-]+|"[^"\n]*"'
_DENSE = re.compile(rf'dense<"0x{_CUT}">')
# A match starts only where a word does, or each run of digits would take quadratic time.
_RESOURCE = re.compile(rf'(?<![\w$.-])({_NAME})(\s*:\s*"0x[0-9A-Fa-f]{{{_HEADER_DIGITS}}}){_CUT}"')
_USE = re.compile(rf"dense_resource<({_NAME})>")
_SHAPED = r"<((?:\d+x)*)(?:f|bf|[su]?i)(8|16|32|64)[,>]"
_TYPE_AFTER = re.compile(rf"\s*:\s*tensor{_SHAPED}")
_TYPE_BEFORE = re.compile(rf"memref{_SHAPED}[^=\n]*=\s*$")


def cut_out(chunks: Iterator[bytes], writer: Writer) -> Iterator[bytes]:
    """The text in pieces, with a mark in place of the digits of each long string."""
    held = b""

    def data() -> Iterator[bytes]:
        nonlocal held
        while True:
            stop = _NOT_A_DIGIT.search(held)
            end = (stop.start() if stop else len(held)) // 2 * 2
            yield binascii.unhexlify(held[:end])
            held = held[end:]
            if stop or not (chunk := next(chunks, b"")):
                return
            held += chunk

    for chunk in chunks:
        held += chunk
        while start := _START.search(held):
            is_dense = held[: start.start()].endswith(b"<")
            end = start.end() + (0 if is_dense else _HEADER_DIGITS)
            yield held[:end]
            held = held[end:]
            yield b"\0%s\0" % writer.add(data()).encode()
        yield held[:-_LOOK_AHEAD]
        held = held[-_LOOK_AHEAD:]
    yield held


def with_references(text: str, writer: Writer) -> tuple[str, Weights | None]:
    """Finishes the text that `cut_out` gave."""
    weights, kept, were_dense = Weights(writer.finish(), writer.extents), set(), set()

    def fits(use: re.Match[str], symbol: str) -> bool:
        line = use.string[use.string.rfind("\n", 0, use.start()) + 1 : use.start()]
        type_ = _TYPE_AFTER.match(use.string, use.end()) or _TYPE_BEFORE.search(line)
        size = type_ and math.prod(map(int, type_[1].split("x")[:-1])) * int(type_[2]) // 8
        return symbol in weights.extents and size == weights.extents[symbol].size

    def reference(symbol: str) -> str:
        kept.add(symbol)
        return f"dense_resource<{symbol}>"

    text = _DENSE.sub(lambda use: reference(use[1]) if fits(use, use[1]) else use[0], text)
    were_dense.update(kept)
    symbols = {entry[1]: entry[3] for entry in _RESOURCE.finditer(text)}
    for use in _USE.finditer(text):
        if use[1] in symbols and not fits(use, symbols[use[1]]):
            del symbols[use[1]]
    text = _USE.sub(lambda use: reference(symbols[use[1]]) if use[1] in symbols else use[0], text)
    text = _RESOURCE.sub(lambda e: f'{e[1]}{e[2]}"' if e[1] in symbols else e[0], text)
    text = re.sub(
        _CUT, lambda cut: _digits(weights, cut[1]) if cut[1] in weights.extents else cut[0], text
    )
    return text, replace(weights, were_dense=frozenset(were_dense)) if kept else None


def put_back(text: str, weights: Weights | None) -> str:
    """MLIR text with the data of each weight that it refers to."""
    resources: dict[str, str] = {}

    def with_data(use: re.Match[str]) -> str:
        assert weights is not None
        symbol = SYMBOL.match(use[1])  # MLIR adds a suffix if it parses a name a second time
        if symbol is None or symbol[0] not in weights.extents:
            return use[0]
        if symbol[0] in weights.were_dense:
            return f'dense<"0x{_digits(weights, symbol[0])}">'
        if (name := "weight_" + symbol[0].removeprefix(SYMBOL_PREFIX)) not in resources:
            resources[name] = f'      {name}: "0x40000000{_digits(weights, symbol[0])}"'
        return f"dense_resource<{name}>"

    if weights is None:
        return text
    text = _USE.sub(with_data, text)
    if not resources:
        return text
    entries = ",\n".join(resources.values())
    return (
        f"{text}\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"
    )


def _digits(weights: Weights, symbol: str) -> str:
    return weights.bytes_of(symbol).hex().upper()
