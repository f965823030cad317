"""What is built on top of compiling: tune, explain, check, jit, export and measuring."""
