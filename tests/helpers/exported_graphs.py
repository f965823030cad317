"""Random graphs in the style of a front end's export, with NumPy's values.

The elements are i32, whose arithmetic wraps alike in both, so results must be equal.
"""

import math
import random

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

SIZES = (1, 1, 2, 3, 4, 6, 17)


def type_of(array):
    return "tensor<" + "".join(f"{size}x" for size in array.shape) + "i32>"


class Graph:
    def __init__(self, seed, steps=12):
        self.rng, self.data = random.Random(seed), np.random.default_rng(seed)
        self.lines, self.values, self.arguments = [], {}, {}
        latest = self.argument([self.rng.choice(SIZES) for _ in range(self.rng.randint(2, 4))])
        kinds = [self.transpose, self.reshape, self.binary, self.binary, self.reduce, self.matmul]
        kinds += [self.transpose, self.reshape, self.broadcast, self.indexed, self.slice, self.pad]
        kinds += [self.concat, self.window, self.window, self.batch_matmul, self.centre]
        made = [latest]
        for _ in range(steps):
            source = made[-1] if self.rng.random() < 0.85 else self.rng.choice(made)
            if self.values[source].size <= 2000 and (new := self.rng.choice(kinds)(source)):
                made.append(new)
        returned = [made[-1], *self.rng.sample(made, self.rng.randint(0, 1))]
        self.expected = [self.values[name] for name in returned]
        self.inputs = [self.values[name] for name in self.arguments]
        types = ", ".join(map(type_of, self.expected))
        header = f"func.func @graph({', '.join(self.arguments.values())}) -> ({types}) {{"
        self.text = "\n".join([header, *self.lines, f"return {', '.join(returned)} : {types}", "}"])

    def named(self, array):
        self.values[name := f"%v{len(self.values)}"] = np.asarray(array).astype(np.int32)
        return name

    def typed(self, *names):
        return f"{', '.join(names)} : {', '.join(type_of(self.values[name]) for name in names)}"

    def argument(self, shape):
        name = self.named(self.data.integers(-4, 5, shape))
        mark = " {transform_interp.constant}" if self.arguments and self.rng.random() < 0.6 else ""
        self.arguments[name] = f"{name}: {type_of(self.values[name])}{mark}"
        return name

    def op(self, array, text):
        """`text` has `T` for the result's type."""
        name = self.named(array)
        self.lines.append(f"{name} = " + text.replace("T", type_of(self.values[name])))
        return name

    def empty(self, shape):
        return self.op(np.zeros(shape), "tensor.empty() : T")

    def scalar(self, number):
        name = self.named(number)
        self.lines.append(f"{name} = arith.constant {number} : i32")
        return name

    def start(self, shape):
        """A sum's initial value: a fill, a splat, a bias or any tensor."""
        number, kind = self.rng.randint(-2, 2), self.rng.randrange(4)
        if kind == 0:
            return self.op(np.full(shape, number), f"arith.constant dense<{number}> : T")
        if kind == 1:
            return self.like(shape)
        operands = f"ins({self.scalar(number)} : i32) outs({self.empty(shape)} : T)"
        return self.op(np.full(shape, number), f"linalg.fill {operands} -> T")

    def like(self, shape):
        """A value of this shape: an earlier one, or an argument that may be broadcast or transposed."""
        shape, kind = tuple(shape), self.rng.randrange(4)
        same = [name for name in self.computed() if self.values[name].shape == shape]
        if kind < 2 and same:
            return self.rng.choice(same)
        if kind == 2 and shape:
            axis = self.rng.randrange(len(shape))
            return self.broadcast(
                self.argument(shape[:axis] + shape[axis + 1 :]), axis, shape[axis]
            )
        if kind == 3 and len(shape) > 1:
            return self.transpose(self.argument(shape[::-1]), list(range(len(shape)))[::-1])
        return self.argument(shape)

    def computed(self):
        return [line.split()[0] for line in self.lines if " = linalg." in line]

    def transpose(self, x, order=None):
        rank = self.values[x].ndim
        order = order or self.rng.sample(range(rank), rank)
        result = self.values[x].transpose(order)
        operands = f"ins({self.typed(x)}) outs({self.empty(result.shape)} : T)"
        return self.op(result, f"linalg.transpose {operands} permutation = {order}") if rank else x

    def broadcast(self, x, axis=None, size=None):
        axis = self.rng.randint(0, self.values[x].ndim) if axis is None else axis
        result = np.expand_dims(self.values[x], axis).repeat(size or self.rng.randint(1, 3), axis)
        operands = f"ins({self.typed(x)}) outs({self.empty(result.shape)} : T)"
        return self.op(result, f"linalg.broadcast {operands} dimensions = [{axis}]")

    def reshape(self, x, shape=None):
        array = self.values[x]
        if not array.ndim:
            return None
        if shape is None:
            shape = list(array.shape)
            for _ in range(self.rng.randint(1, 2)):
                axis = self.rng.randrange(len(shape))
                size = math.prod(shape[axis : axis + (joined := self.rng.randint(1, 2))])
                part = self.rng.choice([n for n in range(1, size + 1) if size % n == 0])
                new = self.rng.choice([[size], [part, size // part]])
                shape[axis : axis + joined] = new
        if array.ndim > 1:
            groups = [list(range(array.ndim))]
            x = self.op(
                array.ravel(), f"tensor.collapse_shape {x} {groups} : {type_of(array)} into T"
            )
        if len(shape) == 1:
            return x
        form = f"{[list(range(len(shape)))]} output_shape {list(shape)}"
        flat = type_of(self.values[x])
        return self.op(array.reshape(shape), f"tensor.expand_shape {x} {form} : {flat} into T")

    def binary(self, x, y=None):
        y = y or self.like(self.values[x].shape)
        x, y = self.rng.sample([x, y], 2)
        name, function = self.rng.choice(
            [("add", np.add), ("sub", np.subtract), ("mul", np.multiply), ("max", np.maximum)]
        )
        operands = f"ins({self.typed(x, y)}) outs({self.empty(self.values[x].shape)} : T)"
        return self.op(function(self.values[x], self.values[y]), f"linalg.{name} {operands} -> T")

    def indexed(self, x):
        """Adds an index, in an op that reads its own output."""
        array = self.values[x]
        if not array.ndim:
            return None
        axis, each = self.rng.randrange(array.ndim), ", ".join(f"d{n}" for n in range(array.ndim))
        kinds = ", ".join(['"parallel"'] * array.ndim)
        return self.op(
            array + np.indices(array.shape, np.int32)[axis],
            f"""linalg.generic {{indexing_maps = [affine_map<({each}) -> ({each})>], iterator_types = [{kinds}]}} outs({x} : T) {{
              ^bb0(%old: i32):
                %index = linalg.index {axis} : index
                %number = arith.index_cast %index : index to i32
                %new = arith.addi %old, %number : i32
                linalg.yield %new : i32 }} -> T""",
        )

    def reduce(self, x, axis=None):
        array = self.values[x]
        if not array.ndim:
            return None
        axis = self.rng.randrange(array.ndim) if axis is None else axis
        start = self.start(array.shape[:axis] + array.shape[axis + 1 :])
        name, function = self.rng.choice([("addi", np.add), ("maxsi", np.maximum)])
        result = function(function.reduce(array, axis, dtype=np.int32), self.values[start])
        operands = f"ins({self.typed(x)}) outs({start} : T)"
        return self.op(result, f"linalg.reduce {{ arith.{name} }} {operands} dimensions = [{axis}]")

    def centre(self, x):
        """As in a softmax or a layer norm, `x` meets its own reduction."""
        shape = self.values[x].shape
        if not shape:
            return None
        axis = len(shape) - 1
        return self.binary(x, self.broadcast(self.reduce(x, axis), axis, shape[axis]))

    def matmul(self, x, batch=()):
        shape = self.values[x].shape
        if len(shape) <= len(batch):
            return None
        rows, columns = math.prod(shape[len(batch) : -1]), self.rng.choice([*SIZES, 40])
        x = self.reshape(x, [*batch, rows, shape[-1]])
        w, start = self.like([*batch, shape[-1], columns]), self.start((*batch, rows, columns))
        name = "batch_matmul" if batch else "matmul"
        result = self.values[x] @ self.values[w] + self.values[start]
        product = self.op(result, f"linalg.{name} ins({self.typed(x, w)}) outs({start} : T) -> T")
        return self.reshape(product, [*shape[:-1], columns])

    def batch_matmul(self, x):
        shape = self.values[x].shape
        if len(shape) < 3:
            return None
        joined = self.reshape(x, [math.prod(shape[:-2]), *shape[-2:]])
        product = self.matmul(joined, [math.prod(shape[:-2])])
        return self.reshape(product, [*shape[:-1], self.values[product].shape[-1]])

    def slice(self, x):
        shape = self.values[x].shape
        starts = [self.rng.choice([0, self.rng.randrange(size)]) for size in shape]
        sizes = [
            self.rng.choice([n - at, self.rng.randint(1, n - at)]) for at, n in zip(starts, shape)
        ]
        part = self.values[x][tuple(slice(at, at + n) for at, n in zip(starts, sizes))]
        form = f"{x}{starts} {sizes} {[1] * len(shape)} : {type_of(self.values[x])} to T"
        return self.op(part, f"tensor.extract_slice {form}") if shape else None

    def pad(self, x, widths=None):
        array = self.values[x]
        widths = widths or [self.rng.choice([(0, 0), (0, 0), (1, 2)]) for _ in array.shape]
        if not array.ndim:
            return None
        low, high = map(list, zip(*widths))
        indices = ", ".join(f"%i{n}: index" for n in range(array.ndim))
        body = f"{{ ^bb0({indices}): tensor.yield {self.scalar(-1)} : i32 }}"
        form = f"{x} low{low} high{high} {body} : {type_of(array)} to T"
        return self.op(np.pad(array, widths, constant_values=-1), f"tensor.pad {form}")

    def concat(self, x):
        array = self.values[x]
        if not array.ndim:
            return None
        y, axis = self.binary(x), self.rng.randrange(array.ndim)
        form = f"dim({axis}) {x}, {y} : ({type_of(array)}, {type_of(array)}) -> T"
        return self.op(np.concatenate([array, self.values[y]], axis), f"tensor.concat {form}")

    def window(self, x):
        """A convolution in NCHW, a depthwise one, or a pooling."""
        if not 2 <= self.values[x].ndim <= 4:
            return None
        if self.values[x].ndim < 4:
            x = self.reshape(x, [1] * (4 - self.values[x].ndim) + list(self.values[x].shape))
        size, stride = self.rng.choice([1, 3]), self.rng.choice([1, 1, 2])
        x = self.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)]) if size == 3 else x
        windows = sliding_window_view(self.values[x], (size, size), (2, 3))[
            :, :, ::stride, ::stride
        ]
        channels, kind = windows.shape[1], self.rng.randrange(4)
        if kind == 0:
            name, w = "pooling_nchw_sum", self.empty((size, size))
            result = windows.sum((4, 5), dtype=np.int32)
        elif kind == 1:
            name, w = "depthwise_conv_2d_nchw_chw", self.argument((channels, size, size))
            result = np.einsum("nchwij,cij->nchw", windows, self.values[w])
        else:
            name = "conv_2d_nchw_fchw"
            w = self.argument((self.rng.choice([1, 4, 20]), channels, size, size))
            result = np.einsum("nchwij,fcij->nfhw", windows, self.values[w])
        start = self.start(result.shape)
        steps = (
            f"{{strides = dense<{stride}> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}}"
        )
        text = f"linalg.{name} {steps} ins({self.typed(x, w)}) outs({start} : T) -> T"
        return self.op(result + self.values[start], text)
