"""Runs linalg ops along their rows, with vector accesses and with shuffles.

| Module | Job |
|---|---|
| `plans` | Which dimensions are rows and which are columns, for one op. |
| `fusion` | The same for all the ops of a `map_rows` loop, and how values pass between them. |
| `slots` | Loads, computes and stores a few consecutive columns. |
| `elementwise` | Divides the slots of an op without reductions among a thread group. |
| `teams` | The threads that share a row, and how they combine their results. |
| `sweeps` | Takes each team along its row, once for each reduction and once to store. |
| `grids` | The number of blocks for an op that is a launch of its own. |
"""
