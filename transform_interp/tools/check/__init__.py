"""The `check` command: runs instrumented builds on sizes that reach each pipeline's edges."""
