"""`ti.jit`: compiles a kernel for the arguments that it is called with."""
