"""Executes PTX on the CPU, to find faults in it. It knows nothing of how the PTX was made."""
