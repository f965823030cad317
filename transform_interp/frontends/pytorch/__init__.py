"""The backend of `torch.compile`. Only `lowering` can be imported without PyTorch."""
