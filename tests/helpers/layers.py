"""A small model: layers that share one private function, each with a weight of its own."""

import re

import numpy as np

PACKED = """precompute()
mm = match("linalg.matmul")
stage(mm, operand=1, block=[0, 16], producer=match("linalg.transpose"))
tile(mm, [4, 16, 8])
vectorize(mm)
"""


def layers(count, rows=8, width=40):
    """Each layer is `clip(x @ (2 * w).T, -1, 1)`. The weights are constant."""
    x, w = f"tensor<{rows}x{width}xf32>", f"tensor<{width}x{width}xf32>"
    weights = "".join(f", %w{n}: {w} {{transform_interp.constant}}" for n in range(count))
    calls = (f"%x{n + 1} = call @layer(%x{n}, %w{n}) : ({x}, {w}) -> {x}\n" for n in range(count))
    size = "%rows" * (rows == "?")
    return f"""
    func.func private @layer(%x: {x}, %w: {w}) -> {x} {{
      %c0 = arith.constant 0 : index
      %rows = tensor.dim %x, %c0 : {x}
      %zero = arith.constant 0.0 : f32
      %low = arith.constant -1.0 : f32
      %high = arith.constant 1.0 : f32
      %ew = tensor.empty() : {w}
      %ex = tensor.empty({size}) : {x}
      %s = linalg.add ins(%w, %w : {w}, {w}) outs(%ew : {w}) -> {w}
      %t = linalg.transpose ins(%s : {w}) outs(%ew : {w}) permutation = [1, 0]
      %z = linalg.fill ins(%zero : f32) outs(%ex : {x}) -> {x}
      %m = linalg.matmul ins(%x, %t : {x}, {w}) outs(%z : {x}) -> {x}
      %ey = tensor.empty({size}) : {x}
      %y = linalg.map ins(%m : {x}) outs(%ey : {x}) (%v: f32, %o: f32) {{
        %a = arith.minimumf %v, %high : f32
        %b = arith.maximumf %a, %low : f32
        linalg.yield %b : f32
      }}
      return %y : {x}
    }}
    func.func @model(%x0: {x}{weights}) -> {x} {{
      {"".join(calls)}
      return %x{count} : {x}
    }}"""


def layers_reference(x, weights):
    for w in weights:
        x = np.clip(x @ (2 * w).T, -1, 1)
    return x


def embedded_layers(weights, rows=8):
    """The same with the weights in the text: the first as a `dense`, the others as resources."""
    width, digits = len(weights[0]), [w.tobytes().hex().upper() for w in weights]
    text = re.sub(
        r", %w\d+: [^{]*\{transform_interp.constant\}", "", layers(len(weights), rows, width)
    )
    values = [f'dense<"0x{digits[0]}">', *(f"dense_resource<r{n}>" for n in range(1, len(weights)))]
    type_ = f"tensor<{width}x{width}xf32>"
    constants = "".join(f"%w{n} = arith.constant {v} : {type_}\n" for n, v in enumerate(values))
    blobs = ",\n".join(f'r{n}: "0x04000000{each}"' for n, each in enumerate(digits) if n)
    section = f"\n{{-# dialect_resources: {{ builtin: {{\n{blobs}\n}} }} #-}}\n"
    return text.replace("%x1 =", f"{constants}%x1 =") + section
