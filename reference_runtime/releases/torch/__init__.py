"""Older PyTorch. Each module declares, with `history.before`, what some names were."""
