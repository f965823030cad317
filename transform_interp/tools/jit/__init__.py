"""`ti.jit`: compiles a kernel for the arguments that it meets."""
