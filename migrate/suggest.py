"""Errors for misspelt names, with the nearest match."""

from collections.abc import Iterable
from difflib import get_close_matches

from migrate.errors import UserError


def unknown(what: str, name: str, known: Iterable[str], otherwise: str) -> UserError:
    """The error for a name that is not among the known ones. `otherwise` stands in for a match."""
    matches = get_close_matches(name, list(known), n=1)
    hint = f"did you mean `{matches[0]}`?" if matches else otherwise
    return UserError(f"{what} `{name}`; {hint}")
