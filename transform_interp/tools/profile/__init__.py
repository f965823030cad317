"""`profile`: the time of each op of a kernel."""
