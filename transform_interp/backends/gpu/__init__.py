"""The lowering that the GPU targets share: from a scheduled kernel to launches and their code."""
