"""What a rule may answer for one call. A plain string is short for a `Rewrite`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Rewrite:
    """Replace the call with an expression over its parameters and absolute dotted names.

    If that would reorder, repeat or drop an argument with side effects, the expression becomes a
    private helper of the module, so a rule need not think about it.
    """

    template: str
    assumes: str | None = None
    """What the source does not prove, which makes the fix unsafe. It follows "assumes that"."""
    keywords: Sequence[str] = ()
    """The parameter names of the outer new call, so that keywords can keep the old order."""
    movable: Sequence[str] = ()
    """Parameters whose arguments the rule knows to have and to see no side effect."""
    helper: str | None = None
    """The source of private functions, with absolute names. Each may call those before it, and
    only those that the template needs are added."""


@dataclass(frozen=True)
class Manual:
    """Report the call without a fix."""

    advice: str


@dataclass(frozen=True)
class Parts:
    """For a call that returned a named tuple: how to compute each field, in order.

    Code that uses one field gets only that. Otherwise it gets `whole`, or else all the parts.
    """

    fields: Mapping[str, str | Rewrite | Manual]
    whole: str | Rewrite | None = None
    """An expression for all fields at once."""
    whole_has_names: bool = False
    """Whether the fields of `whole` have the old names, or the old tuple had none."""


Decision: TypeAlias = str | Rewrite | Manual | Parts | None
"""None means that the call is fine as it is."""
