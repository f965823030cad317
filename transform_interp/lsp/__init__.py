"""The language server. Only `recorder.py`, which runs in a worker, imports MLIR."""
