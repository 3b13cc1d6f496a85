"""The `cupy` pack: the NumPy changes that CuPy mirrors, and its own removals."""
