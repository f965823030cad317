"""Identity of ops that survives rewrites."""
