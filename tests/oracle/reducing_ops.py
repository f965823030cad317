"""Reductions, contractions, convolutions and pooling."""

import numpy as np

from . import scalars
from .builder import declared, listed, op, typed
from .elements import ELEMENTS
from .generics import affine_map, generic, identity, named, side_input
from .sizes import as_size

_CONTRACTIONS = [
    *[("matmul", "mk,kn->mn")] * 6,
    ("batch_matmul", "bmk,bkn->bmn"),
    ("batch_reduce_matmul", "bmk,bkn->mn"),
    ("matvec", "mk,k->m"),
    ("vecmat", "k,kn->n"),
    ("batch_matvec", "bmk,bk->bm"),
    ("dot", "k,k->"),
    ("mmt4d", "mkac,nkbc->mnab"),
    ("contract", "km,kn->mn"),
    ("contract", "mk,nk->nm"),
    ("contract", "mkl,lkn->mn"),
    ("generic", "mk,nk->mn"),
    ("generic", "bmk,kn->bmn"),
]
# The axes x, y and z slide; the filter has the window's size along them.
_CONVOLUTIONS = [
    ("conv_1d", "x,x->x"),
    ("conv_2d", "xy,xy->xy"),
    ("conv_3d", "xyz,xyz->xyz"),
    ("conv_1d_nwc_wcf", "nxc,xcf->nxf"),
    ("conv_1d_ncw_fcw", "ncx,fcx->nfx"),
    ("conv_2d_nhwc_hwcf", "nxyc,xycf->nxyf"),
    ("conv_2d_nhwc_fhwc", "nxyc,fxyc->nxyf"),
    ("conv_2d_nchw_fchw", "ncxy,fcxy->nfxy"),
    ("depthwise_conv_1d_nwc_wc", "nxc,xc->nxc"),
    ("depthwise_conv_2d_nhwc_hwc", "nxyc,xyc->nxyc"),
    ("depthwise_conv_2d_nchw_chw", "ncxy,cxy->ncxy"),
]
_POOLINGS = [
    *((f"pooling_nhwc_{kind}", "nxyc") for kind in ("sum", "max", "min")),
    *((f"pooling_nchw_{kind}", "ncxy") for kind in ("sum", "max")),
    *((f"pooling_nwc_{kind}", "nxc") for kind in ("sum", "max", "min")),
    *((f"pooling_ncw_{kind}", "ncx") for kind in ("sum", "max")),
]
_WIDER = {"f16": "f32", "bf16": "f32", "f32": "f64", "i4": "i32", "i8": "i32", "i16": "i64"}


def _combine(g, term, total):
    element = total.element
    if element.kind == "int" and g.chance(0.15):  # a fold whose result shows the order
        scaled = scalars.binary(g, total, g.constant(element, 3), "arith.muli")
        return scalars.binary(g, scaled, term, "arith.addi")
    if g.chance(0.15):
        return scalars.binary(g, total, term, scalars.ADD[element.kind].replace("add", "sub"))
    # Products of floats would leave the exact range.
    names = [
        n
        for n in scalars.BINARY[element.kind]
        if "sub" not in n and (n == "arith.muli" or "mul" not in n)
    ]
    name = scalars.ADD[element.kind] if g.chance(0.5) else g.pick(names)
    return scalars.binary(g, *g.shuffled([term, total]), name)


@op(7)
def reduction(g):
    x = g.tensor(ranks=(1, 2, 2, 2, 3, 3, 4))
    reduced = g.some(range(x.rank), 1) if g.chance(0.3) else [g.rng.randrange(x.rank)]
    kept = [d for d in range(x.rank) if d not in reduced]
    is_named = g.chance(0.4)
    inputs = [(x, identity(x.rank))] + [
        side_input(g, x.shape) for _ in range(not is_named and g.chance(0.4))
    ]
    outputs = [
        (g.accumulator(x.element, [x.shape[d] for d in kept]), [f"d{d}" for d in kept])
        for _ in range(1 if is_named else g.pick([1, 1, 2]))
    ]

    def body(ins, outs):
        is_direct = len(ins) == 1 and g.chance(0.7)
        return [
            _combine(g, ins[0] if is_direct else scalars.expression(g, ins, x.element), out)
            for out in outs
        ]

    def as_reduce(block):
        head = (
            f"linalg.reduce ins({typed([x])}) outs({typed([outputs[0][0]])}) dimensions = {reduced}"
        )
        return f"{head} ({declared(block.arguments)}) {{\n{block.text('linalg.yield')}}}"

    generic(g, x.shape, inputs, outputs, body, reduced, as_reduce if is_named else None)
    g.block.kinds += ["several results"] * (len(outputs) > 1)


def _sum_type(g, element):
    return ELEMENTS[_WIDER.get(element.name, element.name)] if g.chance(0.3) else element


def _exact_sum(element, compute):
    """`compute`, for operands whose sum is exact in any order."""

    def checked(*arrays):
        element.require_exact(compute(*map(np.abs, arrays)))
        return compute(*arrays)

    return checked


