"""Building blocks for reading and rewriting IR, shared by statements and targets."""
