"""Code generation for each kind of machine."""
