"""Ops that read a moving window, their values in NumPy, and a count of what a kernel fetches."""

import itertools
from dataclasses import dataclass

import numpy as np
from mlir import ir
from mlir.dialects import arith, memref

import transform_interp as ti
from helpers.dma_model import DmaModel
from helpers.running import integers, outputs

# For each kind: its op, and the axes of its input, filter and output. `h` and `w` are the spatial
# axes, and `H` and `W` the filter's. The output's axes are also the op's first dimensions.
KINDS = {
    "1d": ("conv_1d_nwc_wcf", "nhc", "Hcf", "nhf"),
    "nhwc": ("conv_2d_nhwc_hwcf", "nhwc", "HWcf", "nhwf"),
    "nchw": ("conv_2d_nchw_fchw", "nchw", "fcHW", "nfhw"),
    "depthwise": ("depthwise_conv_2d_nhwc_hwc", "nhwc", "HWc", "nhwc"),
    "pooling": ("pooling_nhwc_max", "nhwc", "HW", "nhwc"),
    "stencil": ("generic", "hw", "HW", "hw"),
}
_SIZES = {"n": 2, "f": 3, "w": 4, "W": 2}


@dataclass(frozen=True)
class Windowed:
    """An op with `rows` rows of output. Its input has `padding` rows and columns of 2s around it."""

    kind: str = "stencil"
    window: int = 3
    stride: int = 1
    dilation: int = 1
    rows: int = 10
    is_dynamic: bool = False
    padding: tuple[int, int] = (0, 0)
    container: str = "tensor"
    channels: int = 2

    @property
    def axes(self):
        return KINDS[self.kind][1:]

    def read(self, rows):
        """The rows of the padded input that the op reads."""
        return {
            y * self.stride + k * self.dilation for y in range(rows) for k in range(self.window)
        }

    def shapes(self, rows):
        sizes = _SIZES | {"H": self.window, "h": rows, "c": self.channels}
        spans = {"h": max(self.read(max(rows, 1))) + 1, "w": sizes["w"] + sizes["W"] - 1}
        x, *others = self.axes
        shape = [spans[a] - sum(self.padding) if a in spans else sizes[a] for a in x]
        return [shape, *([sizes[a] for a in axes] for axes in others)]

    def _type(self, number, padded=False):
        axes, shape = self.axes[number], self.shapes(self.rows)[number]
        shape = [n + sum(self.padding) * (padded and a in "hw") for a, n in zip(axes, shape)]
        sizes = ("?" if self.is_dynamic and a in "hwn" else n for a, n in zip(axes, shape))
        return f"{self.container}<{'x'.join(map(str, sizes))}xf32>"

    @property
    def source(self):
        (x, w, o), padded = map(self._type, range(3)), self._type(0, padded=True)
        operands = f"ins({'%p' if any(self.padding) else '%x'}, %w : {padded}, {w}) outs(%o : {o})"
        low, high = ([n * (a in "hw") for a in self.axes[0]] for n in self.padding)
        indices = ", ".join(f"%{a}_at: index" for a in self.axes[0])
        pad = f"""%two = arith.constant 2.0 : f32
  %p = tensor.pad %x low{low} high{high} {{
  ^bb0({indices}): tensor.yield %two : f32 }} : {x} to {padded}"""
        name, result = ("%r = ", f"-> {o}") if self.container == "tensor" else ("", "")
        return f"""func.func @f(%x: {x}, %w: {w}, %o: {o}) {result} {{
  {pad if any(self.padding) else ""}
  {name}{self._op(operands)} {result}
  return {f"%r : {o}" if name else ""}
}}"""

    def _op(self, operands):
        if self.kind != "stencil":
            count = 1 + ("w" in self.axes[0])
            stride, dilation = ([n, 1][:count] for n in (self.stride, self.dilation))
            vector = f"tensor<{count}xi64>"
            attributes = (
                f"strides = dense<{stride}> : {vector}, dilations = dense<{dilation}> : {vector}"
            )
            return f"linalg.{KINDS[self.kind][0]} {{windowed, {attributes}}} {operands}"
        subscripts = f"h * {self.stride} + p * {self.dilation}, w + q", "p, q", "h, w"
        maps = ", ".join(f"affine_map<(h, w, p, q) -> ({each})>" for each in subscripts)
        return f"""linalg.generic {{indexing_maps = [{maps}],
    iterator_types = ["parallel", "parallel", "reduction", "reduction"]}} {operands} attrs = {{windowed}} {{
  ^bb0(%a: f32, %b: f32, %c: f32):
    %m = arith.mulf %a, %b : f32
    %s = arith.addf %c, %m : f32
    linalg.yield %s : f32
  }}"""

    def tiled(self, **sizes):
        """Names the op `op`, and each loop after its axis, as in `tiled(n=1, h=4)`."""
        output = self.axes[2]
        names = ", ".join(axis for axis in output if axis in sizes)
        op = f'op = match("linalg.{KINDS[self.kind][0]}")'
        return f"{op}\n{names} = tile(op, {[sizes.get(axis, 0) for axis in output]})\n"

    def arrays(self, rows=None):
        return [integers(*shape) for shape in self.shapes(self.rows if rows is None else rows)]

    def expected(self, x, w, o):
        of_x, of_w, of_o = self.axes
        x = np.pad(x, [self.padding if a in "hw" else (0, 0) for a in of_x], constant_values=2)
        sizes = {"W": 1, "w": 0} | dict(zip(of_w + of_o, w.shape + o.shape))
        for p, q in itertools.product(range(sizes["H"]), range(sizes["W"])):
            taken = {"h": p * self.dilation + self.stride * np.arange(sizes["h"])}
            taken["w"] = slice(q, q + sizes["w"])
            part = x[tuple(taken.get(a, slice(None)) for a in of_x)]
            tap = w[tuple({"H": p, "W": q}.get(a, slice(None)) for a in of_w)]
            if self.kind == "pooling":
                o = np.maximum(o, part)
            else:
                o = o + np.einsum(
                    f"{of_x},{of_w.replace('H', '').replace('W', '')}->{of_o}", part, tap
                )
        return o

    def assert_right(self, kernel, rows=None):
        arrays = self.arrays(rows)
        found = outputs(kernel, *arrays)[0 if self.container == "tensor" else 2]
        np.testing.assert_array_equal(found, self.expected(*arrays))

    def row_bytes(self):
        """The bytes of the input that have one index along `h`."""
        sizes = zip(self.axes[0], self.shapes(self.rows)[0])
        return 4 * int(np.prod([size for axis, size in sizes if axis != "h"]))


