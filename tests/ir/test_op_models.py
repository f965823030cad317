"""A plug-in's op models, from the lookup to the scheduled kernel."""

import re
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

import transform_interp as ti
from transform_interp import api
from transform_interp.program.op_model import OpModel
from transform_interp.support.errors import PluginError
from transform_interp.support.isolation import pool

ROW, LINE = "memref<8xi32>", "memref<8xi32, strided<[1], offset: ?>>"
PIPELINE = 'multibuffer(match("memref.alloc"), 2)\npipeline(match("scf.for"))'

# What the foreign ops do. A scheduled kernel calls these when it is run.
DEFINITIONS = {
    "scale": f"""(%in: {LINE}, %out: {ROW}) {{
      affine.for %i = 0 to 8 {{
        %x = memref.load %in[%i] : {LINE}
        %y = arith.addi %x, %x : i32
        memref.store %y, %out[%i] : {ROW}
      }}
      return
    }}""",
    "fold": f"""(%in: {ROW}, %sum: {ROW}) {{
      %three = arith.constant 3 : i32
      affine.for %i = 0 to 8 {{
        %x = memref.load %in[%i] : {ROW}
        %old = memref.load %sum[%i] : {ROW}
        %scaled = arith.muli %old, %three : i32
        %new = arith.addi %scaled, %x : i32
        memref.store %new, %sum[%i] : {ROW}
      }}
      return
    }}""",
    "alias": f"(%unused: index, %of: {ROW}) -> {ROW} {{ return %of : {ROW} }}",
}
DECLARATIONS = f"""
func.func private @acme_scale({LINE}, {ROW})
func.func private @acme_fold({ROW}, {ROW})
func.func private @acme_alias(index, {ROW}) -> {ROW}
"""
SCALE = f'"acme.scale"(%line, %buf) : ({LINE}, {ROW}) -> ()\n'
FOLD = f'"acme.fold"(%buf, %sum) : ({ROW}, {ROW}) -> ()\n'
ALIAS = f'%alias = "acme.alias"(%c0, %buf) : (index, {ROW}) -> {ROW}\n'
FOLD_ALIAS = FOLD.replace("%buf", "%alias")


def as_calls(text):
    return re.sub(r'"acme\.(\w+)"', r"func.call @acme_\1", text)


@pytest.fixture(params=["acme.", "@acme_"])
def prefix(request):
    """Each test runs with unregistered ops, and with calls of external functions."""
    return request.param


def models(prefix, **changed):
    fields = {
        "scale": {"reads": (0,), "writes": (1,)},
        "fold": {"reads": (0,), "updates": (1,)},
        "alias": {"view_of": 1},
    }
    return [OpModel(prefix + name, **each) for name, each in (fields | changed).items() if each]


def kernel(prefix, body, before="", after=""):
    text = f"""func.func @f(%sum: {ROW}, %src: memref<?x8xi32>) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %rows = memref.dim %src, %c0 : memref<?x8xi32>
      %buf = memref.alloc() : {ROW}
      {before}
      scf.for %k = %c0 to %rows step %c1 {{
        %line = memref.subview %src[%k, 0] [1, 8] [1, 1] : memref<?x8xi32> to {LINE}
        {body}
      }}
      {after}
      return
    }}"""
    return as_calls(text) + DECLARATIONS if prefix.startswith("@") else text


def scheduled(source, schedule, *uses):
    """The program, after `use` has been given each list of models in turn."""
    request = replace(api.read_request(source, schedule, None, None, "cpu"), emit="mlir")
    return pool.run(f"{__name__}:_build", request, uses)


def _build(request, uses):
    from transform_interp.driver import compiler
    from transform_interp.ir import op_models

    try:
        for each in uses:
            op_models.use(each)
        with mock.patch.object(op_models, "use"):  # in place of the installed plug-ins' models
            return compiler.build(request)
    finally:
        op_models.use([])


def assert_folds_rows(text):
    text = re.sub(r"func\.func private @acme_.*", "", as_calls(text))
    functions = "".join(f"func.func private @acme_{n}{body}\n" for n, body in DEFINITIONS.items())
    run = ti.compile(text.rstrip().removesuffix("}") + functions + "}")
    for count in (0, 1, 5):
        rows = np.arange(count * 8, dtype=np.int32).reshape(count, 8)
        total = np.zeros(8, np.int32)
        run(total, rows)
        np.testing.assert_array_equal(total, 3 ** np.arange(count)[::-1] @ (2 * rows))


@pytest.mark.parametrize(
    "body, before",
    [(SCALE + FOLD, ""), (SCALE + ALIAS + FOLD_ALIAS, ""), (SCALE + FOLD_ALIAS, ALIAS)],
    ids=["direct", "view in the loop", "view before the loop"],
)
def test_a_loop_of_modelled_ops_is_pipelined(prefix, body, before):
    source = kernel(prefix, body, before)
    program = scheduled(source, PIPELINE, models(prefix))
    assert [(ring.depth, ring.ahead) for ring in program.rings] == [(2, 1)]
    assert_folds_rows(program.ir)
    with pytest.raises(ti.ScheduleError):
        scheduled(source, PIPELINE, models(prefix), [])


