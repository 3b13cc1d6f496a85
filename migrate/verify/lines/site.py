"""A place where new code is held to the old code that it replaced."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from migrate.steps import FixId

Address = tuple[str | int, ...]
"""The way from the root of a file's `ast` tree to a node: `("body", 3, "value", "args", 0)`."""


@dataclass(frozen=True)
class Operand:
    """A part of the old code that the rewrite left alone, and whose value the probe records."""

    name: str
    """What `Site.old` and `Site.new` call it. A plain variable keeps its own name."""
    source: str
    """Its text."""
    at: tuple[Address, ...] = ()
    """Where the new code evaluates it. Empty if only the old code did."""


@dataclass(frozen=True)
class Form:
    """An expression or a simple statement over the operands, builtins and imported names."""

    code: str
    imports: Mapping[str, str] = field(default_factory=dict)
    """The absolute dotted name behind each imported name, such as `{"np": "numpy"}`."""
    definitions: str = ""
    """The source of the helpers that the rewrite added and the code calls."""


@dataclass(frozen=True)
class Site:
    """One check. The two forms must have the same result and the same effects on the operands."""

    path: Path
    fixes: tuple[FixId, ...]
    """The fixes that its verdict is about."""
    at: Address
    """The expression or simple statement of the new text that `new` stands for."""
    old: Form
    """If the rewrite keeps one field of the old result, this selects the field."""
    new: Form
    operands: tuple[Operand, ...]
    """In the order in which the old code evaluated them."""
    unused: frozenset[int] = frozenset()
    """The items of a resulting tuple that the code discards."""
    is_discarded: bool = False
    """The code ignores the whole result."""
    methods: tuple[tuple[str, str], ...] = ()
    """Each operand and attribute of it that the rewrite took for a tensor's or an array's."""


@dataclass(frozen=True)
class Unchecked:
    """Fixes that no site covers, such as a changed signature."""

    path: Path
    fixes: tuple[FixId, ...]
    reason: str
    at: Address | None = None
    """A statement of the new text that runs when the changed code does, if there is one."""


@dataclass(frozen=True)
class Origin:
    """Where the meaning of a site's old form comes from."""

    written_for: Mapping[str, str] = field(default_factory=dict)
    """By library, the release that the user named."""
    worked_in: Mapping[str, str] = field(default_factory=dict)
    """By library, a release in which the rules know the old form to have had its old meaning."""
    is_changed: bool = False
    """Today's library runs the old form with another meaning, so it is no witness."""
    is_built_in: bool = False
    """Built-in rules made the fix, so the runtime is known to have most such old forms."""
