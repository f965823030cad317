"""Stops a schedule before bufferization, stores the rest in the module, and later resumes it."""
