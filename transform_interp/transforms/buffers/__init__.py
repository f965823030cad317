"""Bufferization, and the storage and lifetime of buffers."""
