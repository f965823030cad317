"""What our kernels are timed against: cuBLAS and attention through PyTorch, Triton, and a copy."""

from functools import partial
from itertools import product

from .problems import PROBLEMS
from .timing import Contender

GROUPS = {"matmul": ["cuBLAS", "Triton"], "attention": ["PyTorch", "Triton"], "rows": ["copy"]}
_MATMUL_TILES = [(128, 256, 64, 8), (256, 128, 64, 8), (128, 128, 64, 4)]  # bm, bn, bk, warps
_ATTENTION_TILES = [(128, 128, 0, 8), (128, 64, 0, 8), (64, 64, 0, 4)]


class Unavailable(Exception):
    pass


def torch_on_a_gpu():
    try:
        import torch
    except ImportError as error:
        raise Unavailable(f"PyTorch cannot be imported: {error}") from None
    if not torch.cuda.is_available():
        raise Unavailable("PyTorch finds no GPU")
    return torch


class TorchContender(Contender):
    """`work` returns a tensor. It runs on PyTorch's current stream, which a capture changes."""

    def __init__(self, torch, name, group, work, before=lambda: None):
        super().__init__(name, group, work)
        self.torch, self.before = torch, before

    def result(self):
        self.before()
        return self.work().cpu().numpy()

    def captured(self, count):
        cuda = self.torch.cuda
        graph = cuda.CUDAGraph()
        try:
            with cuda.graph(graph, capture_error_mode="relaxed"):
                for _ in range(count):
                    self.work()
        finally:  # a failed capture leaves its stream current, where the events would miss the work
            cuda.set_stream(cuda.default_stream())
        return graph.replay


def contenders(group, name, inputs, gpu):
    """`gpu` is the probe's description of it."""
    torch = torch_on_a_gpu()
    tensors = [torch.from_numpy(array).cuda() for array in inputs]
    if group == "Triton":
        return _triton(torch, name, tensors, PROBLEMS[name].result_shape(inputs), gpu)
    make = {"cuBLAS": _cublas, "PyTorch": _attention, "copy": _copy}[group]
    return list(make(torch, name, *tensors))


def _cublas(torch, name, a, b):
    work = partial(torch.mm, a, b, out_dtype=torch.float32)
    try:
        work()
        yield TorchContender(torch, "cuBLAS", "cuBLAS", work)
    except (TypeError, RuntimeError):  # PyTorch before 2.8
        yield TorchContender(torch, "cuBLAS, writing f16", "cuBLAS", partial(torch.mm, a, b))


def _attention(torch, name, q, k, v):
    from torch.nn.attention import SDPBackend, sdpa_kernel

    def work(backend):
        with sdpa_kernel(getattr(SDPBackend, backend)):
            attend = torch.nn.functional.scaled_dot_product_attention
            return attend(q[None], k[None], v[None], is_causal=name == "attention_causal")[0]

    for backend in ("CUDNN_ATTENTION", "FLASH_ATTENTION", "EFFICIENT_ATTENTION"):
        yield TorchContender(torch, f"PyTorch {backend.lower()}", "PyTorch", partial(work, backend))


def _copy(torch, name, x, *_):
    """PyTorch's `copy_` is the driver's, which is a contender too. This is a kernel."""
    yield TorchContender(
        torch, "PyTorch neg", "copy", partial(torch.neg, x, out=torch.empty_like(x))
    )


def tilings(family, gpu):
    from .triton_kernels import Tiling

    forms = [(False, 0)] + [(True, 0)] * (gpu["capability"] >= 90)
    if family == "attention":
        return [Tiling(*t, stages, *f) for t, stages, f in product(_ATTENTION_TILES, (2, 3), forms)]
    forms += [(True, gpu["multiprocessors"])] * (gpu["capability"] >= 90)
    return [Tiling(*t, stages, *f) for t, stages, f in product(_MATMUL_TILES, (3, 4), forms)]


def _triton(torch, name, tensors, shape, gpu):
    try:
        from . import triton_kernels
    except ImportError as error:
        raise Unavailable(f"Triton cannot be imported: {error}") from None
    problem = PROBLEMS[name]
    out = tensors[0].new_empty(shape, dtype=getattr(torch, problem.result))
    call_for = triton_kernels.matmul
    if problem.family == "attention":
        call_for = partial(triton_kernels.attention, causal=name == "attention_causal")

    def work(tiling):
        call_for(*tensors, out, tiling)()
        return out

    poison = partial(out.fill_, float("nan"))
    return [
        TorchContender(torch, f"Triton {tiling}", "Triton", partial(work, tiling), poison)
        for tiling in tilings(problem.family, gpu)
    ]
