"""Lists the ops of a kernel, each with a `match` that names it."""
