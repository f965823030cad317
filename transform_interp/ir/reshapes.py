"""One view of `expand_shape` and `collapse_shape`, on tensors or on buffers."""

MEMREF_RESHAPES = ("memref.expand_shape", "memref.collapse_shape")
