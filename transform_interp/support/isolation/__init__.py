"""Child processes, so that an abort or a hang in native code cannot take the caller along."""
