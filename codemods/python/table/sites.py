"""Where one file uses an old dotted name, found by lookup and confirmed by name resolution."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from codemods.python.array_modules import either_library, is_shared
from codemods.python.clues import attribute
from codemods.python.excerpts import Excerpt
from codemods.python.hints import is_quoted_type, unquote
from codemods.python.module import Module
from codemods.python.project import Project, Symbol, from_module
from codemods.python.reexports import is_reexported
from codemods.python.scopes import Binding, bound_name
from codemods.python.table.guards import Change, is_old_branch
from codemods.python.table.identity import is_compared, is_listed
from codemods.releases import Fate


def may_hold(text: str, word: str) -> bool:
    """Whether a file is worth parsing. An everyday word such as `int` must be a library's."""
    if not (hasattr(builtins, word) or word in sys.stdlib_module_names):
        return True
    attribute = rf"\.[\s\\]*{word}\b"
    imported = rf"from\s[\w.\s\\]*?\bimport\b(?:\s*\((?:#.*\n|[^)#])*?|(?:\\\s*|.)*?)\b{word}\b"
    return bool(re.search(attribute, text) or re.search(imported, text))


@dataclass(frozen=True, slots=True)
class Use:
    """An expression that reads the old name."""

    node: ast.Name | ast.Attribute
    certain: bool
    """False if conditional or star imports may give it another meaning."""
    relayed: bool
    """It comes from a binding in the project, such as `alias = old`, which is a site itself."""


ONLY_CALLED = "this collection's items are only called, never compared with the old name"