def slide(options=""):
    return f"b = stage(op, operand=0, at=h, space=1, slide=true{options})\n"


def rows_fetched(case, schedule, *row_counts):
    """Checks the results. Returns how many rows a call fetched, or a list for `row_counts`."""
    kernel = ti.compile(case.source, schedule)
    fetched, counts = fetch_counter(kernel.ir), []
    for rows in row_counts or [case.rows]:
        case.assert_right(kernel, rows)
        counts.append(fetched(*case.arrays(rows)) / case.row_bytes())
    return counts if row_counts else counts[0]


def rows_transferred(case, schedule, rows=None):
    """The same for a schedule that calls the DMA model, which completes as late as it may."""
    model = DmaModel()
    case.assert_right(model.kernel(case.source, schedule), rows)
    model.assert_idle()
    return sum(transfer.bytes for transfer in model.transfers) / case.row_bytes()


def fetch_counter(text):
    """A function that runs scheduled IR, and returns the bytes copied out of main memory."""
    with ir.Context(), ir.Location.unknown():
        module, index, barriers = ir.Module.parse(text), ir.IndexType.get(), []
        entry = ir.SymbolTable(module.operation)["f"]
        counter = entry.entry_block.add_argument(
            ir.MemRefType.get([], index), ir.Location.unknown()
        )
        type_ = ir.FunctionType.get([*entry.type.inputs, counter.type], entry.type.results)
        entry.attributes["function_type"] = ir.TypeAttr.get(type_)

        def count(op):
            if op.name.startswith(("gpu.", "nvvm.")):  # a GPU's scheduled IR is sequential
                barriers.append(op)
            if op.name in ("linalg.copy", "memref.copy", "memref.dma_start"):
                source, target = [v for v in op.operands if isinstance(v.type, ir.MemRefType)][:2]
                if source.type.memory_space is None and target.type.memory_space is not None:
                    with ir.InsertionPoint(op):
                        total = arith.addi(memref.load(counter, []), _elements(op))
                        memref.store(total, counter, [])
            return ir.WalkResult.ADVANCE

        module.operation.walk(count)
        for op in barriers:
            op.erase()
        kernel = ti.compile(str(module), entry="f")

    def fetched(*arrays):
        elements = np.zeros((), np.int64)
        outputs(lambda *copies: kernel(*copies, elements), *arrays)
        return int(elements) * arrays[0].itemsize

    return fetched


def _elements(copy):
    source, index = copy.operands[0], ir.IndexType.get()
    if copy.name == "memref.dma_start":
        return copy.operands[2 + source.type.rank + copy.operands[1 + source.type.rank].type.rank]
    total = arith.constant(index, 1)
    for axis in range(source.type.rank):
        total = arith.muli(total, memref.dim(source, arith.constant(index, axis)))
    return total
