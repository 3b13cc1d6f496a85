"""Exit statuses, and the error that ends a command with a message instead of a traceback."""

from enum import IntEnum


class Status(IntEnum):
    """The exit status of every command."""

    DONE = 0
    """Nothing is left to do."""
    REMAINS = 1
    """Findings remain, a refactoring was refused or verification failed."""
    ERROR = 2
    """Wrong usage, or a file or command that could not be processed."""


class UserError(Exception):
    """Bad input. The message names the file or option and the cause; the status is `ERROR`."""
