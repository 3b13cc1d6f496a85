"""What verification needs of the operating system."""

import os

from migrate.errors import UserError


def check_system() -> None:
    """Raise `UserError` unless a command's processes can be supervised here."""
    if not hasattr(os, "killpg"):
        raise UserError("verification needs a POSIX system, such as Linux or WSL")
