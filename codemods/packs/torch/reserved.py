"""An argument whose name became a keyword of Python."""

import ast
from collections.abc import Iterator
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Safety
from codemods.python.parsing import ASYNC_ARGUMENT
from codemods.python.project import Project
from codemods.python.upgrades import Declaration, Fate
from codemods.releases import Releases

_OLD, _NEW = "async", "non_blocking"


class _AsyncArgument(Declaration):
    """The front end lets the keyword through only in the methods of tensors that took it."""

    can_be_guarded = False

    @property
    def triggers(self) -> tuple[str, ...]:
        return (_OLD,)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        if not ASYNC_ARGUMENT.search(codebase.text(path)):
            return
        module = codebase.analysis(Project).module(path)
        for call in module.nodes(ast.Call):
            keywords = {each.arg: each for each in call.keywords}
            if _OLD in keywords:
                start = module.start(keywords[_OLD])
                edit = Edit(start, start + len(_OLD), _NEW)
                place = self.name, path, edit.start, edit.end
                if _NEW in keywords:
                    yield Finding(*place, f"{self.summary} (the call has both; keep one)")
                else:
                    yield Finding(*place, self.summary, Safety.SAFE, Fix((edit,)))


ASYNC = _AsyncArgument(
    name="torch/async",
    summary="`async` is a keyword since Python 3.7; `cuda`, `to`, `copy_` and `type` take "
    "`non_blocking=`.",
    clues=[r"async\s*+="],
    fate=Fate.REJECTED,
)
