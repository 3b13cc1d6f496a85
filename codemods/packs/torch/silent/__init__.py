"""Code that still runs on current PyTorch, or nearly does, but no longer means what it did."""
