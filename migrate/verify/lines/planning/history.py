"""Follow the nodes of a file from its original text, through every round, to its final text."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.python.module import Module
from codemods.python.scopes import bound_name
from migrate.steps import FixId, Step
from migrate.verify.lines.planning.alignment import Alignment, added_name
from migrate.verify.lines.planning.edited import Edited
from migrate.verify.lines.planning.names import Names
from migrate.verify.lines.planning.trees import Addresses, Shapes, descendants, lineage, outermost


class History:
    """The original and the final file, and how their nodes correspond."""

    def __init__(self, path: Path, steps: Sequence[Step], codebase: Codebase) -> None:
        self.old_names = Names(codebase, path)
        self.new_names = Names(codebase.with_texts({path: steps[-1].after.text}), path)
        self.old, self.new = self.old_names.module, self.new_names.module
        self.shape = Shapes()
        self.address = Addresses(self.new)
        self.changes: dict[ast.AST, set[FixId]] = defaultdict(set)
        """The original nodes that were replaced, or whose meaning was."""
        self.refusals: dict[FixId, str] = {}
        """The fixes whose edits cannot be right or wrong one by one, with the reason."""
        self.importing: dict[str, set[FixId]] = defaultdict(set)
        """The fixes that change the import of each name."""
        self.helpers = {
            name: each for each in self.new.tree.body if (name := added_name(each, self.old))
        }
        self._bystanders: dict[str, set[FixId]] = defaultdict(set)
        self._successors: dict[ast.AST, list[ast.AST]] = defaultdict(list)
        for node, origin in self._follow(steps).items():
            self._successors[origin].append(node)
        # If no fix is about a name, any that edited its import statement may have changed it.
        self.importing = self._bystanders | self.importing
        self._follow_imports()

    def successors(self, old: ast.AST) -> list[ast.AST]:
        """The final nodes that keep or replace an original one. They may be nested."""
        return self._successors.get(old, [])

    def replacements(self, old: ast.AST) -> list[ast.AST]:
        """The final nodes that stand in the place of an original one."""
        return outermost(self.new, self.successors(old))

    def is_same(self, old: ast.AST, new: ast.AST) -> bool:
        """Whether two nodes are written alike, with names that mean the same."""
        return self.shape(old) == self.shape(new) and all(
            self.old_names.imported(before) == self.new_names.imported(after)
            for before, after in zip(descendants(old), descendants(new), strict=True)
            if isinstance(before, ast.Name) and isinstance(after, ast.Name)
            if before.id in self.importing
        )

    def _follow(self, steps: Sequence[Step]) -> dict[ast.AST, ast.AST]:
        """Collect the changes, and return the original of each final node that has one."""
        before = self.old
        origins = {node: node for node in descendants(before.tree)}
        for step in steps:
            after = self.new if step is steps[-1] else Module(before.path, step.after.text)
            edited = Edited(before, step)
            alignment = Alignment(edited, after, self.shape)
            for node, fixes in alignment.changes.items():
                origin = next(origins[each] for each in lineage(before, node) if each in origins)
                if fixes and origin is not self.old.tree:
                    self.changes[origin].update(fixes)
            self.refusals |= alignment.refusals
            self._note_imports(edited)
            origins = {
                new: origins[old] for new, old in alignment.sources.items() if old in origins
            }
            before = after
        return origins

    def _note_imports(self, edited: Edited) -> None:
        for alias in edited.module.nodes(ast.alias):
            if fixes := edited.importers(alias):
                self.importing[bound_name(alias)].update(fixes)
            elif fixes := edited.editors(edited.module.parent(alias)):
                self._bystanders[bound_name(alias)].update(fixes)

    def _follow_imports(self) -> None:
        """Count each use of a changed import as a change, unless it reads and means the same."""
        for name, fixes in self.importing.items():
            for use in self.old.names.get(name, ()):
                is_kept = any(self.is_same(use, each) for each in self.successors(use))
                if self.old_names.imported(use) and not is_kept:
                    self.changes[use].update(fixes)
