"""Counted pointers, storage, the tensor implementation and its handle."""
