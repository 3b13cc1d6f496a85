"""What a process knows about one site."""

from __future__ import annotations

from typing import Any

from .forms import Form
from .receivers import is_stranger
from .sampling import Sampler
from .scene import dotted
from .store import Store

_ordinary_families: set[str] = set()


class Site:
    """A site's plan, and what is left of its budgets."""

    def __init__(self, number: int, plan: dict[str, Any], store: Store) -> None:
        self.number = number
        self.store = store
        self.old, self.new = Form(plan["old"]), Form(plan["new"])
        self.operands: list[dict[str, Any]] = plan["operands"]
        self.variables: list[str] = plan["variables"]
        """The names that the instrumented code passes readers for."""
        self.receivers = {i: each for i, each in enumerate(self.operands) if each["methods"]}
        self.is_stepwise: bool = plan["is_stepwise"]
        """Whether the new code may compute something before it has all its operands."""
        self.counts_references: bool = plan["counts_references"]
        self.tries_old: bool = plan["tries_old"]
        self.family: str = plan["family"]
        """Shared by the sites of one built-in rule."""
        self.sampler = Sampler()
        self.has_run = self.has_forked = self.is_random = False
        self.gradients_left = 4

    @property
    def needs_first_fork(self) -> bool:
        """Whether to try the old form once, in case the runtime lacks it."""
        return not (self.has_forked or self.family in _ordinary_families)

    def note_ordinary_result(self) -> None:
        """The site gave plain arrays and drew nothing, so its like will be replayed too."""
        if self.family:
            _ordinary_families.add(self.family)

    def skip(self, reason: str) -> None:
        """Record why something was not checked."""
        self.store.note(self.number, "skipped", reason[:300])

    def meet(self, index: int, value: object) -> None:
        """Test the assumptions about one of the `receivers`."""
        for attribute in self.receivers[index]["methods"]:
            if is_stranger(value, attribute):
                self.store.note(self.number, "stranger", dotted(type(value)))
