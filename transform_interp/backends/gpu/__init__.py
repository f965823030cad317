"""What the GPU targets share: from a scheduled kernel to launches, and each launch's code."""
