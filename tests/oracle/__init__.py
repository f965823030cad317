"""Random graphs with NumPy's values beside them, run under random schedules.

`python -m oracle --help`, with tests/ on the path, has the command line. To add an op, write a
function under `@op` in one of the `*_ops.py` files. To add a statement, write one under
`@statement` in `statements.py`.
"""
