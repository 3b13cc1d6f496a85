"""The `torch` pack: what PyTorch and torchvision have removed, deprecated or changed."""
