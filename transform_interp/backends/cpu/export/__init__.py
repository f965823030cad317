"""A CPU kernel as a shared library with a C header."""
