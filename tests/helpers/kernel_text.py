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


def generic(maps, iterators, operands, body, container="tensor"):
    """A function that is one linalg.generic. `operands` are like "?x4xf32"; the last is written.

    The body sees them as %v0, %v1 and so on, and defines %y.
    """
    dims = ", ".join("ijkl"[: len(iterators)])
    types = [f"{container}<{operand}>" for operand in operands]
    elements = [re.sub(r"^([\d?]+x)*", "", operand) for operand in operands]
    names = [f"%x{n}" for n in range(len(operands))]
    kinds = ", ".join('"parallel"' if letter == "p" else '"reduction"' for letter in iterators)
    ins = f"ins({', '.join(names[:-1])} : {', '.join(types[:-1])})" if len(names) > 1 else ""
    result = f"-> {types[-1]}" if container == "tensor" else ""
    return f"""func.func @f({", ".join(f"{n}: {t}" for n, t in zip(names, types))}) {result} {{
  {"%r = " if result else ""}linalg.generic {{iterator_types = [{kinds}],
    indexing_maps = [{", ".join(f"affine_map<({dims}) -> ({m})>" for m in maps)}]}}
    {ins} outs({names[-1]} : {types[-1]}) {{
  ^bb0({", ".join(f"%v{n}: {e}" for n, e in enumerate(elements))}):
    {body}
    linalg.yield %y : {elements[-1]}
  }} {result}
  return {f"%r : {types[-1]}" if result else ""}
}}"""
