"""Random loops of every form, hazards included, under schedules that pipeline them.

`builder.py` writes each op twice, as MLIR and as Python. `nests.py`, `buffers.py` and `bodies.py`
choose the ops, `cases.py` adds a schedule and arguments, and `trials.py` judges the outcome.
"""
