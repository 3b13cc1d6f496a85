"""Linear algebra that moved to `torch.linalg`."""
