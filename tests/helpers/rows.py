"""Small kernels of one `linalg.generic`, written as in `einsum`."""

import re

import ml_dtypes
import numpy as np

DTYPES = {"f64": np.float64, "f32": np.float32, "f16": np.float16, "bf16": ml_dtypes.bfloat16}
DTYPES |= {"i64": np.int64, "i32": np.int32, "i16": np.int16, "i8": np.int8, "i1": np.bool_}


def generic(subscripts, elements, body, **sizes):
    """A kernel on memrefs. In `body`, the operands are %a, %b and so on, and `;` ends a line."""
    inputs, outputs = (part.split(",") for part in subscripts.split("->"))
    operands, elements = inputs + outputs, elements.split()
    letters = list(dict.fromkeys(re.findall(r"[a-z]", "".join(inputs + outputs))))
    shapes = ["".join(f"{sizes.get(letter, '?')}x" for letter in each) for each in operands]
    types = [f"memref<{shape}{element}>" for shape, element in zip(shapes, elements)]
    maps = ", ".join(f"affine_map<({', '.join(letters)}) -> ({', '.join(o)})>" for o in operands)
    kinds = ", ".join('"parallel"' if x in outputs[0] else '"reduction"' for x in letters)

    def listed(numbers):
        return f"{', '.join(f'%m{n}' for n in numbers)} : {', '.join(types[n] for n in numbers)}"

    return f"""func.func @f({", ".join(f"%m{n}: {t}" for n, t in enumerate(types))}) {{
      linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
          ins({listed(range(len(inputs)))}) outs({listed(range(len(inputs), len(operands)))}) {{
      ^bb0({", ".join(f"%{name}: {element}" for name, element in zip("abcdef", elements))}):
        {body.replace("; ", chr(10))}
      }}
      return
    }}"""


def data(shape, element="f32", seed=0):
    """Small whole numbers, whose sums are exact in any order."""
    return np.random.default_rng(seed).integers(-3, 4, shape).astype(DTYPES[element])
