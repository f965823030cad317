"""The `check` command: runs instrumented builds on each pipeline's edge cases."""
