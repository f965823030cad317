"""Short ways to write small kernels."""

import re

import numpy as np

F32 = np.float32
_CONSTANTS = " ".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 2, 3, 4, 8))


def spelled(text):
    """`t<4x?>` is an f32 tensor and `m<4x?>` an f32 memref. A semicolon ends a line."""
    for short, kind in (("t", "tensor"), ("m", "memref")):
        shapes = re.compile(rf"\b{short}<([0-9?x]*)(, [^>]*>)?>")
        text = shapes.sub(
            lambda m, kind=kind: f"{kind}<{m[1]}{'x' * bool(m[1])}f32{m[2] or ''}>", text
        )
    return text.replace("; ", "\n")


def function(signature, body, name="f", private=False):
    """Its first line also defines %c0 to %c4, %c8, and %zero and %one in f32."""
    floats = "%zero = arith.constant 0.0 : f32 %one = arith.constant 1.0 : f32"
    head = f"func.func {'private ' * private}@{name}{signature} {{ {_CONSTANTS} {floats}"
    return spelled(f"{head}\n{body}\n}}\n")


def mapped(result, inputs, output, body, shape="?", element="f32"):
    """An elementwise op on one type, whose body sees %v0, %v1 and so on, and defines %w."""
    kind = f"tensor<{shape}x{element}>"
    arguments = ", ".join(f"%v{n}: {element}" for n in range(len(inputs) + 1))
    ins = f"ins({', '.join(inputs)} : {', '.join([kind] * len(inputs))})"
    return f"{result} = linalg.map {ins} outs({output} : {kind}) ({arguments}) {{\n{body}\nlinalg.yield %w : {element} }}"


def line_of(source, text):
    (number,) = (n for n, line in enumerate(source.splitlines(), 1) if text in line)
    return number
