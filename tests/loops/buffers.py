"""Scratch buffers of every form, and the ways to copy a row to or from one."""

from . import nests
from .builder import Ring

_SHAPES = {
    "": "4xi32",
    "strided layout": "4xi32, strided<[3], offset: 2>",
    "affine layout": "4xi32, affine_map<(i) -> (i * 2 + 1)>",
    "dynamic size": "?xi32",
}
_SPACES = {"memref.dma_start": ", 1", "affine.dma_start": ", 1", "nvgpu": ", 3"}
_HALF = "memref<2xi32, strided<[1], offset: ?>>"
_TOKEN = "!nvgpu.device.async.token"
_FRESH = """func.func private @fresh{0}() -> memref<{0}x4xi32> {{
  %new = memref.alloc() : memref<{0}x4xi32>
  return %new : memref<{0}x4xi32>
}}"""


class Scratch:
    """Makes the buffers of one loop's body. `before` and `after` are the ops around the loop."""

    def __init__(self, b, before, after):
        self.b, self.before, self.after, self.transfers = b, before, after, {}
        self.lasting = []  # the buffers that outlive an iteration

    def buffer(self, first, last, copy, is_output=False):
        """A buffer that the schedule is to multi-buffer, for the stages `first` to `last`."""
        b, is_whole = self.b, copy not in ("halves", *_SPACES)
        others = {"strided layout": 2, "affine layout": 1, "dynamic size": 1} if is_whole else {}
        shape = b.pick("buffer", {"": 16, **others})
        type_ = f"memref<{_SHAPES[shape]}{_SPACES.get(copy, '')}>"
        op = "memref." + (b.pick("buffer", {"": 6, "alloca": copy != "nvgpu"}) or "alloc")
        attribute, handle = b.handle(op)
        if b.pick("buffer", {"": 6, "alignment": 1}):
            attribute += ", alignment = 256"
        is_local = bool(b.pick("buffer", {"": 3, "made in the loop": 1}))
        b.rings.append(Ring(handle, first, last, is_local and not is_output))
        size = b.number(4) if shape == "dynamic size" else ""
        with b.into(b.lines if is_local else self.before):
            buffer = b.let(type_, f"{op}({size}) {{{attribute}}} : {type_}", "new(4)")
            if not is_local:
                b.fill(buffer)
                self.lasting.append(buffer)
        if op == "memref.alloc" and not is_local and b.rng.chance(50):
            self.after.append((f"memref.dealloc {buffer} : {type_}", ""))
        return buffer

    def own_slot(self, k, needed, copy):
        """This iteration's slot of a buffer that the kernel rotates itself, and a tag for it."""
        b, space = self.b, _SPACES.get(copy, "")
        count = needed + b.rng.choice([0, 0, 0, 1])
        if b.pick("hazard", {"": 5, "too few slots": 1}):
            count = max(needed - 1, 1)
        if b.has("step", "while: along links"):
            b.forms.add("hazard: slots that a step skips")
        type_ = f"memref<{count}x4xi32{space}>"
        with b.into(self.before):
            if not space and b.pick("buffer", {"": 5, "from a call": 1}):
                b.functions[count] = _FRESH.format(count)
                slots = b.let(
                    type_, f"func.call @fresh{count}() : () -> {type_}", f"new({count}, 4)"
                )
            else:
                slots = b.let(type_, f"memref.alloc() : {type_}", f"new({count}, 4)")
        form = b.pick("own slots", {"remui": 3, "affine mod": 2, "shifted": 1})
        if form == "affine mod" or copy == "affine.dma_start":
            number = b.affine("apply", f"a mod {count}", f"a % {count}", k)
        else:
            number = b.arith("remui", b.arith("addi", k, 1) if form == "shifted" else k, count)
        return b.row(slots, number, space), (count, number)

    def copy(self, form, source, target, stage, slot=None):
        """Copies a row. With own slots, `slot` is their count and this iteration's number."""
        b = self.b
        if form == "halves":
            for start in (b.number(0), b.number(2)):
                halves = [self._half(whole, start) for whole in (source, target)]
                self.copy("linalg.copy", *halves, stage)
        elif form == "stores":
            self._by_element(source, target, stage)
        elif form in _SPACES:
            b.do("", "ran('copy')")
            self._transfer(form, source, target, stage, slot or (1, b.number(0)))
        elif form == "memref.copy":
            b.do(
                f"{form} {source}, {target} {b.traced(form, stage)} : {source.type} to {target.type}"
            )
        else:
            b.do(
                f"{form} {b.traced(form, stage)} ins({source} : {source.type}) outs({target} : {target.type})"
            )
        b.do("", f"{target}[:] = {source}")

    def _half(self, whole, start):
        mlir = f"memref.subview {whole}[{start}] [2] [1] : {whole.type} to {_HALF}"
        return self.b.let(_HALF, mlir, f"{whole}[{start} : {start} + 2]")

    def _by_element(self, source, target, stage):
        b = self.b

        def element(i):
            b.store(b.load(source, i), target, i, attribute=b.traced("memref.store"))

        state, b.state = b.state, {}
        attribute = f"{{{b.handle('scf.for', stage)[0]}}}"
        nests.plain_for(b, attribute, b.number(0), b.number(4), b.number(1), element)
        b.state = state

    def _transfer(self, form, source, target, stage, slot):
        b, zero, four = self.b, self.b.number(0), self.b.number(4)
        ends = f"{source}[{zero}], {target}[{zero}]"
        if form == "nvgpu":
            attribute, _ = b.handle("nvgpu.device_async_copy", stage)
            copy = f"nvgpu.device_async_copy {ends}, 4 {{{attribute}}} : {source.type} to {target.type}"
            group = b.let(
                _TOKEN, f"nvgpu.device_async_create_group {b.let(_TOKEN, copy, None)}", None
            )
            return b.do(f"nvgpu.device_async_wait {group}")
        # These ops have no syntax for attributes, so the schedule counts them.
        number = self.transfers[form] = self.transfers.get(form, -1) + 1
        if stage is not None:
            b.stages.append((stage, f'match("{form}")[{number}]'))
        type_ = f"memref<{slot[0]}xi32>"
        with b.into(self.before):
            tag = f"{b.let(type_, f'memref.alloc() : {type_}', None)}[{slot[1]}]"
        middle = f"{tag}, {four}" if form == "affine.dma_start" else f"{four}, {tag}"
        b.do(f"{form} {ends}, {middle} : {source.type}, {target.type}, {type_}")
        return b.do(f"{form.replace('start', 'wait')} {tag}, {four} : {type_}")
