"""Parses small functions in the test's own process, for unit tests of the analyses."""

import re

from mlir import ir

from transform_interp.ir import ops

CONTEXT = ir.Context()
CONTEXT.enable_multithreading(False)
CONTEXT.allow_unregistered_dialects = True
_PARAMETER, _DEFINED = r"%(\w+):", r"(?<!= )%(\w+)(?=(?:, %\w+)*\)? =)"


class Parsed:
    """`body` as the function @f, which `after` follows. Write one op on a line.

    `%c3` is defined as the index 3 wherever it is used. `parsed["x"]` is the value `%x`.
    `parsed.op("x")` is the op that defines `%x`, or the op on the line that ends with `// x`.
    """

    def __init__(self, arguments, body, after=""):
        functions = [f"func.func @f({arguments}) {{\n{body}\nreturn\n}}", after]
        self.text = "\n".join(map(_with_constants, functions))
        self.module = ir.Module.parse(self.text, CONTEXT)
        self.functions = ops.functions(self.module.operation)
        self.entry, self._values, self._ops = self.functions["f"], {}, {}
        lines = dict(enumerate(self.text.splitlines(), 1))
        for op in ops.walk(self.module.operation)[1:]:
            line = lines.pop(op.location.start_line, "")  # only the line's first op takes it
            names = re.findall(_PARAMETER if op.name == "func.func" else _DEFINED, line)
            self._values.update(zip(names, ops.defined_values(op)))
            self._ops.update(dict.fromkeys(names + re.findall(r"// (\w+)$", line), op))

    def __getitem__(self, name):
        return self._values[name]

    def op(self, name):
        return self._ops[name]


def _with_constants(text):
    numbers = sorted(set(re.findall(r"%c(\d+)\b", text)))
    constants = "".join(f"%c{n} = arith.constant {n} : index\n" for n in numbers)
    return re.sub(r"(?m)^ *func\.func .*\{\n", lambda header: header[0] + constants, text)


def loop(induction, lower, upper, body, step=1):
    """An `scf.for`. A bound is a number, or the name of a value."""
    lower, upper, step = (f"%c{n}" if isinstance(n, int) else f"%{n}" for n in (lower, upper, step))
    return f"scf.for %{induction} = {lower} to {upper} step {step} {{\n{body}\n}}"


def apply(result, expression, *operands, op="apply"):
    """An `affine.apply`, `min` or `max` whose map calls its dimensions as `operands` does."""
    dimensions, values = ", ".join(operands), ", ".join(f"%{name}" for name in operands)
    return f"%{result} = affine.{op} affine_map<({dimensions}) -> ({expression})>({values})\n"
