"""Holds the runtime to every sample in PyTorch's `op_db`. See docs/runtime-ops.md."""
