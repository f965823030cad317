"""The simulator's own encoding of a tensor map, and the swizzles of shared memory."""

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from ....runtime.gpu.tensor_maps import BYTES, BoundMap

_MARK = 0x70616D74
_FIELDS = np.dtype(
    {
        "names": ["mark", "rank", "element", "swizzle", "address", "sizes", "strides", "box"],
        "formats": ["u4", "u1", "u1", "u2", "u8", "(5,)u8", "(4,)u8", "(5,)u2"],
        "itemsize": BYTES,
    }
)


def encode(map_: BoundMap) -> Array:
    if (obstacle := map_.obstacle()) or map_.swizzle not in (0, 32, 64, 128):
        raise SimulatedFault(f"a tensor map's tensor {obstacle or 'has an unknown swizzle'}")
    record, rank = np.zeros(1, _FIELDS), len(map_.sizes)
    record["mark"], record["rank"], record["element"] = _MARK, rank, map_.dtype.itemsize
    record["swizzle"], record["address"] = map_.swizzle, map_.address
    record["sizes"][0, :rank], record["box"][0, :rank] = map_.sizes, map_.box
    record["strides"][0, : rank - 1] = map_.strides
    return record.view(np.uint8)


def decode(encoded: Array) -> BoundMap | None:
    mark, rank, element, swizzle, address, *lists = encoded.view(_FIELDS)[0].tolist()
    if mark != _MARK:
        return None
    sizes, strides, box = (tuple(each.tolist()) for each in lists)
    dtype = np.dtype(f"u{element}")
    return BoundMap(address, dtype, sizes[:rank], strides[: rank - 1], box[:rank], swizzle)


def swizzled(addresses: Array, span: int) -> Array:
    """The number of an address's 128-byte line permutes the 16-byte chunks of each span."""
    return addresses ^ (addresses >> 7) % (span // 16) << 4 if span else addresses
