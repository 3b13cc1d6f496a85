"""Macros, qualified names and headers that PyTorch renamed or removed."""
