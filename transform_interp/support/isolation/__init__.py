"""Child processes, so that an abort or a hang in native code cannot affect the caller."""
