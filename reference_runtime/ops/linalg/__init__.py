"""Linear algebra on batches of matrices, which are the last two axes of a tensor."""
