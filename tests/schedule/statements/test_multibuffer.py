"""The `multibuffer` statement."""

import pytest
from helpers.running import checked, refusal, rings
from helpers.streams import LINE, PIPE, RING, SRC, SUM, fold, line, load, stream, stream_calls

import transform_interp as ti

PART = "memref<?xi32, strided<[1], offset: ?>>"
NUMBER = "%number = arith.index_cast %k : index to i32\n"
ELEMENT = f"%v = memref.load %src[%k, %i] : {SRC}\nmemref.store %v, %buf[%i] : {SUM}"


def vector_copy(start, width=4):
    return f"""%v{start} = vector.load %src[%k, %c{start}] : {SRC}, vector<{width}xi32>
    vector.transfer_write %v{start}, %buf[%c{start}] {{in_bounds = [true]}} : vector<{width}xi32>, {SUM}
    """


def guarded(then, otherwise=None):
    test = "%odd = arith.remui %k, %c2 : index\n%is = arith.cmpi eq, %odd, %c0 : index\n"
    return f"{test}scf.if %is {{ {then} }}" + (f" else {{ {otherwise} }}\n" if otherwise else "\n")


FILL = f"{NUMBER}linalg.fill ins(%number : i32) outs(%buf : {SUM})\n"
OVERWRITES = {
    "linalg.copy": load(),
    "memref.copy": f"{line('l')}memref.copy %l, %buf : {LINE} to {SUM}\n",
    "fill": FILL,
    "generic": f"{line('l')}linalg.add ins(%l, %l : {LINE}, {LINE}) outs(%buf : {SUM})\n",
    "fill, then update": FILL + line("l") + fold("l", LINE, "buf"),
    "one vector": vector_copy(0, 8),
    "two vectors": vector_copy(4) + vector_copy(0),
    "a loop of stores": f"scf.for %i = %c0 to %c8 step %c1 {{ {ELEMENT} }}\n",
    "an affine loop": f"affine.for %i = 0 to 8 {{ {ELEMENT} }}\n",
    "a parallel loop": f"scf.parallel (%i) = (%c0) to (%c8) step (%c1) {{ {ELEMENT} }}\n",
    "a nest of stores": f"""scf.for %a = %c0 to %c2 step %c1 {{ scf.for %b = %c0 to %c4 step %c1 {{
        %i = affine.apply affine_map<(a, b) -> (4 * a + b)>(%a, %b)
        {ELEMENT} }} }}
        """,
    "backwards": f"""scf.for %a = %c0 to %c8 step %c1 {{
        %i = affine.apply affine_map<(a) -> (7 - a)>(%a)
        {ELEMENT} }}
        """,
    "both branches": guarded(load(), FILL),
    "through a reshape": f"""{NUMBER}
        %square = memref.expand_shape %buf [[0, 1]] output_shape [2, 4] : {SUM} into memref<2x4xi32>
        linalg.fill ins(%number : i32) outs(%square : memref<2x4xi32>)
        """,
}
INITIAL = f"%nine = arith.constant 9 : i32\nlinalg.fill ins(%nine : i32) outs(%buf : {SUM})\n"
PARTIAL = {
    "read first": fold() + load(),
    "one half": vector_copy(4),
    "a gap": vector_copy(0, 3) + vector_copy(4),
    "a short loop": f"scf.for %i = %c0 to %c4 step %c1 {{ {ELEMENT} }}\n",
    "every other element": f"scf.for %i = %c0 to %c8 step %c2 {{ {ELEMENT} }}\n",
    "a loop that may not run": f"scf.for %i = %c0 to %k step %c1 {{ {load()} }}\n",
    "one branch": guarded(load()),
    "an update": line("l") + fold("l", LINE, "buf"),
    "a masked vector": f"""%mask = vector.create_mask %k : vector<8xi1>
        %v = vector.load %src[%k, %c0] : {SRC}, vector<8xi32>
        vector.transfer_write %v, %buf[%c0], %mask : vector<8xi32>, {SUM}
        """,
    "a vector cut off by its view": f"""%v = vector.load %src[%k, %c0] : {SRC}, vector<8xi32>
        %half = memref.subview %buf[0] [4] [1] : {SUM} to memref<4xi32, strided<[1]>>
        vector.transfer_write %v, %half[%c0] : vector<8xi32>, memref<4xi32, strided<[1]>>
        """,
    "a strided view": f"""{NUMBER}
        %even = memref.subview %buf[0] [4] [2] : {SUM} to memref<4xi32, strided<[2]>>
        linalg.fill ins(%number : i32) outs(%even : memref<4xi32, strided<[2]>>)
        """,
}


@pytest.mark.parametrize("write", OVERWRITES.values(), ids=OVERWRITES)
def test_any_complete_overwrite(write):
    kernel = checked(stream(write + fold(), INITIAL), PIPE, *stream_calls(), depth=3)
    assert rings(kernel) == ["192"]


