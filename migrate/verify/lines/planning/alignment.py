"""Pair the nodes of a file before and after one round of fixes."""

import ast
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from difflib import SequenceMatcher

from codemods.python.module import Module
from migrate.steps import FixId
from migrate.verify.lines.planning.edited import Edited
from migrate.verify.lines.planning.trees import Shapes, children, descendants, fields, is_stored

_BLOCKS = (ast.stmt, ast.ExceptHandler, ast.match_case)


def added_name(statement: ast.AST, before: Module) -> str | None:
    """The name of the helper that a top-level statement defines, if `before` lacks it."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if name not in before.globals:
            return name
        case ast.Assign([ast.Name(name)], value) if name not in before.globals:
            read = (each.id for each in ast.walk(value) if isinstance(each, ast.Name))
            bindings = (binding for each in read for binding in before.globals.get(each, ()))
            return name if all(isinstance(each.node, ast.alias) for each in bindings) else None
    return None


class Alignment:
    """What became of each node in one round."""

    def __init__(self, edited: Edited, after: Module, shape: Shapes) -> None:
        self.sources: dict[ast.AST, ast.AST] = {}
        """For each new node that keeps or replaces an old one, that one."""
        self.changes: dict[ast.AST, list[FixId]] = defaultdict(list)
        """The old nodes that were replaced."""
        self.refusals: dict[FixId, str] = {}
        """The fixes whose edits cannot be right or wrong one by one, with the reason."""
        self._edited = edited
        self._before = edited.module
        self._shape = shape
        self._pair(self._before.tree, after.tree)

    def _pair(self, old: ast.AST, new: ast.AST) -> None:
        if self._shape(old) == self._shape(new):
            self.sources.update(zip(descendants(new), descendants(old), strict=True))
            return
        self.sources[new] = old
        is_subject = isinstance(old, ast.expr) and old in self._edited.subjects
        is_unpacking = isinstance(old, ast.Tuple | ast.List) and is_stored(old)
        if is_subject or is_unpacking or not self._is_congruent(old, new):
            self._replace(old, new)
            return
        for (_, before), (_, after) in zip(fields(old), fields(new), strict=True):
            if isinstance(before, list) and isinstance(after, list):
                self._pair_lists(old, before, after)
            elif isinstance(before, ast.AST) and isinstance(after, ast.AST):
                self._pair(before, after)

    def _is_congruent(self, old: ast.AST, new: ast.AST) -> bool:
        """Whether two nodes differ only within their children and their blocks."""
        return type(old) is type(new) and all(
            _outline(before) == _outline(after) or _is_block(before) or _is_block(after)
            for (_, before), (_, after) in zip(fields(old), fields(new), strict=True)
        )

    def _pair_lists(self, owner: ast.AST, old: list[ast.AST], new: list[ast.AST]) -> None:
        if _is_block(old) or _is_block(new):
            self._pair_blocks(owner, old, new)
            return
        for before, after in zip(old, new, strict=True):
            if isinstance(before, ast.AST):
                self._pair(before, after)

    def _pair_blocks(self, owner: ast.AST, old: list[ast.AST], new: list[ast.AST]) -> None:
        """Pair statements by what the edits make of them. Imports and helpers take no part."""
        old = [each for each in old if not isinstance(each, ast.Import | ast.ImportFrom)]
        new = [each for each in new if not isinstance(each, ast.Import | ast.ImportFrom)]
        if owner is self._before.tree:
            new = [each for each in new if not added_name(each, self._before)]
        expected = [
            self._signature(each if _is_compound(each) else self._edited.rewritten(each))
            for each in old
        ]
        for gone, come in _runs(expected, [self._signature(each) for each in new]):
            if len(old[gone]) == len(new[come]):
                for before, after in zip(old[gone], new[come], strict=True):
                    self._pair(before, after)
                continue
            fixes = [fix for each in old[gone] for fix in self._edited.editors(each)]
            fixes += self._edited.inserters(*self._gap(owner, old, gone))
            self.refusals |= dict.fromkeys(fixes, "the fix adds or removes statements")

    def _gap(self, owner: ast.AST, block: list[ast.AST], run: slice) -> tuple[int, int]:
        """The range between the statements on either side of a run."""
        text = self._before
        located = [each if hasattr(each, "lineno") else None for each in (owner, *block, owner)]
        previous, following = located[run.start], located[run.stop + 1]
        start = (text.end if run.start else text.start)(previous) if previous else 0
        if following is None:
            return start, len(text.text)
        is_last = run.stop == len(block)
        return start, text.lines.next(text.end(following)) if is_last else text.start(following)

    def _signature(self, statement: ast.AST | None) -> object:
        if statement is None or _is_compound(statement):
            return type(statement), getattr(statement, "name", None)
        return self._shape(statement)

    def _replace(self, old: ast.AST, new: ast.AST) -> None:
        """Record a change, and pair the parts that it keeps."""
        subjects = self._edited.subjects
        reason = "the fix also changes other code to go with it"
        self.refusals |= dict.fromkeys(self._edited.supported(old), reason)
        if not isinstance(old, ast.expr | ast.keyword | ast.stmt) or _is_compound(old):
            self.changes[old] += self._edited.editors(old)
            if type(old) is type(new) and _is_compound(old):
                self._pair_blocks(old, getattr(old, "body", []), getattr(new, "body", []))
            return
        kept = self._pair_parts(old, new)
        inner = {fix for part in kept for fix in self._fixes_within(part)}
        fixes = self._fixes_within(old) if old in subjects else self._edited.editors(old)
        self.changes[old] += (fix for fix in fixes if fix not in inner)

    def _pair_parts(self, old: ast.AST, new: ast.AST) -> list[ast.AST]:
        """Pair equal parts in order. Returns the old ones, some of which other fixes changed."""
        present = {self._shape(each) for each in descendants(new)}
        parts: dict[int, list[ast.AST]] = defaultdict(list)
        if self._shape(old) in present:
            parts[self._shape(old)].append(old)
        else:
            for number, part in self._surviving(old, present):
                parts[number].append(part)
        seen: dict[int, int] = defaultdict(int)
        kept = []
        for part in self._occurrences(new, parts):
            number = self._shape(part)
            source = parts[number][min(seen[number], len(parts[number]) - 1)]
            seen[number] += 1
            if part is not new:
                kept.append(source)
            self._pair(source, part)
        self.sources[new] = old
        return [each for each in kept if each is not old]

    def _surviving(self, node: ast.AST, present: Container[int]) -> Iterator[tuple[int, ast.AST]]:
        """The largest expressions below a node whose shape after their own fixes is present."""
        for child in children(node):
            expected: ast.AST | None = child
            if isinstance(child, ast.expr) and (fixes := self._fixes_within(child)):
                expected = self._edited.rewritten(child, fixes)
            if isinstance(expected, ast.expr) and self._shape(expected) in present:
                yield self._shape(expected), child
            else:
                yield from self._surviving(child, present)

    def _occurrences(self, node: ast.AST, shapes: Container[int]) -> Iterator[ast.AST]:
        if self._shape(node) in shapes:
            yield node
        else:
            for child in children(node):
                yield from self._occurrences(child, shapes)

    def _fixes_within(self, node: ast.AST) -> list[FixId]:
        return [fix for each in descendants(node) for fix in self._edited.subjects.get(each, ())]


def _runs(old: Sequence[object], new: Sequence[object]) -> list[tuple[slice, slice]]:
    """Split two sequences into runs that correspond."""
    if old == new:
        return [(slice(None), slice(None))]
    opcodes = SequenceMatcher(None, old, new).get_opcodes()
    return [(slice(a, b), slice(c, d)) for _, a, b, c, d in opcodes]


def _outline(value: object) -> object:
    """A field's value without the contents of the nodes in it."""
    if isinstance(value, list):
        return [_outline(each) for each in value]
    if isinstance(value, ast.AST):
        return ast.AST if value._fields else type(value)
    return repr(value)


def _is_block(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], _BLOCKS)


def _is_compound(node: ast.AST) -> bool:
    return isinstance(node, ast.Match) or _is_block(getattr(node, "body", None))