class Sites:
    """The uses and imports of an old name in a file, without those in old branches of guards."""

    def __init__(
        self, project: Project, module: Module, change: Change, nearby: Excerpt | None = None
    ) -> None:
        """Uses are looked for in `nearby`, and by default everywhere."""
        self.nearby = nearby or module
        self.project = project
        self.module = module
        self._change = change

    def attributes(self) -> Iterator[Use]:
        """Uses such as `np.old`."""
        for node in self.nearby.attributes.get(self._change.word, ()):
            if self._is_through_either(node):
                if self._is_live_read(node):
                    yield Use(node, certain=True, relayed=False)
                continue
            owners = self.project.candidates(self.module, node.value)
            matching = [owner for owner in owners if self._offers(owner)]
            if matching and self._is_live_read(node):
                yield Use(node, len(matching) == len(owners), all(map(self._relays, matching)))

    def names(self) -> Iterator[Use]:
        """Uses of a plain name that a `from` import, a star import or an alias gives."""
        module = self.module
        aliases, nearby = self._aliases(), self.nearby
        if not (aliases or module.star_imports):  # Only `word = library.word` is left.
            nearby = nearby.near(rf"{attribute(self._change.word)}(?!\()")
        for name in dict.fromkeys([self._change.word, *map(bound_name, aliases)]):
            for node in nearby.names.get(name, ()):
                bindings = module.scopes.reaching(name, node)
                symbols = self.project.candidates(module, node)
                matching = [symbol for symbol in symbols if self._is_old(symbol)]
                certain = len(matching) == len(symbols) or self._import_wins(bindings)
                defined_here = any(symbol.path == module.path for symbol in matching)
                wanted = matching and (certain or not bindings) and not defined_here
                if wanted and self._is_live_read(node):
                    yield Use(node, certain, relayed=bool(bindings))

    def imports(self) -> Iterator[ast.alias]:
        """The entries of `from` imports that take the old name from the library itself."""
        for alias in self._aliases():
            provides = self._provides(alias)
            if not (provides or self._relays(self._origin(alias))) and self._is_live(alias):
                yield alias

    def module_imports(self) -> Iterator[ast.alias | ast.ImportFrom]:
        """Where the old name is a module: `import old.sub` and `from old import name`."""
        module, prefix = self._with_word, f"{self._change.old}."
        paths: dict[ast.alias | ast.ImportFrom, str] = {
            alias: alias.name for each in module.nodes(ast.Import) for alias in each.names
        }
        paths |= {each: from_module(each) for each in module.nodes(ast.ImportFrom)}
        for node, name in paths.items():
            if f"{name}.".startswith(prefix) and self._is_live(node):
                yield node

    def quoted(self) -> Iterator[tuple[ast.Constant, list[ast.Attribute]]]:
        """Quoted types that use the old name, with the uses in what `unquote` gives."""
        word = self._change.word
        for string in self.module.near(attribute(word)).nodes(ast.Constant):
            holds_word = isinstance(string.value, str) and word in string.value
            if holds_word and is_quoted_type(self.module, string) and (tree := unquote(string)):
                uses = [
                    node
                    for node in ast.walk(tree)
                    if isinstance(node, ast.Attribute)
                    and node.attr == word
                    and (owner := self.project.resolve(self.module, node.value, string))
                    and self._offers(owner)
                    and not self._relays(owner)
                ]
                if uses:
                    yield string, uses

    @cached_property
    def assigned_values(self) -> list[ast.expr | None]:
        """What the file itself stores in the old name, as in `np.float = float`."""
        return [
            self.module.assigned_value(node)
            for node in self.module.attributes.get(self._change.word, ())
            if isinstance(node.ctx, ast.Store)
            and any(map(self._offers, self.project.candidates(self.module, node.value)))
        ]

    def references(self, alias: ast.alias) -> list[ast.Name]:
        """Every use of the variable that an import binds."""
        name, scopes = bound_name(alias), self.module.scopes
        return scopes.references(name, scopes.owner(name, alias))

    def is_reexported(self, alias: ast.alias) -> bool:
        """Whether code elsewhere may get the name that an import binds."""
        name, scopes = bound_name(alias), self.module.scopes
        owner = scopes.owner(name, alias)
        if owner is scopes.module:
            return alias.asname == alias.name or is_reexported(self.project, self.module, name)
        return owner is not None and owner.is_class

    @property
    def _with_word(self) -> Excerpt:
        return self.module.holding(self._change.word)

    def _is_through_either(self, node: ast.Attribute) -> bool:
        """Whether this is `xp.old`, and the replacement suits both NumPy and CuPy."""
        change = self._change
        if not is_shared(change.old) or "cupyx" in change.packages:
            return False
        is_old = ast.unparse(node).partition(".")[2] == change.old.partition(".")[2]
        return is_old and either_library(self.project, self.module, node) is not None

    def _import_wins(self, bindings: list[Binding]) -> bool:
        """Whether the import of the old name still works, and only its handlers bind otherwise."""
        module, nodes = self.module, [each.node for each in bindings]
        nodes.sort(key=module.start)
        if self._change.fate is Fate.REMOVED or not nodes or not self._is_alias(nodes[0]):
            return False
        handlers = getattr(module.parent(module.statement(nodes[0])), "handlers", ())
        return all(any(module.encloses(each, node) for each in handlers) for node in nodes[1:])

    def _provides(self, alias: ast.alias) -> bool:
        """Whether the import is the library's own way of offering the old name."""
        own = f"{self.module.name}.{bound_name(alias)}"
        symbol = self.project.lookup(self.module, self._change.old)
        return symbol is not None and own in symbol.names

    def _aliases(self) -> list[ast.alias]:
        return [
            alias
            for statement in self._with_word.nodes(ast.ImportFrom)
            for alias in statement.names
            if self._is_alias(alias)
        ]

    def _is_alias(self, node: ast.AST) -> bool:
        """Whether this is an entry of a `from` import that takes the old name."""
        return (
            isinstance(node, ast.alias)
            and node.name == self._change.word
            and isinstance(self.module.parent(node), ast.ImportFrom)
            and self._offers(self._origin(node))
        )

    def _origin(self, alias: ast.alias) -> Symbol:
        statement = self.module.parent(alias)
        assert isinstance(statement, ast.ImportFrom)
        return self.project.imported(self.module, from_module(statement))

    def _offers(self, owner: Symbol) -> bool:
        """Whether the owner's member of that word is the old name and nothing else."""
        members = self.project.member(owner, self._change.word)
        return bool(members) and all(map(self._is_old, members))

    def _is_old(self, symbol: Symbol) -> bool:
        old, new = self._change.old, self._change.new
        if symbol.names[0] == old:
            return True
        return symbol.names[0] not in new and self.project.is_named(self.module, symbol, old)

    def _relays(self, owner: Symbol) -> bool:
        word = self._change.word
        if self._change.old in (f"{name}.{word}" for name in owner.names):
            return False
        module = self.project.module_of(owner)
        bound = owner.binding is not None or (module is not None and word in module.globals)
        return bound and all(each.path != owner.path for each in self.project.member(owner, word))

    def _is_live_read(self, node: ast.Name | ast.Attribute) -> bool:
        return isinstance(node.ctx, ast.Load) and not self._only_names(node) and self._is_live(node)

    @property
    def _has_identity(self) -> bool:
        """Whether the old name is still an object of its own, which the new one does not equal."""
        return not (self._change.fate is Fate.REMOVED or self._change.is_alias)

    def _only_names(self, node: ast.expr) -> bool:
        """Naming what still exists is harmless: in a comparison, or in the library's own tables."""
        module = self.module
        if not self._has_identity or module.call_of(node):
            return False
        is_library = module.name.partition(".")[0] == self._change.old.partition(".")[0]
        return is_library or is_compared(module, node)

    def may_be_compared(self, node: ast.expr) -> bool:
        """Whether a name that still exists is kept in a collection, maybe to be looked up."""
        return self._has_identity and is_listed(self.module, node)

    def _is_live(self, node: ast.AST) -> bool:
        return not (
            is_old_branch(self.project, self.module, node, self._change)
            or self._implements_replacement(node)
        )

    def _implements_replacement(self, node: ast.AST) -> bool:
        """A new function may be built on the old one. Rewriting that would make it call itself."""
        if self.module.name.partition(".")[0] not in self._change.packages:
            return False
        symbols = (self.project.lookup(self.module, name) for name in self._change.new)
        return any(
            symbol.node and self.module.encloses(symbol.node, node)
            for symbol in symbols
            if symbol and symbol.path == self.module.path
        )
