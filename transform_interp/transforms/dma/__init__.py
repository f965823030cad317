"""Turns copies into DMA transfers, for the `dma` statement and for the DMA engine alike."""