def test_an_update_does_not_count_as_overwriting(prefix):
    updating = models(prefix, scale={"reads": (0,), "updates": (1,)})
    with pytest.raises(ti.ScheduleError, match="may read what it has not written itself"):
        scheduled(kernel(prefix, SCALE + FOLD), PIPELINE, updating)


def test_a_write_to_part_of_a_buffer_does_not_overwrite_it(prefix):
    half = "memref<4xi32, strided<[1]>>"
    body = f"""%half = memref.subview %buf[0] [4] [1] : {ROW} to {half}
        "acme.clear"(%half) : ({half}) -> ()
        {FOLD}"""
    source = kernel(prefix, body) + f"func.func private @acme_clear({half})"
    with pytest.raises(ti.ScheduleError, match="may read what it has not written itself"):
        scheduled(source, PIPELINE, models(prefix, clear={"writes": (0,)}))


def test_a_hazard_is_found_through_a_view_and_names_both_ops(prefix):
    # Each iteration reads what the one before it has written to %sum.
    before = ALIAS.replace("%buf", "%sum")
    body = f"%line2 = memref.cast %alias : {ROW} to {LINE}\n" + SCALE.replace("%line", "%line2")
    with pytest.raises(ti.ScheduleError, match="may touch the same memory") as caught:
        scheduled(kernel(prefix, body + FOLD, before), PIPELINE, models(prefix))
    assert "unknown effects" not in str(caught.value)
    assert re.search(r"read: .*acme.scale.*update: .*acme.fold", str(caught.value), re.DOTALL)


def test_a_buffer_is_freed_right_after_the_last_use_of_its_view(prefix):
    last = FOLD.replace("%buf", "%sum")
    source = kernel(prefix, SCALE, before=ALIAS, after=FOLD_ALIAS + last)
    events = re.findall(r"acme.fold\"?\(%|dealloc", scheduled(source, None, models(prefix)).ir)
    assert [event == "dealloc" for event in events] == [False, True, False]


def test_sizes_follow_a_model():
    source = """func.func @f(%n: index, %a: memref<?xf32>) -> memref<?xf32> {
      %b = "acme.alias"(%n, %a) : (index, memref<?xf32>) -> memref<?xf32>
      return %b : memref<?xf32>
    }"""
    model = OpModel("acme.alias", view_of=1)
    assert scheduled(source, None, [model]).sizes.result_shapes == (None,)
    sizes = scheduled(source, None, [replace(model, sizes_like=1)]).sizes
    assert [sizes.terms[term] for term in sizes.result_shapes[0]] == [("size", 1, 0)]


def test_a_pure_op_may_take_a_buffer(prefix):
    body = SCALE + f'%n = "acme.peek"(%buf) : ({ROW}) -> index\n' + FOLD
    source = kernel(prefix, body) + f"func.func private @acme_peek({ROW}) -> index"
    program = scheduled(source, PIPELINE, models(prefix, peek={"pure": True}))
    assert program.rings[0].ahead == 1


def test_a_function_that_the_kernel_defines_is_read_from_its_body():
    source = kernel("@", SCALE + FOLD).replace(
        f"@acme_fold({ROW}, {ROW})", "@acme_fold" + DEFINITIONS["fold"]
    )
    wrong = models("@acme_", fold={"writes": (7,)})
    assert scheduled(source, PIPELINE, wrong).rings[0].ahead == 1


@pytest.mark.parametrize(
    "model, cause",
    [
        (OpModel("memref.copy", pure=True), "clashes"),
        (OpModel("linalg.matmul", pure=True), "clashes"),
        (OpModel("gpu.barrier", pure=True), "clashes"),
        (OpModel("@transform_interp_clock", pure=True), "clashes"),
        (OpModel("acme.fold", pure=True), "is given twice"),
        (OpModel("acme.scale", reads=0), "as tuples"),
        (OpModel("acme.scale"), "must either have"),
        (OpModel("acme.scale", reads=(0,), pure=True), "must either have"),
        (OpModel("acme.scale", writes=(1,), view_of=0), "must either have"),
        (OpModel("acme.scale", writes=(2,)), "there is no operand 2, as the op has 2"),
        (OpModel("acme.scale", reads=(-1,)), "there is no operand -1"),
        (OpModel("acme.scale", view_of=0), "a view must return a memref"),
        (OpModel("acme.scale", pure=True, sizes_like=0), "must have one known rank"),
        (OpModel("acme.alias", view_of=0), "operand 0 is index, not a memref"),
        (OpModel("acme.alias", pure=True), "no other result may be one"),
        (OpModel("acme.region", pure=True), "has regions"),
    ],
)
def test_a_wrong_model_is_an_error(model, cause):
    source = kernel("acme.", SCALE + ALIAS + FOLD + '"acme.region"() ({}) : () -> ()')
    with pytest.raises(PluginError, match=f"the op model for '{model.name}' .*{cause}"):
        scheduled(source, None, [OpModel("acme.fold", updates=(1,)), model])
