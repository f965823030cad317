"""`torch.compile(backend="transform_interp")` gives PyTorch's results, and compiles what it can."""

import copy
import gc
import math
import subprocess
import sys
import time
import weakref
from contextlib import nullcontext

import pytest

import transform_interp as ti

# An op that ran in PyTorch, or a schedule that failed, would otherwise pass unseen.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error:transform_interp")]


@pytest.fixture
def torch():
    import torch

    torch.manual_seed(0)
    torch.compiler.reset()
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    with torch.no_grad():
        yield torch
    torch.set_num_threads(threads)


@pytest.fixture
def builds(monkeypatch):
    """The request of each kernel that the backend has loaded."""
    from transform_interp.tools.jit import disk

    requests, cached = [], disk.cached

    def recording(job, request, folder):
        result = cached(job, request, folder)
        requests.append(request)
        return result

    monkeypatch.setattr(disk, "cached", recording)
    return requests


def compiled(function, dynamic=None, **options):
    import torch

    return torch.compile(function, backend="transform_interp", dynamic=dynamic, options=options)


def assert_close(got, wanted, **options):
    import torch

    options = {"rtol": 1e-4, "atol": 1e-4, "equal_nan": True, **options}
    torch.testing.assert_close(got, wanted, **options)


def mlp(torch):
    nn = torch.nn
    return nn.Sequential(nn.Linear(24, 40), nn.GELU(), nn.LayerNorm(40), nn.Linear(40, 8)).eval()


def test_a_transformer_encoder(torch, builds):
    from transformers import BertConfig, BertModel

    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 48}
    model = BertModel(BertConfig(vocab_size=50, num_hidden_layers=2, **sizes)).eval()
    ids, mask = torch.randint(50, (2, 12)), torch.arange(12) < torch.tensor([[12], [7]])
    assert_close(compiled(model)(ids, mask), model(ids, mask))
    (build,) = builds
    text = build.kernel.text
    assert text.count("transform_interp.constant") >= len(list(model.parameters()))
    assert "f64" not in text and text.count("linalg.batch_matmul") == 4
    assert '"encoder.layer.1.output.dense"' in text and "modeling_bert.py" in text


def test_a_decoder_with_its_cache(torch):
    from transformers import GPT2Config, GPT2LMHeadModel

    config = GPT2Config(vocab_size=50, n_embd=32, n_layer=1, n_head=2, n_positions=32)
    model, ids = GPT2LMHeadModel(config).eval(), torch.randint(50, (1, 6))
    options = {"max_new_tokens": 4, "do_sample": False, "pad_token_id": 0}
    options |= {"output_logits": True, "return_dict_in_generate": True}
    wanted = model.generate(ids, **options).logits
    model.forward = compiled(model.forward)
    assert_close(model.generate(ids, **options).logits, wanted)


@pytest.mark.parametrize("layout", ["contiguous_format", "channels_last"])
def test_a_convolutional_net(torch, layout):
    nn, layout = torch.nn, getattr(torch, layout)
    layers = [nn.Conv2d(3, 16, 3, 2, 1), nn.BatchNorm2d(16), nn.ReLU(), nn.MaxPool2d(3, 2, 1)]
    model = nn.Sequential(*layers, nn.Conv2d(16, 16, 3, groups=16), nn.ReLU6(), nn.Conv2d(16, 8, 1))
    model[1].running_mean.normal_(), model[1].running_var.uniform_(0.5, 2)
    model = model.eval().to(memory_format=layout)
    x = torch.randn(2, 3, 20, 20).to(memory_format=layout)
    assert_close(compiled(model)(x), model(x), check_stride=True)


