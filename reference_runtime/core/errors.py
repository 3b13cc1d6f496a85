"""Precondition checks."""


def enforce(condition: object, message: str) -> None:
    """Raise `RuntimeError(message)` unless `condition` holds."""
    if not condition:
        raise RuntimeError(message)