@pytest.mark.parametrize("write", PARTIAL.values(), ids=PARTIAL)
def test_contents_carried_between_iterations_are_refused_unless_the_depth_is_one(write):
    source = stream(write + fold(), INITIAL)
    error = refusal(source, RING)
    assert error.line == 4
    assert "write: " in str(error) and "read: linalg.generic at <kernel>" in str(error)
    checked(source, PIPE, *stream_calls(), depth=1)


ALLOC, FREE = f"%buf = memref.alloc() : {SUM}\n", f"memref.dealloc %buf : {SUM}\n"
PLACES = {
    "outside": stream(load() + fold()),
    "outside, freed": stream(load() + fold(), after=FREE),
    "inside": stream(ALLOC + load() + fold(), alloc=""),
    "inside, freed": stream(ALLOC + load() + fold() + FREE, alloc=""),
    "on the stack": stream(load() + fold()).replace("memref.alloc", "memref.alloca"),
}


@pytest.mark.parametrize("source", PLACES.values(), ids=PLACES)
def test_one_allocation_and_one_deallocation_remain(source):
    schedule = PIPE.replace('"memref.alloc"', '["memref.alloc", "memref.alloca"]')
    text = checked(source, schedule, *stream_calls()).ir
    assert text.count("memref.alloc") == 1 and text.index("memref.alloc") < text.index("scf.for")
    if "alloca" in source:
        assert "memref.alloca" in text and "memref.dealloc" not in text
    else:
        assert text.count("memref.dealloc") == text.count("}\n    memref.dealloc") == 1


def test_each_buffer_has_its_own_depth_and_others_stay_single():
    allocs = "".join(f"%{name} = memref.alloc() : {SUM}\n" for name in "abc")
    source = stream("".join(load(name) + fold(name) for name in "abc"), alloc=allocs)
    schedule = 'a, b, c = match("memref.alloc")\nmultibuffer(a, 2)\nmultibuffer(c, 5)'
    kernel = checked(source, schedule, *stream_calls())
    assert rings(kernel) == ["128", "320"] and f"memref.alloc() : {SUM}" in kernel.ir


def test_views_made_outside_the_loop():
    before = f"""%grid = memref.expand_shape %buf [[0, 1]] output_shape [4, 2] : {SUM} into memref<4x2xi32>
    %flat = memref.collapse_shape %grid [[0, 1]] : memref<4x2xi32> into {SUM}
    %view = memref.cast %buf : {SUM} to {LINE}"""
    source = stream(load("flat") + fold("view", LINE), before)
    assert rings(checked(source, PIPE, *stream_calls())) == ["128"]


SIZES = {
    "bounded": "%n = affine.min affine_map<(k) -> (k + 1, 8)>(%k)",
    "dynamic": "%n = arith.addi %width, %c0 : index",
    "growing": "%n = arith.divui %k, %c2 : index",
}


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
@pytest.mark.parametrize("own_allocation", [True, False], ids=["own allocation", "part of one"])
def test_ragged_and_dynamic_tiles(size, own_allocation):
    type_ = "memref<?xi32>" if own_allocation else "memref<?xi32, strided<[1]>>"
    make = (
        f"memref.alloc(%n) : {type_}"
        if own_allocation
        else f"memref.subview %buf[0] [%n] [1] : {SUM} to {type_}"
    )
    body = f"""{size}
    %tile = {make}
    %from = memref.subview %src[%k, 0] [1, %n] [1, 1] : {SRC} to {PART}
    %into = memref.subview %sum[%c0] [%n] [1] : {SUM} to {PART}
    linalg.copy ins(%from : {PART}) outs(%tile : {type_})
    {fold("tile", type_, "into", PART)}"""
    source = stream(body, extra=", %width: index", alloc="" if own_allocation else ALLOC)
    assert len(rings(checked(source, PIPE, *stream_calls(5), *stream_calls(0), depth=3))) == 1


def test_contents_read_after_the_loop_are_refused():
    source = stream(load() + fold(), INITIAL, after=fold())
    assert "read afterwards" in str(refusal(source, RING))
    assert "read afterwards" in str(refusal(source, RING.replace("depth)", "depth, loop=k)")))


def test_a_buffer_that_is_reused_elsewhere_keeps_a_single_copy_there():
    source = stream(
        load() + fold(), INITIAL + fold(), after=INITIAL.replace("nine", "ten") + fold()
    )
    kernel = checked(source, PIPE.replace("depth)", "depth, loop=k)"), *stream_calls())
    assert kernel.ir.count("memref.alloc") == 2 and len(rings(kernel)) == 1


def test_two_loops_that_share_a_buffer_must_be_named():
    source = stream(
        load() + fold(), after=f"scf.for %k = %c0 to %rows step %c2 {{ {load()}{fold()} }}"
    )
    assert "no single loop" in str(refusal(source, RING))
    both = PIPE.replace("[0]", "").replace("depth)", "depth, loop=k)")
    assert len(rings(checked(source, both, *stream_calls()))) == 2


