"""Shows from the scheduled IR that ops have moved, by following its control flow for a call.

The kernel's Python gives the iteration that each run of an op belongs to. If a loop is pipelined,
those numbers go backwards somewhere:

    as written:  copy use copy use copy use        iterations 1 1 2 2 3 3
    pipelined:   copy copy use copy use use                   1 2 1 3 2 3

Only integers and the arguments' lists of indices are followed, which takes a tenth of the time of a
compilation. Any other value is None, and a call whose control flow depends on one has no trace.
"""

import operator
import re
from collections import Counter, defaultdict
from functools import cache

import numpy as np
from mlir import ir

_COPIES = ("linalg.copy", "memref.dma_start", "affine.dma_start", "nvgpu.device_async_copy")
_ARITHMETIC = {
    **{"addi": operator.add, "subi": operator.sub, "muli": operator.mul},
    **{"andi": operator.and_, "ori": operator.or_, "xori": operator.xor},
    **{"shli": operator.lshift, "shr": operator.rshift, "min": min, "max": max},
    **{"floordiv": operator.floordiv, "ceildiv": lambda a, b: -(-a // b)},
    "div": lambda a, b: abs(a) // abs(b) * (-1 if a * b < 0 else 1),
    "rem": lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1),
    **dict.fromkeys(["ext", "trunci", "index_cast"], int),
}
_PREDICATES = ["eq", "ne", "lt", "le", "gt", "ge", "lt", "le", "gt", "ge"]  # the last four unsigned


class _Unknown(Exception):
    pass


class _Op:
    """What the tracer needs of an op, since the bindings are slow. Values are their hashes."""

    def __init__(self, op):
        self.name, self.attributes = op.name, {name: op.attributes[name] for name in op.attributes}
        self.operands, self.results = list(map(hash, op.operands)), list(map(hash, op.results))
        self.bits, self.result_bits = (
            getattr(values[0].type, "width", 64) if len(values) else 64
            for values in (op.operands, op.results)
        )
        self.blocks = [
            (list(map(hash, block.arguments)), [_Op(inner.operation) for inner in block.operations])
            for region in op.regions
            for block in region.blocks
        ]
        callee = str(self.attributes.get("callee", ""))
        self.label = "id" in self.attributes and f"id = {self.attributes['id'].value}"
        # Bufferization makes copies too, but those are `memref.copy` ops with no label.
        is_copy = op.name in _COPIES or (op.name == "memref.copy" and self.label)
        self.label = "copy" if is_copy or callee == "@model_start" else self.label
        self.has_labels = self.label or any(o.has_labels for _, ops in self.blocks for o in ops)
        self.is_cell = op.name in ("memref.alloc", "memref.alloca") and not op.result.type.rank


class Tracer:
    def __init__(self, text):
        with _context():
            self.module = ir.Module.parse(text)
        self.kernel = _Op(ir.SymbolTable(self.module.operation)["kernel"].operation)

    def trace(self, arguments):
        """The labels of the traced ops in the order in which they run, or None."""
        self.values, self.ran = {}, []
        try:
            self._block(self.kernel.blocks[0], arguments)
        except _Unknown:
            return None
        return self.ran

    def _block(self, block, arguments):
        """Returns the operands of the terminator."""
        self.values.update(zip(block[0], arguments))
        for op in block[1]:
            operands = [self.values.get(operand) for operand in op.operands]
            self.ran += [op.label] if op.label else []
            results = self._region_op(op, operands) if op.blocks else [_simple(op, operands)]
            results = operands if op.name == "memref.distinct_objects" else results
            self.values.update(zip(op.results, results))
        return operands

    def _region_op(self, op, operands):
        first, *others = op.blocks
        if op.name == "scf.if" and operands[0] is None and not op.has_labels:
            return [None] * len(op.results)
        if op.name == "scf.if":
            taken = [first] if _known(operands[0]) else others
            return self._block(taken[0], []) if taken else []
        if op.name == "scf.while":
            while _known((passed := self._block(first, operands))[0]):
                operands = self._block(others[0], passed[1:])
            return passed[1:]
        if op.name in ("scf.execute_region", "memref.alloca_scope"):
            return self._block(first, [])
        counters, carried = _counters(op, operands)
        for counter in counters:
            carried = self._block(first, [counter, *carried])
        return carried


def _counters(op, operands):
    """The values of a loop's induction variable, and its first carried values."""
    if op.name in ("scf.for", "scf.parallel"):
        bounds = map(_known, operands[:3])
        is_unsigned = "unsignedCmp" in op.attributes
        return range(*(n % 2**op.bits if is_unsigned else n for n in bounds)), operands[3:]
    if op.name == "scf.forall":
        return range(_known(operands[0])), []
    if op.name == "affine.for":
        lows, highs, _ = op.attributes["operandSegmentSizes"]
        low = max(_affine(op, "lowerBoundMap", operands[:lows]))
        high = min(_affine(op, "upperBoundMap", operands[lows : lows + highs]))
        return range(low, high, op.attributes["step"].value), operands[lows + highs :]
    return [], []


def _simple(op, operands):
    dialect, name = op.name.split(".", 1)
    if op.name == "arith.constant":
        value = op.attributes["value"]
        return int(value.value) if isinstance(value, ir.IntegerAttr | ir.BoolAttr) else None
    if op.is_cell:
        return np.array(None)
    if op.name == "memref.store" and operands[1] is not None and operands[1].ndim < 2:
        cell = operands[1].dtype == object
        operands[1][tuple(map(_known, operands[2:]))] = operands[0] if cell else _known(operands[0])
    if op.name == "arith.select" and operands[0] is not None:
        return operands[1] if operands[0] else operands[2]
    if any(operand is None for operand in operands):
        return None
    if op.name == "memref.dim":
        return operands[0].shape[operands[1]]
    if op.name == "memref.load" and operands[0].ndim < 2:
        return operands[0].item(*operands[1:])
    if op.name in ("affine.apply", "affine.min", "affine.max"):
        return (max if name == "max" else min)(_affine(op, "map", operands))
    return _arithmetic(op, name, operands) if dialect == "arith" else None


def _arithmetic(op, name, operands):
    predicate = op.attributes["predicate"].value if name == "cmpi" else 0
    if name.endswith("ui") or predicate >= 6:
        operands = [operand % 2**op.bits for operand in operands]
    if name == "cmpi":
        return int(getattr(operator, _PREDICATES[predicate])(*operands))
    function = _ARITHMETIC.get(name) or _ARITHMETIC.get(name[:-2])
    if function is None or (name.startswith(("div", "rem", "ceil", "floor")) and not operands[1]):
        return None
    half = 2 ** (op.result_bits - 1) * (op.result_bits > 1)
    return (function(*operands) + half) % 2**op.result_bits - half


def _affine(op, name, operands):
    return _affine_function(str(op.attributes[name]))(*map(_known, operands))


@cache
def _affine_function(text):
    arguments, results = text.removeprefix("affine_map<").removesuffix(")>").split("->")
    # Each of these binds as tightly as `*`, and has a constant on its right.
    results = results.replace("floordiv", "//").replace("mod", "%")
    results = re.sub(r"ceildiv (\d+)", r"// -\1 * -1", results)
    return eval(f"lambda {', '.join(re.findall(r'[ds][0-9]+', arguments))}: {results},)")


def _known(value):
    if value is None:
        raise _Unknown
    return value


@cache
def _context():
    context = ir.Context()
    context.enable_multithreading(False)  # the trials fork
    return context


def has_moved(log, trace):
    """Whether some op ran before an op of an earlier iteration.

    An op that ran more or less often than written, as after vectorizing, tells nothing.
    """
    written, counts = defaultdict(list), Counter(trace)
    for op, iteration in log:
        written[op].append(iteration)
    runs = {op: iter(each) for op, each in written.items() if len(each) == counts[op]}
    iterations = [next(runs[op]) for op in trace if op in runs]
    return iterations != sorted(iterations)