@op(9)
def contraction(g):
    name, formula = g.pick(_CONTRACTIONS)
    axes = left, right, result = formula.replace("->", ",").split(",")
    first = g.pick([0, 1])
    x = g.tensor(lambda value: value.element.is_number, ranks=(len(axes[first]),))
    letters = list(dict.fromkeys(result + left + right))
    sizes = {letter: g.size() for letter in letters} | dict(zip(axes[first], x.shape))

    def shape(letters):
        return [sizes[letter].hidden() if g.chance(0.05) else sizes[letter] for letter in letters]

    inputs = [x, g.operand(x.element, shape(axes[1 - first]))][:: -1 if first else 1]
    output = g.accumulator(_sum_type(g, x.element), shape(result))
    subscripts = [[f"d{letters.index(letter)}" for letter in each] for each in axes]
    if name == "generic":

        def body(ins, outs):
            kind, factors = (
                output.element.kind,
                [scalars.convert(g, each, output.element) for each in ins],
            )
            return [
                scalars.binary(
                    g,
                    outs[0],
                    scalars.binary(g, *factors, scalars.MULTIPLY[kind]),
                    scalars.ADD[kind],
                )
            ]

        *ins, out = zip([*inputs, output], subscripts)
        generic(
            g,
            [sizes[letter] for letter in letters],
            ins,
            [out],
            body,
            range(len(result), len(letters)),
        )
        return
    maps = f" indexing_maps = [{listed(affine_map(len(letters), each) for each in subscripts)}]"
    compute = _exact_sum(output.element, lambda a, b, c: c + np.einsum(formula, a, b))
    named(g, f"linalg.{name}{maps * (name == 'contract')}", inputs, output, compute)


class _Windows:
    """Picks an image with the axes `layout`, and windows that fit into it."""

    def __init__(self, g, layout, fits, is_strided=True):
        self.layout, self.sliding = layout, [letter for letter in layout if letter in "xyz"]
        self.image = g.tensor(
            lambda value: (
                fits(value.element)
                and all(value.shape[layout.index(s)].least for s in self.sliding)
            ),
            ranks=(len(layout),),
        )
        self.outer = dict(zip(layout, self.image.shape), f=g.size())
        self.inner, self.strides, self.dilations = dict(self.outer), [], []
        for letter in self.sliding:
            size = self.outer[letter]
            stride, dilation = (g.pick([1, 1, 2, 3]), g.pick([1, 1, 2])) if is_strided else (1, 1)
            window = as_size(
                g.pick([n for n in (1, 2, 2, 3, 3) if (n - 1) * dilation < size.least])
            )
            self.inner[letter] = window.hidden() if size.dynamic and g.chance(0.3) else window
            self.outer[letter] = (size - ((window.least - 1) * dilation + 1)) // stride + 1
            self.strides.append(stride)
            self.dilations.append(dilation)
        kind = f"tensor<{len(self.sliding)}xi64>"
        steps = f" {{strides = dense<{self.strides}> : {kind}, dilations = dense<{self.dilations}> : {kind}}}"
        self.attributes = steps * is_strided

    def taps(self, image, output_axes, output):
        """For each place in the window: that place, and what it sees for all the outputs."""
        for point in np.ndindex(*(self.inner[letter].least for letter in self.sliding)):
            slices = {}
            for letter, at, stride, dilation in zip(
                self.sliding, point, self.strides, self.dilations
            ):
                count = output.shape[output_axes.index(letter)]
                slices[letter] = slice(at * dilation, at * dilation + count * stride, stride)
            yield (
                dict(zip(self.sliding, point)),
                image[tuple(slices.get(a, slice(None)) for a in self.layout)],
            )


@op(6)
def convolution(g):
    name, formula = g.pick(_CONVOLUTIONS)
    layout, filter_axes, output_axes = formula.replace("->", ",").split(",")
    windows = _Windows(g, layout, lambda element: element.is_number, is_strided="n" in layout)
    x = windows.image
    weights = g.operand(x.element, [windows.inner[letter] for letter in filter_axes])
    output = g.accumulator(
        _sum_type(g, x.element), [windows.outer[letter] for letter in output_axes]
    )
    channels = "".join(letter for letter in filter_axes if letter not in windows.sliding)

    def compute(image, weights, total):
        for point, seen in windows.taps(image, output_axes, total):
            tap = weights[tuple(point.get(letter, slice(None)) for letter in filter_axes)]
            total = total + np.einsum(f"{layout},{channels}->{output_axes}", seen, tap)
        return total

    named(
        g,
        f"linalg.{name}{windows.attributes}",
        [x, weights],
        output,
        _exact_sum(output.element, compute),
    )


@op(3)
def pooling(g):
    name, layout = g.pick(_POOLINGS)
    combine = {"sum": np.add, "max": np.maximum, "min": np.minimum}[name[-3:]]
    windows = _Windows(g, layout, lambda element: element.is_number and element.kind != "complex")
    x = windows.image
    window = g.empty(x.element, [windows.inner[letter] for letter in windows.sliding])
    output = g.accumulator(x.element, [windows.outer[letter] for letter in layout])

    def compute(image, _, total):
        for _, seen in windows.taps(image, layout, total):
            total = combine(total, seen)
        return total

    named(
        g, f"linalg.{name}{windows.attributes}", [x, window], output, _exact_sum(x.element, compute)
    )
