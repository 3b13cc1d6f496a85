"""The ops of `torch.nn.functional`, and their spellings elsewhere in `torch`."""
