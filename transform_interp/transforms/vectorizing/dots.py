"""Sums of products of narrow numbers, several of which add into one 32-bit lane at a time.

Dot-product instructions multiply a group of four bytes, or of two 16-bit numbers, by another such
group, and add the products to one lane. A group runs along a reduction. For a matmul, with lanes
along j and groups along k, each row of the tile becomes

    x = a[i, k : k + 4], repeated          y = b[k : k + 4, j : j + 16], interleaved
    sums = vector.contract ext(x), ext(y), sums : vector<16x4xi32> into vector<16xi32>

x86 multiplies only unsigned by signed bytes, and NEON only bytes of one kind. If the op has the
other combination, one factor is flipped: inverting its top bit adds or subtracts 128 and changes
its kind. Extra sums multiply the other factor by a flipped zero, and are subtracted at the end.
That is exact, since all sums wrap around.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, vector

from ...ir import marks, ops
from ...ir.structured import Structured
from ...program.host import Host
from ..rewriting import build
from ..rewriting.arithmetic import splat
from .body import Body, Cache
from .lanes import Lanes, Point, Row, is_vector

_EXTENSIONS = {"i8": ("extsi", "extui"), "i16": ("extsi",), "bf16": ("extf",)}
_PRODUCTS = {("arith.addi", "i32"): "arith.muli", ("arith.addf", "f32"): "arith.mulf"}
_FLIPPED = {"arith.extsi": "arith.extui", "arith.extui": "arith.extsi"}
_CONTRACTION = {
    "indexing_maps": "[affine_map<(n, k) -> (n, k)>, affine_map<(n, k) -> (n, k)>, "
    "affine_map<(n, k) -> (n)>]",
    "iterator_types": "[#vector.iterator_type<parallel>, #vector.iterator_type<reduction>]",
}


@dataclass(frozen=True)
class Dot:
    """An op whose body ends in `sum + extension(x) * extension(y)`."""

    extensions: tuple[str, ...]
    size: int  # how many products add into one lane
    flips: bool  # whether the CPU needs one factor to be of the other kind
    flushes: bool  # whether subnormal numbers may count as zero

    @property
    def is_integer(self) -> bool:
        return self.extensions[0] in _FLIPPED


def find_dot(linalg: Structured, host: Host, flushes: bool) -> Dot | None:
    if (found := _sum_of_products(linalg)) is None:
        return None
    x, y = (extension.operands[0] for extension in found[2:])
    names = tuple(extension.name for extension in found[2:])
    allowed = [f"arith.{name}" for name in _EXTENSIONS.get(str(x.type), ())]
    if x.type != y.type or not all(name in allowed for name in names):
        return None
    signs = "same" if names[0] == names[1] else "mixed"
    flips = x.type.width == 8 and host.int8_dot not in ("", signs)
    return Dot(names, 32 // x.type.width, flips, flushes and str(x.type) == "bf16")


def _sum_of_products(linalg: Structured) -> list[ir.Operation] | None:
    """The sum, the product, and the ops that give its two factors."""
    sum_ = linalg.combiner(linalg.outputs.start) if len(linalg.outputs) == 1 else None
    if sum_ is None or (name := _PRODUCTS.get((sum_.name, str(sum_.result.type)))) is None:
        return None
    for term in sum_.operands:
        product = ops.producer(term, name)
        if product is not None and product.parent == linalg.op:
            factors = [ops.producer(factor, *_FLIPPED, "arith.extf") for factor in product.operands]
            if None not in factors:
                return [sum_, product, *factors]
    return None


class Groups(Lanes):
    """For each of `lanes`, a group of `size` neighbours along the dimension `within`."""

    def __init__(self, lanes: Lanes, within: int, size: int) -> None:
        valid = None if lanes.valid is None else arith.muli(lanes.valid, build.constant(size))
        super().__init__(lanes.dimension, lanes.count * size, valid)
        self.lanes, self.within, self.size = lanes, within, size

    def read(self, linalg: Structured, number: int, source: ir.Value, point: Point) -> ir.Value:
        used = {d for subscript in linalg.subscripts[number] for d in subscript.coefficients}
        if self.dimension not in used:
            group = Lanes(self.within, self.size, None).read(linalg, number, source, point)
            pattern = [*range(self.size)] * self.lanes.count
            return vector.shuffle(group, group, pattern) if is_vector(group) else group
        members = (arith.addi(point[self.within], build.constant(n)) for n in range(self.size))
        points = [{**point, self.within: member} for member in members]
        return _interleaved([self.lanes.read(linalg, number, source, p) for p in points])


def _interleaved(parts: list[ir.Value]) -> ir.Value:
    if len(parts) == 1:
        return parts[0]
    return vector.interleave(_interleaved(parts[::2]), _interleaved(parts[1::2]))


class DotBody(Body):
    """Its accumulators are the sum of each row, and then the corrections."""

    def __init__(self, linalg: Structured, dot: Dot, rows: Sequence[Row]) -> None:
        super().__init__(linalg)
        sum_, product, *extensions = _sum_of_products(linalg) or []
        self.dot, self.results = dot, [extension.operands[0] for extension in extensions]
        self.body_ops = [(op, used) for op, used in self.body_ops if op not in (sum_, product)]
        self.flipped, self.correction_of = 0, list[int]()
        if dot.flips:  # rows that share the other factor share a correction
            choices = [self._sharing(factor, rows) for factor in reversed(self.results)]
            self.flipped = min((0, 1), key=lambda n: max(choices[n]))
            self.correction_of = [len(rows) + n for n in choices[self.flipped]]

    def _sharing(self, factor: ir.Value, rows: Sequence[Row]) -> list[int]:
        """For each row, a number that is the same for rows in which `factor` is the same."""
        used, numbers = sorted(self.depends_on.get(factor, ())), dict[object, int]()
        keys = [(lanes.count, *(point.get(d) for d in used)) for lanes, point in rows]
        return [numbers.setdefault(key, len(numbers)) for key in keys]

    def with_corrections(self, sums: list[ir.Value]) -> list[ir.Value]:
        types = {n: sum_.type for n, sum_ in zip(self.correction_of, sums)}
        return sums + [splat(0, type_) for type_ in types.values()]

    def corrected(self, accumulators: list[ir.Value]) -> list[ir.Value]:
        pairs = zip(accumulators, self.correction_of)
        return [arith.subi(sum_, accumulators[n]) for sum_, n in pairs] or accumulators

    def emit(self, rows: Sequence[Row], accumulators: list[ir.Value]) -> list[ir.Value]:
        caches: dict[int, Cache] = {}  # a repeated group suits only vectors of one length
        updated, names, flipped = list(accumulators), list(self.dot.extensions), self.flipped
        if self.dot.flips:
            names[flipped] = _FLIPPED[names[flipped]]
        for number, row in enumerate(rows):
            lanes = row[0]
            factors = self._row(row, [], caches.setdefault(lanes.count, {}))
            if lanes.mask is not None and not isinstance(lanes, Groups):  # all lanes are summed
                factors = [arith.select(lanes.mask, x, splat(0, x.type)) for x in factors]
            if self.dot.flips:
                factor, top_bit = factors[flipped], splat(-128, factors[flipped].type)
                if updated[n := self.correction_of[number]] == accumulators[n]:
                    factors[flipped] = top_bit
                    updated[n] = self._contract(names, factors, updated[n])
                factors[flipped] = arith.xori(factor, top_bit)
            updated[number] = self._contract(names, factors, updated[number])
        return updated

    def _contract(self, names: list[str], factors: list[ir.Value], sums: ir.Value) -> ir.Value:
        shape, operands = [*sums.type.shape, self.dot.size], []
        for name, factor in zip(names, factors):
            groups = vector.shape_cast(ir.VectorType.get(shape, factor.type.element_type), factor)
            wide = ir.VectorType.get(shape, sums.type.element_type)
            operands.append(ir.Operation.create(name, [wide], [groups]).result)
        attributes = {key: ir.Attribute.parse(text) for key, text in _CONTRACTION.items()}
        if self.dot.flushes:
            attributes[marks.FLUSHES] = ir.UnitAttr.get()
        contract = ir.Operation.create(
            "vector.contract", [sums.type], [*operands, sums], attributes
        )
        return contract.result


def is_dot(op: ir.Operation) -> bool:
    """Whether the op is a `vector.contract` in the form that is emitted here."""
    if op.name != "vector.contract" or str(op.attributes["kind"]) != "#vector.kind<add>":
        return False
    return all(op.attributes[key] == ir.Attribute.parse(text) for key, text in _CONTRACTION.items())
