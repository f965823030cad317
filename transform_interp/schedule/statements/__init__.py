"""The statements that every target has. Each file holds a signature, its checks and its docs."""
