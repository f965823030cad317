"""Parts for matrix products and convolutions on a CPU with caches."""

from collections.abc import Iterator
from math import prod

from ...program.host import Host
from .groups import Group, right_factor, sums_bytes
from .parts import Part, handle
from .structure import Op, written

_FEW_ROWS = 64  # with no more, fetching the right factor takes much of the time
_NARROW_FLOATS = ("bf16", "f16")
_RANGES = "ranges=min(16 * threads, 256)"


def is_matrix_product(op: Op) -> bool:
    right = right_factor(op)
    if not op.is_product or right is None or None in op.result.axes:
        return False
    return any(not op.inputs[right].uses(d) and op.sizes[d] != 1 for d in op.parallel)


class Product:
    """Names a product's dimensions as in C[m, n] += A[m, k] * B[k, n]."""

    def __init__(self, group: Group, host: Host) -> None:
        self.group, self.host, self.op, self.mm = group, host, group.main, handle(group.main)
        op = group.main
        self.right = right_factor(op) or 0
        self.a, self.b = op.inputs[1 - self.right], op.inputs[self.right]
        self.rows = [d for d in op.parallel if not self.b.uses(d)]
        self.batch = [d for d in op.parallel[:-1] if d not in self.rows]
        self.m = [d for d in self.rows if op.sizes[d] != 1][-1]
        self.n, self.k = op.parallel[-1], op.reductions[-1]
        self.lanes = host.vector_bytes // max(op.result.bytes, 4)

    def parts(self) -> Iterator[Part]:
        op = self.op
        is_plain = op.kind == "contraction" and len(op.reductions) == len(self.rows) == 1
        is_plain &= None not in self.a.axes + self.b.axes
        if is_plain and sums_bytes(op) and op.on_tensors:
            yield self._dot_products()
        elif is_plain and not self.group.after:
            has_few_rows = op.size(self.m) <= _FEW_ROWS and not self.batch
            is_large = op.elements(self.b) * self.b.bytes > self.host.l2_bytes
            yield self._streamed() if has_few_rows and is_large else self._blocked()
        yield self._whole_sums()

    def _width(self, height: int) -> int:
        """As `tile_width` in tiles.sched."""
        return self.lanes * ((self.host.vector_registers - 1) // (height + 1))

    def _begin(self, title: str, comment: str, height: int) -> Part:
        part = Part(title, comment)
        part.param("height", height, [4, 6], "rows in a register tile")
        part.add(f"$width = tile_width({self.mm}, $height)")
        return part

    def _producers(self, part: Part) -> dict[int, str]:
        """What computes each input while it is packed."""
        found = {number: handle(op) for number, op in self.group.producers.items()}
        for number, letter in ((1 - self.right, "a"), (self.right, "b")):
            is_narrow = self.op.inputs[number].element in _NARROW_FLOATS
            is_widened = is_narrow and self.op.result.element == "f32" and self.op.on_tensors
            if is_widened and number not in found:
                found[number] = f"$widen_{letter}"
                part.add(f'{found[number]} = convert({self.mm}, operand={number}, to="f32")')
        return found

    def _tile_batch(self, part: Part) -> None:
        if self.batch:
            ones = written([1] * len(self.op.sizes))
            part.add(f"$batch = loops_over({self.mm}, {written(self.batch)}, {ones})")
            if self.group.fill:
                part.add(f"fuse({handle(self.group.fill)}, into=$batch[-1])")

    def _share(self, part: Part, loop: str, ranges: bool = False) -> None:
        if not self.op.is_in_loop:
            shared = "$batch[0], threads" if self.batch else f"{loop}, threads"
            part.add(f"parallel({shared}{f', {_RANGES}' * (ranges and not self.batch)})")

    def _stage_a(self, part: Part, made: dict[int, str], pays: bool, pads: bool) -> None:
        number = 1 - self.right
        call = f"stage({self.mm}, operand={number}, at=$k"
        if pads and self.a.axes[-1] == self.k:  # rows a power of two apart share cache sets
            call += f", block={written([0] * (len(self.a.axes) - 1) + ['$kc + 16'])}"
        if number in made:
            part.add(f"{call}, producer={made[number]})")
        else:
            part.flag("buffer_a", pays, "whether to copy blocks of the left factor")
            part.add(f"if $buffer_a {{ {call}) }}")

    def _stage_b(self, part: Part, made: dict[int, str], depth: int = 1) -> None:
        """Packs the right factor in panels, for each iteration of the loop `j`."""
        axes = self.b.axes
        if self.right in made:
            block = written(["$width" if d == self.n else 0 for d in axes])
            order = sorted(range(len(axes)), key=lambda axis: axes[axis] == self.n)
            layout = f"block={block}" + f", order={order}" * (order != sorted(order))
            call = f"stage({self.mm}, operand={self.right}, at=$j, {layout}, "
            call += f"producer={made[self.right]})"
        else:
            part.flag("buffer_b", True, "whether to pack the right factor in panels")
            call = f"stage_panels({self.mm}, {self.right}, {self.n}, $width, [$j])"
        part.param("depth_b", depth, range(1, 4), "slots in the ring of packed blocks")
        part.param("engine", "inline", ["thread"], "what fills that ring")
        lines = [f"$packed_b = {call}", "ahead($packed_b, $j, $depth_b, $engine)"]
        if self.right not in made:
            lines = ["if $buffer_b {", *(f"    {line}" for line in lines), "}"]
        part.add(*lines)

    def _vectorize_producers(self, part: Part, made: dict[int, str]) -> None:
        for number, name in made.items():
            source = self.group.producers.get(number)
            axes = source.parallel if source else list(range(len(self.op.inputs[number].axes)))
            rows: dict[int, object] = dict.fromkeys(axes[:-1], 1)
            if source and number == self.right and rows:  # one panel after another
                part.add(f"tile({name}, {source.steps({axes[-1]: '$width'})})")
            else:
                rows[axes[-1]] = "$width"
            part.add(f"in_registers({name}, {self.op.steps(rows)})")

    def _register_tile(self, part: Part, unrolled: int) -> None:
        steps = self.op.steps({self.m: "$height", self.n: "$width", self.k: 1})
        part.add(f"register_tile({self.mm}, {steps}, {1 if self.op.is_emulated else unrolled})")

    def _blocked(self) -> Part:
        op, mm, width = self.op, self.mm, self._width(6)
        comment = (
            f"{mm}: a packed block of the right factor stays in L2, while the rows pass by it."
        )
        part = self._begin("packed blocks", comment, 6)
        # With wide panels, a row of the left factor is used so often that copying it does not pay.
        is_wide = width >= 64
        depth = 1024 if is_wide else 256
        columns = min(self.host.l2_bytes // 4 // (depth * max(op.result.bytes, 4)), 256)
        part.tile_size("mc", 1032, op.size(self.m), "rows in a block")
        part.tile_size("kc", depth, op.size(self.k), "terms of each sum in a block")
        panels = -(-op.size(self.n) // width)
        part.tile_size("panels", max(columns // width, 1), panels, "register tiles across a block")
        made = self._producers(part)
        self._tile_batch(part)
        order = "" if self.m < self.k else f", order={[self.m, self.k]}"
        loops = "$i, $k" if self.m < self.k else "$k, $i"
        part.add(f"{loops} = tile({mm}, {op.steps({self.m: '$mc', self.k: '$kc'})}{order})")
        if len(made) == 2:
            part.add(f"fuse({made[self.right]}, into=$k)")
        self._stage_a(part, made, not is_wide and op.size(self.n) > columns, pads=True)
        part.add(f"$j = tile({mm}, {op.steps({self.n: '$panels * $width'})})")
        self._share(part, "$j", ranges=True)
        self._stage_b(part, made)
        self._vectorize_producers(part, made)
        self._register_tile(part, 4 if is_wide else 8)
        return part

    def _streamed(self) -> Part:
        op, mm = self.op, self.mm
        comment = f"{mm} has few rows, so it reads the right factor once, in the order of memory."
        part = self._begin("streamed blocks", comment, 4)
        is_by_rows = self.b.axes[-1] == self.n
        part.tile_size(
            "kc", 64 if is_by_rows else 512, op.size(self.k), "terms of each sum in a block"
        )
        made = self._producers(part)
        panels = (4 if self.right in made else 16) if is_by_rows else 2
        part.tile_size("panels", panels, op.size(self.n), "register tiles across a block")
        if self.k == 2 and not op.is_in_loop:
            part.add(f"share_reduction({mm}, threads)")
        part.add(f"$k = tile({mm}, {op.steps({self.k: '$kc'})})")
        if len(made) == 2:
            part.add(f"fuse({made[self.right]}, into=$k)")
        self._stage_a(part, made, pays=True, pads=False)
        part.add(f"$j = tile({mm}, {op.steps({self.n: '$panels * $width'})})")
        self._stage_b(part, made)
        source = self.group.producers.get(self.right)
        read = max(source.inputs, key=source.elements) if source else self.b
        if read.argument is not None and is_by_rows:
            part.add(f"prefetch($k, argument={read.argument})")
        part.add("peel($k)")
        self._vectorize_producers(part, made)
        self._register_tile(part, 2)
        return part

    def _whole_sums(self) -> Part:
        op, mm, group = self.op, self.mm, self.group
        comment = f"{mm}: each register tile runs through all of its sums"
        comment += ", and is finished before it is stored." if group.after else "."
        height = min((4, 6), key=lambda rows: self._waste(rows, prefers=6 if self.rows[1:] else 4))
        part, width = self._begin("register tiles", comment, height), self._width(height)
        panel = prod(map(op.size, op.reductions)) * width * max(self.b.bytes, 4)
        panels, needed = max(self.host.l2_bytes // 2 // panel, 1), -(-op.size(self.n) // width)
        part.tile_size("panels", min(panels, needed, 8), needed, "register tiles across a block")
        made = self._producers(part)
        if left := made.pop(1 - self.right, None):  # every block of columns reads all of it
            part.add(f"by_vectors({left})")
        self._tile_batch(part)
        part.add(f"$j = tile({mm}, {op.steps({self.n: '$panels * $width'})})")
        steps: dict[int, object] = {d: "$height" if d == self.m else 1 for d in self.rows}
        if self._spans_two_rows(height):
            steps |= {self.rows[-2]: 2, self.m: "$height // 2"}
        is_image = len(self.rows) > 1 and not self.batch
        if not is_image:
            self._share(part, "$j")
        self._stage_b(part, made)
        part.add(f"$tiles = tile({mm}, {op.steps(steps | {self.n: '$width'})})")
        if is_image:
            self._share(part, f"$tiles[{len(self.rows) - 2}]")
        self._fuse_around(part, "$tiles[-1]")
        self._vectorize_producers(part, made)
        if len(op.reductions) == 1 and not op.is_emulated:
            part.add(f"register_tile({mm}, {op.steps({self.k: 1})}, 4)")
        else:
            part.add(f"accumulate({mm})")
        return part

    def _waste(self, height: int, prefers: int) -> float:
        """How much more work than is needed the partial tiles cause."""
        pairs = (self.m, height), (self.n, self._width(height))
        if self._spans_two_rows(height):
            pairs = (self.m, height // 2), pairs[1]
        sizes = [(self.op.sizes[d], step) for d, step in pairs]
        waste = prod(-(-size // step) * step / size for size, step in sizes if size)
        return waste + 0.02 * (height != prefers)

    def _spans_two_rows(self, height: int) -> bool:
        """Whether a tile of an image is half as wide, which leaves less over at the row's end."""
        if len(self.rows) < 2 or self.m != self.rows[-1]:
            return False
        return self.op.size(self.m) % height != 0 and self.op.size(self.rows[-2]) % 2 == 0

    def _fuse_around(self, part: Part, loop: str) -> None:
        fill, after = self.group.fill, self.group.after
        if fill:
            part.add(f"fuse({handle(fill)}, into={loop})")
        if after:
            part.add(f"fuse_consumer({handle(*after)}, into={loop})")
        if around := [*filter(None, [fill]), *after]:
            part.add(f"vectorize({handle(*around)})")

    def _dot_products(self) -> Part:
        op, mm, left = self.op, self.mm, 1 - self.right
        comment = f"{mm}: the right factor is packed whole, as dot-product instructions read it."
        part = self._begin("dot-product instructions", comment, 6)
        part.tile_size("mc", 132, op.size(self.m), "rows in a block")
        part.flag("buffer_b", True, "whether to pack the right factor")
        if self.b.argument is not None:
            part.comment += " If it is bound, that happens once."
            part.add(f"precompute(constant=[{self.b.argument}])")
        part.add(*(f"by_vectors({handle(source)})" for source in self.group.producers.values()))
        sizes = {self.k: f"4 // element_bytes({mm}, {self.right})", self.n: "$width"}
        block = written([sizes.get(d or 0, 1) for d in self.b.axes])
        axes = [self.b.axes.index(d) for d in [*self.batch, self.n, self.k]]
        part.add(
            f"$convert_a = convert({mm}, operand={left}, to=dot_types()[0])",
            f"convert({mm}, operand={self.right}, to=dot_types()[1])",
            f"if $buffer_b {{ stage({mm}, operand={self.right}, block={block}, order={axes}) }}",
        )
        starts = self.group.fill is not None
        part.add(*[f"$start = producer({mm}, input_count({mm}))"] * starts)
        if self.batch:
            ones = written([1] * len(op.sizes))
            part.add(f"$batch = loops_over({mm}, {written(self.batch)}, {ones})")
        part.add(f"$i = tile({mm}, {op.steps({self.m: '$mc'})})")
        part.add(*["fuse($start, into=$i)"] * starts)
        part.add(
            f"if len($convert_a) > 0 {{ stage({mm}, operand={left}, at=$i, producer=$convert_a) }}"
        )
        self._share(part, "$i")
        for loop, step in (("$j", {self.n: "$width"}), ("$rows", {self.m: "$height"})):
            part.add(f"{loop} = tile({mm}, {op.steps(step)})")
            part.add(*[f"fuse($start, into={loop})"] * starts)
        if self.group.after:
            part.add(f"fuse_consumer({handle(*self.group.after)}, into=$rows)")
        part.add(f"vectorize({'$start + ' * starts}{handle(op, *self.group.after)})")
        return part