def test_ops_that_torch_mlir_gets_wrong_or_leaves_opaque(torch):
    attention = torch.nn.functional.scaled_dot_product_attention

    def function(x, odd, index, unsigned, narrow, mask):
        q = x[None]
        return [
            *(x.cumsum(1), x.scatter_add(1, index, x), x.index_put((index[0, 0, :1] - 3,), x[:1])),
            *(odd.reciprocal(), odd.clamp(-1, 1), torch.maximum(x, odd), odd.isfinite()),
            *(odd.softmax(2), attention(q, q, q, mask), attention(q, q, q, is_causal=True)),
            *(unsigned / 255, unsigned > 130, unsigned.sum(), narrow.sum(), narrow.half() * 0.1),
            *(x.var(1), x > 0, x[index.int()], torch.nn.functional.pad(x, (-1, 2))),
        ]

    x, mask = torch.randn(3, 4, 6), torch.rand(4, 4) > 0.4
    odd, mask[1] = torch.randn(3, 4, 6), False
    odd[0, :, 0] = torch.tensor([math.nan, math.inf, -math.inf, 0])
    others = torch.randint(3, x.shape), torch.arange(256).byte(), torch.ones(2048).bfloat16()
    arguments = x, odd, *others, mask
    assert_close(compiled(function, schedule=None)(*arguments), function(*arguments))


def test_an_unsupported_op_runs_in_pytorch_between_kernels(torch, builds):
    def function(x):
        return (x.exp().sort(1).values + torch.fft.fft(x).real).tanh()

    x = torch.randn(4, 8)
    with pytest.warns(UserWarning) as caught:
        assert_close(compiled(function)(x), function(x))
    messages = "\n".join(str(warning.message) for warning in caught)
    assert f"aten.sort at {__file__}:" in messages and "aten._fft_r2c" in messages
    assert ["math.exp" in build.kernel.text for build in builds] == [True, False]
    assert "math.tanh" in builds[1].kernel.text


def test_several_graphs_with_aliases_and_updates(torch, builds):
    def function(x, total):
        doubled = x.t() * 2
        total += x.sum()
        if total > 0:  # Dynamo ends a graph here
            total.neg_()
        result = doubled + total
        return result, result[1], x[::2]

    x, totals = torch.rand(5, 12)[:, ::2], [torch.ones(()), torch.ones(())]
    got, wanted = compiled(function)(x, totals[0]), function(x, totals[1])
    assert_close((got, totals[0]), (wanted, totals[1]), check_stride=True)
    assert len(builds) == 2
    assert got[1].data_ptr() == got[0][1].data_ptr() and got[2].data_ptr() == x.data_ptr()


def test_dynamic_sizes_share_one_kernel_until_a_shape_is_hot(torch, builds, monkeypatch):
    from transform_interp.frontends.pytorch import specializing

    model = mlp(torch)
    fast = compiled(model, dynamic=True)
    for shape in [(2, 3, 24), (5, 17, 24), (4, 2, 24)]:
        x = torch.randn(shape)
        assert_close(fast(x), model(x))
    assert len(builds) == 1 and "tensor<?x?x24xf32>" in builds[0].kernel.text
    monkeypatch.setattr(specializing, "HOT_SECONDS", 0)
    deadline = time.monotonic() + 120
    while len(builds) == 1 and time.monotonic() < deadline:
        fast(x), time.sleep(0.05)
    assert "tensor<4x2x24xf32>" in builds[1].kernel.text
    time.sleep(0.5)
    assert_close(fast(x), model(x))


def test_every_shape_may_get_static_code(torch, builds):
    def function(x):
        return x.flatten()[1:] / x.shape[0]

    fast = compiled(function, dynamic=True, specialize="always")
    for x in [torch.randn(3, 4), torch.randn(5, 2), torch.randn(3, 4)]:
        assert_close(fast(x), function(x))
    assert ["?" in build.kernel.text for build in builds] == [False, False]


def test_changed_weights_are_noticed_and_models_share_none(torch, builds):
    model, other, x = mlp(torch), mlp(torch), torch.randn(16, 24)
    fast, weight = compiled(model), model[0].weight
    changes = [
        lambda: None,
        lambda: weight[3, 5].add_(9),
        lambda: weight.data.mul_(2),
        lambda: setattr(weight, "data", torch.randn(40, 24)),
        lambda: model.load_state_dict(copy.deepcopy(mlp(torch).state_dict()), assign=True),
    ]
    for change in changes:
        change()
        assert_close(fast(x), model(x))
        assert_close(compiled(other)(x), other(x))
    assert len(builds) == 1


