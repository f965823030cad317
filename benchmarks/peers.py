"""The same work in PyTorch, IREE and Halide. Each offers several ways; the fastest one counts."""

import re
from contextlib import suppress
from functools import partial

import halide as hl
import iree.compiler
import iree.runtime
import torch
from timing import ROOT
from torch.nn import functional

torch.set_grad_enabled(False)
mkldnn = torch.ops.mkldnn


def pytorch(kernel, *arrays):
    """Weights are rearranged beforehand, free of charge, where PyTorch is faster for it."""
    x, *rest = map(torch.from_numpy, arrays)
    if kernel == "matmul_bias_relu":
        b, bias = rest
        out = x @ b
        yield lambda: torch.addmm(bias, x, b, out=out).relu_()
        yield lambda: torch._addmm_activation(bias, x, b, out=out)
        packed = mkldnn._reorder_linear_weight(b.T.contiguous(), len(x))
        yield lambda: mkldnn._linear_pointwise(x, packed, bias, "relu", [], "")
    elif kernel == "matmul_int8":
        weights, scales = rest
        by_column, wide = weights.T.contiguous(), weights.float()
        yield lambda: (x @ wide.copy_(weights)).mul_(scales)
        yield lambda: torch._weight_int8pack_mm(x, by_column, scales)
    elif kernel == "conv2d":
        images = x.permute(0, 3, 1, 2)
        filter_ = rest[0].permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
        yield lambda: functional.conv2d(images, filter_).permute(0, 2, 3, 1)
        options = [0, 0], [1, 1], [1, 1], 1
        packed = mkldnn._reorder_convolution_weight(filter_, *options, list(images.shape))
        fused = partial(
            mkldnn._convolution_pointwise, images, packed, None, *options, "none", [], ""
        )
        yield lambda: fused().permute(0, 2, 3, 1)
    elif kernel == "softmax":
        out = torch.empty_like(x)
        yield lambda: torch.softmax(x, 1, out=out)
    elif kernel == "attention":
        k, v = rest
        yield lambda: functional.scaled_dot_product_attention(x[None], k[None], v[None])[0]
        yield lambda: torch.softmax(torch.bmm(x / 8, k.mT), 2) @ v
    elif kernel == "attention_causal":
        batches = [tensor[None] for tensor in (x, *rest)]
        yield lambda: functional.scaled_dot_product_attention(*batches, is_causal=True)[0]


def _with_static_shapes(kernel, arrays, result):
    """The kernel, behind an entry that tells IREE every size."""
    text = (ROOT / f"kernels/{kernel}.mlir").read_text()
    arguments, returned = re.search(rf"@{kernel}\((.*?)\) -> (\S+)", text, re.DOTALL).groups()
    dynamic = re.findall(r": ([^,]+)", arguments)

    def static(array):
        return f"tensor<{'x'.join(map(str, array.shape))}x{array.dtype.kind}{array.itemsize * 8}>"

    casts = [
        f"%d{n} = tensor.cast %s{n} : {static(a)} to {dynamic[n]}" for n, a in enumerate(arrays)
    ]
    return f"""{text.replace("func.func @", "func.func private @")}
    func.func @main({", ".join(f"%s{n}: {static(a)}" for n, a in enumerate(arrays))}) -> {static(result)} {{
      {" ".join(casts)}
      %r = call @{kernel}({", ".join(f"%d{n}" for n in range(len(arrays)))}) : ({", ".join(dynamic)}) -> {returned}
      %s = tensor.cast %r : {returned} to {static(result)}
      return %s : {static(result)}
    }}"""


def iree_calls(kernel, arrays, result, threads):
    """Arguments are on the device beforehand, and results stay there."""
    iree.runtime.flags.parse_flags(f"--task_topology_group_count={threads}")
    config = iree.runtime.Config("local-sync" if threads == 1 else "local-task")
    flags = ["--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"]
    flags += ["--iree-llvmcpu-target-cpu=host", "--iree-opt-level=O3"]
    on_device = [iree.runtime.asdevicearray(config.device, array) for array in arrays]
    for more in ([], ["--iree-opt-data-tiling", "--iree-llvmcpu-enable-ukernels=all"]):
        with suppress(iree.compiler.CompilerToolError):
            source = _with_static_shapes(kernel, arrays, result)
            binary = iree.compiler.compile_str(source, extra_args=flags + more)
            module = iree.runtime.VmModule.copy_buffer(config.vm_instance, binary)
            yield partial(iree.runtime.load_vm_module(module, config).main, *on_device)


def halide_blurs(image, out, threads):
    """Sliding windows over strips, and overlapping tiles, at several sizes."""
    for rows, columns in [
        (32, 0),
        (128, 0),
        (32, 256),
        (16, 2560),
        (4, 16),
        (4, 32),
        (6, 16),
        (6, 32),
        (8, 16),
    ]:
        source, across, down = hl.ImageParam(hl.Float(32), 2), hl.Func(), hl.Func()
        x, y, xi, yi = (hl.Var() for _ in range(4))
        third = hl.f32(0.333333343)
        across[x, y] = (source[x, y] + source[x + 1, y] + source[x + 2, y]) * third
        down[x, y] = (across[x, y] + across[x, y + 1] + across[x, y + 2]) * third
        if columns:
            down.tile(x, y, xi, yi, columns, rows).vectorize(xi, 16)
            across.compute_at(down, x).vectorize(x, 16)
            if columns <= 32:
                down.unroll(xi).unroll(yi)
                across.unroll(x).unroll(y)
        else:
            down.split(y, y, yi, rows).vectorize(x, 16)
            across.store_at(down, y).compute_at(down, yi).vectorize(x, 16)
        if threads > 1:
            down.parallel(y)
        compiled = down.compile_to_callable([source], hl.get_host_target())
        yield lambda compiled=compiled: (compiled(image, out), out)[1]


def ways(kernel, arrays, threads, out):
    """Pairs of a peer's name and a call."""
    if kernel == "blur":
        return [("Halide", call) for call in halide_blurs(arrays[0], out, threads)]
    found = [("PyTorch", call) for call in pytorch(kernel, *arrays)]
    return found + [("IREE", call) for call in iree_calls(kernel, arrays, out, threads)]