def test_an_outer_loop_may_carry_contents_back():
    source = stream(fold() + f"scf.for %i = %c0 to %c2 step %c1 {{ {load()} }}", INITIAL)
    schedule = 'multibuffer(match("memref.alloc"), 2, loop=match("scf.for")[1])'
    assert "read afterwards" in str(refusal(source, schedule))


def test_a_remainder_stays_single():
    schedule = PIPE.replace("multibuffer", "peel(k)\nmultibuffer")
    for source in (PLACES["outside"], PLACES["inside"]):
        kernel = checked(source.replace("step %c1", "step %c2"), schedule, *stream_calls())
        assert len(rings(kernel)) == 1 and kernel.ir.count("memref.alloc") == 2


def test_a_buffer_that_is_passed_on_is_refused():
    choose = f"%flag = arith.cmpi eq, %k, %c1 : index\n%either = arith.select %flag, %buf, %sum : {SUM}\n"
    assert "passed on" in str(refusal(stream(load() + choose + fold("either")), RING))


@pytest.mark.parametrize("depth", [0, -1, 65])
def test_bad_depths(depth):
    assert "between 1 and 64" in str(refusal(PLACES["outside"], RING, depth=depth))


def test_other_refusals():
    source = PLACES["outside"]
    assert "ring of 2" in str(refusal(source, RING + "multibuffer(buf, 3)"))
    assert "not on an allocation" in str(refusal(source, 'multibuffer(match("linalg.generic"), 2)'))
    huge = stream("%big = memref.alloc() : memref<200000000xi32>", alloc="")
    assert "over the limit" in str(refusal(huge, RING))


def test_the_same_depth_again_changes_nothing():
    source = PLACES["outside"]
    assert ti.compile(source, RING + "multibuffer(buf, 2)").ir == ti.compile(source, RING).ir


@pytest.mark.parametrize("length, accepted", [(8, True), (4, False)])
def test_a_callee_that_overwrites_the_buffer(length, accepted):
    callee = f"""func.func private @fetch(%src: {SRC}, %k: index, %buf: {SUM}) {{
      affine.for %i = 0 to {length} {{
        %v = memref.load %src[%k, %i] : {SRC}
        memref.store %v, %buf[%i] : {SUM}
      }}
      return
    }}"""
    source = stream(f"func.call @fetch(%src, %k, %buf) : ({SRC}, index, {SUM}) -> ()\n{fold()}")
    if accepted:
        assert rings(checked(source + callee, PIPE, *stream_calls())) == ["128"]
    else:
        assert "has not written itself" in str(refusal(source + callee, PIPE))


TILE, ROWS = "tensor<8xi32>", "tensor<?x8xi32>"


def tensor_stream(use):
    return f"""func.func @f(%sum: {TILE}, %src: {ROWS}) -> {TILE} {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %rows = tensor.dim %src, %c0 : {ROWS}
      %r = scf.for %k = %c0 to %rows step %c1 iter_args(%acc = %sum) -> {TILE} {{
        %row = tensor.extract_slice %src[%k, 0] [1, 8] [1, 1] : {ROWS} to {TILE}
        %e = tensor.empty() : {TILE}
        %t = linalg.copy ins(%row : {TILE}) outs(%e : {TILE}) -> {TILE}
        %next = {use}
        scf.yield %next : {TILE}
      }}
      return %r : {TILE}
    }}"""


SUBTRACT = f"linalg.sub ins(%t, %acc : {TILE}, {TILE}) outs(%acc : {TILE}) -> {TILE}"
COPY_AND_LOOP = 'copy = match("linalg.copy")\nk = match("scf.for")\n'
DOUBLED = "multibuffer(copy, 2)\npipeline(k)\n"


def test_a_vectorized_copy_keeps_its_buffer():
    schedule = f"{COPY_AND_LOOP}vectorize(copy)\n{DOUBLED}"
    assert rings(checked(tensor_stream(SUBTRACT), schedule, *stream_calls())) == ["128"]


def test_a_callee_on_tensors_that_updates_the_accumulator():
    source = tensor_stream(f"func.call @use(%t, %acc) : ({TILE}, {TILE}) -> {TILE}")
    source += f"""func.func private @use(%t: {TILE}, %acc: {TILE}) -> {TILE} {{
      %r = {SUBTRACT}
      return %r : {TILE}
    }}"""
    assert rings(checked(source, COPY_AND_LOOP + DOUBLED, *stream_calls())) == ["128"]


def test_a_recorded_directive_whose_loop_is_unrolled_away():
    source = tensor_stream(SUBTRACT).replace("to %rows", "to %c1")
    error = refusal(source, f"{COPY_AND_LOOP}multibuffer(copy, 2, loop=k)\nunroll(k, 4)")
    assert error.line == 3 and "put bufferize() before" in str(error)
