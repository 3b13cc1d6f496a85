"""What a library writes its own rules with. No other module of `codemods` is public.

A rule reaches its users through the entry point group `tensor_migrate.rules`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from codemods import model
from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Import, RequestError, Safety
from codemods.python.table.guards import Change
from codemods.python.upgrades import COMPUTED, Call, Calls, Fate, Manual, Rewrite
from codemods.releases import Releases

__all__ = [
    "COMPUTED",
    "Call",
    "Codebase",
    "Edit",
    "Example",
    "Finding",
    "Fix",
    "Import",
    "Manual",
    "Rewrite",
    "Rule",
    "Safety",
    "call_rule",
]

_Decide = Callable[[Call], str | Rewrite | Manual | None]


@dataclass(frozen=True)
class Example:
    """A whole program in the old form, which `rules --test` rewrites and runs."""

    before: str
    after: str | None = None
    """The text that the rewrite must give."""
    expected: object = None
    """The value of the last expression, as numbers, strings, lists and dicts."""


class Rule(model.Rule):
    """A rule that finds its own sites. Give it `name`, `summary`, `triggers` and `find`."""

    explanation: str = ""
    examples: Sequence[Example] = ()


def call_rule(
    name: str,
    *calls: str,
    becomes: Sequence[str] = (),
    keeps_name: bool = False,
    examples: Sequence[Example] = (),
) -> Callable[[_Decide], Rule]:
    """Make a rule of a function that decides about each call. Its docstring is the summary.

    `calls` are the old signatures, with absolute names. The function answers with a template or a
    `Rewrite`, with `Manual`, or with None for a call that is fine. With `keeps_name`, the old
    function stays, so its imports and the calls that fit no signature are fine too. `becomes`
    lists the new dotted names, so that a fallback for when they are missing is left alone.
    """

    def declare(decide: _Decide) -> Rule:
        summary = " ".join((decide.__doc__ or "").partition("\n\n")[0].split())
        if not (summary and calls):
            raise RequestError(f"`{name}` needs an old signature, and a docstring for its summary")
        declaration = _AnyRelease(
            name=name,
            summary=summary,
            calls=calls,
            decide=decide,
            becomes=becomes,
            library=calls[0].partition(".")[0],
            fate=Fate.REJECTED if keeps_name else Fate.REMOVED,
        )
        return _CallRule(declaration, examples)

    return declare


class _AnyRelease(Calls):
    """Calls into a library whose releases the tool does not know."""

    def change(self, releases: Releases, old: str = "", new: Sequence[str] = ()) -> Change:
        return Change(old or self.subject, tuple(new), None, self.fate)


class _CallRule(Rule):
    def __init__(self, declaration: Calls, examples: Sequence[Example]) -> None:
        for old in declaration.old_names:
            if "." not in old:
                raise RequestError(f"`{old}` is not a dotted name that starts with its module")
        self._declaration = declaration
        self.name, self.summary = declaration.name, declaration.summary
        self.triggers, self.examples = declaration.triggers, examples

    def find(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        return self._declaration.find(path, codebase, Releases())

    def guess(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        return self._declaration.guess(path, codebase, Releases())