def test_a_dead_models_weights_are_freed(torch):
    model = mlp(torch)
    compiled(model)(torch.randn(16, 24))
    storage = weakref.ref(model[0].weight.untyped_storage())
    del model
    gc.collect()
    assert storage() is None


def test_it_follows_the_number_of_threads(torch, builds):
    model, x = mlp(torch), torch.randn(16, 24)
    fast = compiled(model)
    for threads in (1, 2):
        torch.set_num_threads(threads)
        assert_close(fast(x), model(x))
        assert builds[-1].params == {"threads": threads}


def test_gradients_come_from_pytorch(torch, builds):
    model, x = mlp(torch), torch.randn(16, 24)
    with torch.enable_grad(), pytest.warns(UserWarning, match="torch.no_grad"):
        compiled(model)(x).sum().backward()
    assert model[0].weight.grad is not None and not builds


@pytest.mark.parametrize("mode", ["inference_mode", "autocast"])
def test_pytorchs_modes(torch, builds, mode):
    with torch.inference_mode() if mode == "inference_mode" else nullcontext():
        model, x = mlp(torch), torch.randn(16, 24)
        with torch.autocast("cpu", enabled=mode == "autocast"):
            assert_close(compiled(model)(x), model(x), atol=0.03)
    assert ("bf16" in builds[0].kernel.text) == (mode == "autocast")


def test_a_schedule_of_the_users(torch, builds):
    model, x = mlp(torch), torch.randn(16, 24)
    schedule = 'param rows = 2\nfor mm in match("linalg.matmul") { tile(mm, [rows]) }\n'
    assert_close(compiled(model, schedule=schedule, params={"rows": 4})(x), model(x))
    assert builds[0].params == {"rows": 4}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shedule": None}, "did you mean 'schedule'"),
        ({"params": {"thread": 1}}, "thread"),
        ({"schedule": 'match("linalg.fft")\n'}, "<schedule>:1:1"),
    ],
)
def test_bad_options_are_errors(torch, options, message):
    with pytest.raises(Exception, match=message) as caught:
        compiled(mlp(torch), **options)(torch.randn(16, 24))
    assert isinstance(caught.value.inner_exception, ti.Error)


def test_an_index_out_of_range_is_an_error(torch):
    with pytest.raises(ti.ExecutionError):
        compiled(torch.nn.Embedding(4, 8))(torch.tensor([1, 4]))


SECOND_PROCESS = """
import sys, torch
from transform_interp.support.isolation import pool
if sys.argv[1] == "second":
    pool.run = None
torch.manual_seed(len(sys.argv[1]))
model = torch.nn.Sequential(torch.nn.Linear(8, 8), torch.nn.Tanh())
with torch.no_grad():
    for dynamic in (False, True):
        torch.compiler.reset()
        x, fast = torch.randn(3, 8), torch.compile(model, backend="transform_interp", dynamic=dynamic)
        torch.testing.assert_close(fast(x), model(x))
        is_traced = "transform_interp.frontends.pytorch.tracing" in sys.modules
        assert is_traced == (dynamic or sys.argv[1] == "first")
"""


def test_a_second_process_needs_no_compiler():
    for turn in ("first", "second"):
        subprocess.run([sys.executable, "-c", SECOND_PROCESS, turn], check=True)


def test_a_graph_with_too_many_arguments_is_cut(torch, builds, monkeypatch):
    from transform_interp.support import limits

    monkeypatch.setattr(limits, "KERNEL_ARGUMENTS", 6)
    model, x = mlp(torch), torch.randn(7, 24)
    assert_close(compiled(model, schedule=None)(x), model(x))
    assert len(builds) > 1


def test_custom_ops_branches_and_random_numbers_run_in_pytorch(torch, builds):
    @torch.library.custom_op("transform_interp_tests::shifted", mutates_args=())
    def shifted(x: torch.Tensor) -> torch.Tensor:
        return x + 3

    shifted.register_fake(torch.empty_like)

    def function(x):
        y = torch.cond(x.sum() > 0, torch.sin, torch.cos, (shifted(x * 2),))
        return y * torch.rand(4) + torch.rand(4)

    x = torch.randn(4)
    torch.manual_seed(1)
    with pytest.warns(UserWarning) as caught:
        got = compiled(function, schedule=None)(x)
    torch.manual_seed(1)
    assert_close(got, function(x))
    assert builds and any("tests.shifted" in str(warning.message) for warning in caught)


