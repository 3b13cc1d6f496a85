"""The probe's records come from the user's process, so they may hold anything."""

MALFORMED = (
    ArithmeticError,
    AttributeError,
    LookupError,
    MemoryError,
    OSError,
    RecursionError,
    TypeError,
    ValueError,
)
"""What working on damaged records can raise."""


def damaged(error: Exception) -> str:
    """The problem to report for one of those errors."""
    return f"the probe's records are damaged: {repr(error)[:200]}"
