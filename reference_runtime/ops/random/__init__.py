"""Random numbers. The distributions are those of PyTorch; the stream is the runtime's own."""
