"""`draft` writes a first schedule for a kernel, from its structure."""
