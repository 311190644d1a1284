"""The networks' definitions in PyTorch."""
