"""The `numpy` pack: what NumPy has removed, deprecated or changed."""