@pytest.mark.parametrize("dynamic", [False, True])
def test_rolls_quotients_and_extrema_are_compiled_and_exact(torch, dynamic):
    def function(x, large):
        return [
            *(x.roll(11, 0), x.roll((-7, 2), (1, 0)), x.roll(1), x // 0.1, x.fmod(0.3)),
            *(large // 1_000_000_000, large // -7, -large, (large % 200).byte() // 3),
            *(x.argmax(), x.argmin(1), *x.max(0)),
        ]

    x, large = torch.arange(-5.0, 10).view(3, 5), torch.tensor([1700000000999999999, -(2**53) - 1])
    x[1, 2] = math.nan
    assert_close(compiled(function, dynamic)(x, large), function(x, large), rtol=0, atol=0)


@pytest.mark.parametrize("layout", ["contiguous_format", "channels_last"])
def test_group_norm_and_global_pooling_are_one_kernel(torch, builds, layout):
    nn, x = torch.nn, torch.randn(2, 10, 7, 9).to(memory_format=getattr(torch, layout))
    model = nn.Sequential(nn.GroupNorm(5, 10), nn.SiLU(), nn.AdaptiveAvgPool2d(1))
    model[0].weight.normal_(), model[0].bias.normal_()
    assert_close(compiled(model)(x), model(x))
    assert len(builds) == 1


def test_floats_that_are_computed_from_symbolic_sizes(torch, builds):
    functional = torch.nn.functional

    def function(x):
        x = functional.interpolate(x * x.shape[3] ** -0.5, scale_factor=2.0)
        return functional.scaled_dot_product_attention(x, x, x)

    x = torch.randn(2, 3, 5, 8)
    assert_close(compiled(function, dynamic=True)(x), function(x))
    assert builds


def test_an_empty_batch(torch):
    assert compiled(mlp(torch))(torch.randn(0, 24)).shape == (0, 8)


def test_a_fused_optimizers_step_is_noticed(torch):
    model, x = torch.nn.Linear(40, 30, bias=False), torch.ones(4, 40)
    fast = compiled(model)
    before = fast(x)
    model.weight.grad = torch.zeros(30, 40)
    model.weight.grad[5, 3:9] = 1
    torch.optim.Adam(model.parameters(), lr=0.1, fused=True).step()
    assert_close(fast(x), model(x))
    assert not torch.allclose(before, model(x))


def test_a_number_is_rounded_to_the_type_that_it_is_compared_with(torch):
    def function(x, small, flags):
        return [
            *(
                x > 0.1,
                x == 0.2,
                x.half() >= 0.7,
                x <= x,
                x == x.new_full((), 0.2, dtype=torch.float64),
            ),
            *(small > 200, small < 2.5, x.new_full((4,), 0.1) < 0, small.new_ones(4) > 0.5),
            *(flags < flags.flip(0), flags.clamp_min(flags.flip(0))),
        ]

    x, small = torch.tensor([0.1, 0.2, 0.7, math.nan]), torch.tensor([0, 5, -99], dtype=torch.int8)
    assert_close(compiled(function)(x, small, x > 0.15), function(x, small, x > 0.15))


def test_arithmetic_on_filled_tensors(torch):
    def function(x):
        fills = torch.full((3,), 0.1), torch.ones_like(x), x.new_ones(3), torch.tensor(-2.5)
        results = [(c * -2, c + -2, c % -2, c.sign(), 7 // c, c < 0) for c in fills]
        return results, (x > 0) + True

    x = torch.randn(3)
    assert_close(compiled(function)(x), function(x))


def test_short_lists_of_sizes_and_empty_repeats(torch):
    def function(x):
        return torch.nn.functional.avg_pool2d(x, (2,), (), (0,)), x[0, 0, :, :0].repeat(2, 3)

    x = torch.randn(2, 3, 7, 8)
    assert_close(compiled(function, dynamic=True)(x), function(x))
