"""Read-only views of the kernel's IR."""
