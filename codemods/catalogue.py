"""What the built-in rules say of themselves, as data: selecting and screening import no pack.

`python -m migrate.catalogue` writes the file from the declarations.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from codemods.model import Rule

FILE = Path(__file__).with_suffix(".json")

ATTRIBUTES = tuple(Rule.__annotations__)
"""What is stored of a rule. Each is a flag, a string, None or a tuple of those."""

Listing = Mapping[str, Any]
"""A rule's `ATTRIBUTES`, its `kind`, the `module` that declares it, and what it knows of releases.

Default values are left out.
"""


@cache
def listings() -> list[Listing]:
    """Every built-in rule, in the order in which they are shown."""
    rules: list[Listing] = json.loads(FILE.read_bytes())["rules"]
    return rules


@cache
def by_old_name() -> Mapping[str, list[Listing]]:
    """For each dotted name that a pack retires, the rules that say so."""
    found: dict[str, list[Listing]] = {}
    for listing in listings():
        for name in listing.get("old_names", ()):
            found.setdefault(name, []).append(listing)
    return found
