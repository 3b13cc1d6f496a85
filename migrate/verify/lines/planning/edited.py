"""The text before one round of fixes, with the places that the findings point at and edit."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from codemods.edits import apply, in_order
from codemods.model import Edit, Finding, SourceError
from codemods.python.module import Module
from codemods.python.parsing import parse
from codemods.python.scopes import bound_name
from migrate.engine.batch import needed
from migrate.steps import FixId, Step
from migrate.verify.lines.planning.trees import Spans, descendants, lineage


class Edited:
    """Which fixes concern which nodes of `module`, the text before `step`."""

    def __init__(self, module: Module, step: Step) -> None:
        self.module = module
        self.subjects: dict[ast.AST, list[FixId]] = defaultdict(list)
        """The nodes that the findings are about."""
        self._owners: dict[Edit, list[FixId]] = defaultdict(list)
        self._spans = Spans(module)
        self._supports: dict[ast.AST, list[FixId]] = defaultdict(list)
        for finding in step.findings:
            fix = FixId.of(finding, step.before)
            self.subjects[self._subject(finding)].append(fix)
            for edit in finding.fix.edits if finding.fix else ():
                self._owners[edit].append(fix)
            for path, support in needed(finding.fix) if finding.fix else ():
                for edit in support.edits if path == module.path else ():
                    if edit.start < edit.end:
                        self._supports[self._spans.covering(edit.start, edit.end)].append(fix)
        self._edits = in_order(self._owners)
        self._ends = [edit.end for edit in self._edits]

    def _subject(self, finding: Finding) -> ast.AST:
        """The node around a finding's range and the edits that overlap it."""
        node = self._spans.covering(finding.start, finding.end)
        if not isinstance(node, ast.expr):
            return node
        start, end = self.module.span(self.module.call_of(node) or node)
        for edit in finding.fix.edits if finding.fix else ():
            if edit.start < end and start < edit.end:
                start, end = min(start, edit.start), max(end, edit.end)
        return self._spans.covering(start, end)

    def edits(self, start: int, end: int) -> Iterator[Edit]:
        """The edits that change a range or insert at one of its ends."""
        for index in range(bisect_left(self._ends, start), len(self._edits)):
            edit = self._edits[index]
            if edit.start > end:
                return
            if edit.start == edit.end or (edit.start < end and start < edit.end):
                yield edit

    def editors(self, node: ast.AST) -> list[FixId]:
        """The fixes that edit a node."""
        while not hasattr(node, "lineno"):
            node = self.module.parent(node)
        start, end = self.module.span(node)
        if decorators := getattr(node, "decorator_list", None):
            start = self.module.lines.start(self.module.start(decorators[0]))
        elif hasattr(node, "decorator_list"):
            start = self.module.lines.start(start)
        if isinstance(body := getattr(node, "body", None), list):
            end = self.module.start(body[0]) - 1
        return [fix for edit in self.edits(start, end) for fix in self._owners[edit]]

    def importers(self, alias: ast.alias) -> list[FixId]:
        """The fixes that edit an import statement for the sake of one of its entries."""
        statement = self.module.parent(alias)
        if own := self.subjects.get(alias) or self.subjects.get(statement):
            return own
        editors = self.editors(statement)
        uses = self.module.names.get(bound_name(alias), ()) if editors else ()
        around = (node for use in uses for node in lineage(self.module, use))
        users = {fix for node in around for fix in self.subjects.get(node, ())}
        return [fix for fix in editors if fix in users]

    def supported(self, node: ast.AST) -> list[FixId]:
        """The fixes that need a supporting change within a node."""
        return [fix for each in descendants(node) for fix in self._supports.get(each, ())]

    def inserters(self, start: int, end: int) -> list[FixId]:
        """The fixes that may add a statement within a range."""
        edits = (edit for edit in self.edits(start, end) if {*edit.text} & {*"\r\n;"})
        return [fix for edit in edits for fix in self._owners[edit]]

    def rewritten(self, node: ast.AST, fixes: list[FixId] | None = None) -> ast.AST | None:
        """What the fixes, or all, make of an expression or a simple statement, if it stays one."""
        start, end = self.module.span(node)
        edits = list(self.edits(start, end))
        if fixes is not None:
            edits = [edit for edit in edits if any(fix in fixes for fix in self._owners[edit])]
        if not edits:
            return node
        if any(edit.start < start or end < edit.end for edit in edits):
            return None
        text = apply(self.module.text, edits, start, end)
        is_expression = isinstance(node, ast.expr)
        try:
            body = parse(self.module.path, f"({text}\n)" if is_expression else text).body
        except SourceError:
            return None
        if len(body) != 1:
            return None
        return body[0].value if is_expression and isinstance(body[0], ast.Expr) else body[0]
