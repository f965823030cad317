"""The statements that only a CPU has."""
