"""Launches SPIR-V through `wgpu`."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

from ...program.device_plan import Launch
from ...runtime.arrays import Array
from ...runtime.gpu import fault_record
from ...runtime.gpu.device import Device, Queue, check_limit
from ...support.errors import ArgumentError, MachineError

_MAX_ALONG_AN_AXIS = 65_535
_WORD = 4
_FEATURES = ("shader-int64", "memory-decoration-coherent")
_PREFERENCE = {"DiscreteGPU": 0, "IntegratedGPU": 1}  # then any other adapter
_one_at_a_time = threading.RLock()


def import_wgpu() -> Any:
    """The import takes seconds but opens no device, so it can be done before a fork."""
    if "XDG_RUNTIME_DIR" not in os.environ:  # or Mesa prints errors about the missing desktop
        os.environ.setdefault("NODEVICE_SELECT", "1")
    try:
        import wgpu.backends.wgpu_native
    except ImportError:
        raise MachineError("the Vulkan target needs wgpu: install the `vulkan` extra") from None
    return wgpu


@cache
def _open(process: int) -> tuple[Any, Any]:
    wgpu = import_wgpu()
    try:
        from wgpu.backends.wgpu_native.extras import set_instance_extras

        set_instance_extras(backends=["Vulkan"])
    except RuntimeError:  # the program uses wgpu itself, and has made its choice
        pass
    try:
        adapters = wgpu.gpu.enumerate_adapters_sync()
        adapters = [adapter for adapter in adapters if adapter.info["backend_type"] == "Vulkan"]
    except (RuntimeError, wgpu.GPUError):
        adapters = []
    if not adapters:
        hint = "Debian's mesa-vulkan-drivers has one for any CPU"
        raise MachineError(f"found no Vulkan driver; {hint}")
    adapter = min(adapters, key=lambda a: _PREFERENCE.get(a.info["adapter_type"], 2))
    features = [name for name in adapter.features if name in _FEATURES]
    device = adapter.request_device_sync(required_features=features, required_limits=adapter.limits)
    return wgpu, device


def description() -> str:
    return str(_open(os.getpid())[1].adapter.info["device"])


def _cuts_loops_short(device: Any) -> bool:
    """Whether this is Mesa's CPU driver, which ends long loops early in case they never end."""
    return bool(device.adapter.info["adapter_type"] == "CPU")


def _words(scalar: Array) -> Array:
    as_bits = scalar.dtype.kind == "f" or scalar.itemsize == 2 * _WORD
    return scalar.reshape(1).view(np.int32) if as_bits else scalar.reshape(1).astype(np.int32)


class VulkanDevice(Device):
    def __init__(self, code: bytes) -> None:
        self.code, self.pipelines = code, dict[str, tuple[Any, list[Any]]]()
        self.constants: dict[int, Any] = {}

    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        if stream is not None:
            raise ArgumentError("the Vulkan target has no streams")
        with _one_at_a_time:
            queue = _VulkanQueue(self)
            try:
                yield queue
            except queue.wgpu.GPUError as error:
                message = " ".join(str(error).split())[:600]
                raise MachineError(f"Vulkan refused the kernel: {message}") from None
            finally:
                for buffer in queue.buffers:
                    buffer.destroy()


class _VulkanQueue(Queue):
    def __init__(self, owner: VulkanDevice) -> None:
        self.owner, (self.wgpu, self.device) = owner, _open(os.getpid())
        self.buffers: list[Any] = []

    def allocate(self, size: int) -> Any:
        self.buffers.append(self._new_buffer(size))
        return self.buffers[-1]

    def constant(self, number: int, contents: Array) -> Any:
        if number not in self.owner.constants:
            buffer = self._new_buffer(contents.nbytes)
            self.upload(contents, buffer)
            self.owner.constants[number] = buffer
        return self.owner.constants[number]

    def _new_buffer(self, size: int) -> Any:
        if size > (limit := self.device.limits["max-storage-buffer-binding-size"]):
            raise MemoryError(f"a buffer on this Vulkan device has at most {limit:,} bytes")
        flags = self.wgpu.BufferUsage
        usage = flags.STORAGE | flags.COPY_SRC | flags.COPY_DST
        try:
            return self.device.create_buffer(size=max(size, _WORD), usage=usage)
        except self.wgpu.GPUError as error:  # nothing else can be wrong with this request
            raise MemoryError(" ".join(str(error).split())) from None

    def upload(self, source: Array, destination: Any) -> None:
        self.device.queue.write_buffer(destination, 0, source.reshape(-1).view(np.uint8))

    def download(self, source: Any, destination: Array) -> None:
        data = self.device.queue.read_buffer(source, 0, destination.nbytes)
        destination[...] = np.frombuffer(data, destination.dtype).reshape(destination.shape)

    def launch(
        self, kernel: Launch, blocks: int, buffers: Sequence[Any], scalars: Sequence[Array]
    ) -> Array | None:
        words = np.concatenate([*map(_words, scalars), fault_record.blank()])
        packed = self.allocate(words.nbytes)
        self.upload(words, packed)
        pipeline, layouts = self._pipeline(kernel)
        encoder = self.device.create_command_encoder()
        compute_pass = encoder.begin_compute_pass()
        compute_pass.set_pipeline(pipeline)
        for number, layout in enumerate(layouts):
            entries = [
                {"binding": binding, "resource": {"buffer": data, "offset": 0, "size": data.size}}
                for (group, binding), data in zip(kernel.bindings, [*buffers, packed])
                if group == number
            ]
            bind_group = self.device.create_bind_group(layout=layout, entries=entries)
            compute_pass.set_bind_group(number, bind_group)
        rows = -(-blocks // _MAX_ALONG_AN_AXIS)
        compute_pass.dispatch_workgroups(-(-blocks // rows), rows)
        compute_pass.end()
        self.device.queue.submit([encoder.finish()])
        if not kernel.faults and not _cuts_loops_short(self.device):
            return None
        self.download(packed, words)
        return words[-fault_record.WORDS :]

    def _pipeline(self, kernel: Launch) -> tuple[Any, list[Any]]:
        if kernel.name not in self.owner.pipelines:
            device, limits = self.device, self.device.limits
            for needed, limit, what in [
                (kernel.shared_bytes, "compute-workgroup-storage-size", "bytes of shared memory"),
                (kernel.threads, "compute-invocations-per-workgroup", "threads"),
                (kernel.threads, "compute-workgroup-size-x", "threads"),
                (len(kernel.bindings), "storage-buffers-per-shader-stage", "buffers"),
            ]:
                check_limit(needed, limits[f"max-{limit}"], what)
            common = {"visibility": self.wgpu.ShaderStage.COMPUTE, "buffer": {"type": "storage"}}
            layouts = [
                device.create_bind_group_layout(
                    entries=[{"binding": b, **common} for g, b in kernel.bindings if g == group]
                )
                for group in range(1 + max(group for group, _ in kernel.bindings))
            ]
            module = device.create_shader_module(code=self.owner.code)
            layout = device.create_pipeline_layout(bind_group_layouts=layouts)
            shader = {"module": module, "entry_point": kernel.name}
            pipeline = device.create_compute_pipeline(layout=layout, compute=shader)
            self.owner.pipelines[kernel.name] = pipeline, layouts
        return self.owner.pipelines[kernel.name]

    def synchronize(self) -> None:
        self.device.queue.read_buffer(self.allocate(_WORD))
