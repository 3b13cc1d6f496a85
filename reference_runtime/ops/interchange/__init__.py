"""Tensors beyond their ops: DLPack, pickling, copying and Python's protocols."""
