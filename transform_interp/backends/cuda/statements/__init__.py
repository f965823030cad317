"""The statements that only CUDA has."""
