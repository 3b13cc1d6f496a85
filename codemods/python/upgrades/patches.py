"""Old names that tests patch, and that migrated code no longer calls."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.guards import is_old_branch
from codemods.python.upgrades.declaration import Declaration, retiring
from codemods.python.upgrades.searches import Site
from codemods.releases import Fate, Releases

_PATCHER = re.compile(r"([\w.]+\.)?(patch|patch\.object|monkeypatch\.setattr)")
_CLUES = (r"patch(?:\.object|\.setattr)?[\s\\)]*+\(",)


@dataclass(frozen=True, kw_only=True)
class Patches(Declaration):
    """Reports each string by which `mock` or `monkeypatch` replaces a name that a pack retires."""

    summary: str = "A patch of an old name misses the migrated calls; patch its replacement."
    clues: Sequence[str] = _CLUES

    @property
    def triggers(self) -> tuple[str, ...]:
        """The patchers' names."""
        return ("patch", "monkeypatch")

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        if not self.quotes_an_old_name(codebase.text(path)):
            return
        project = codebase.analysis(Project)
        module = project.module(path)
        for string, target in _targets(project, module):
            # "app.model.torch.qr" reaches the library through a module that imports it.
            old = re.sub(rf".*\.(?={self.subject}\.)", "", target)
            rule = retiring(self.pack, old, (Fate.REMOVED, Fate.STUB, Fate.DEPRECATED))
            if rule and not is_old_branch(project, module, string, rule.change(releases, old)):
                yield Site(string, advice=f"`{old}`; see {rule.name}").finding(self, module)


def _targets(project: Project, module: Module) -> Iterator[tuple[ast.Constant, str]]:
    """The string in each patch, with the dotted name that is replaced."""
    for call in module.near(*_CLUES).nodes(ast.Call):
        if not _PATCHER.fullmatch(module.code(call.func)):
            continue
        named = {each.arg: each.value for each in call.keywords}
        by_keyword = (named[key] for key in ("target", "attribute", "name") if key in named)
        match [*call.args, *by_keyword]:
            case [ast.Constant(str(target)) as string, *_]:
                yield string, target
            case [owner, ast.Constant(str(name)) as string, *_]:
                if symbol := project.resolve(module, owner):
                    yield string, f"{symbol.name}.{name}"
