"""Decide whether an example shows its rule to be right."""

import ast
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from codemods.api import Example
from codemods.codebase import Codebase
from codemods.edits import Lines
from codemods.model import Language, Safety
from codemods.python.table import TableRule
from migrate import engine
from migrate.own_rules.model import OwnRule, tidy
from migrate.own_rules.trials import running, values
from migrate.own_rules.trials.driver import describe
from migrate.own_rules.trials.model import Evidence, Outcome, TestedRule, Trial
from migrate.own_rules.trials.reach import dependents
from migrate.sources import FileReader
from migrate.verify.lines.verdict import Kind, LineVerdict, Mismatch, combined

_DEFAULT_TIMEOUT = 120
_ADVICE = "assert something about the result, or end with it and give `expected`"


def try_rule(rule: OwnRule, rules: Sequence[OwnRule], timeout: float | None) -> TestedRule:
    """Rewrite each example of the rule with all the `rules`, as its users would, and run it."""
    active = [each for each in rules if each.is_default or each is rule]
    trials = []
    for example in rule.examples:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder).resolve() / "example.py"
            trials.append(_Case(rule, example, active, file, timeout or _DEFAULT_TIMEOUT).judge())
    return TestedRule(rule.name, tuple(trials))


class _Failure(Exception):
    def __init__(self, reason: str, mismatch: Mismatch | None = None) -> None:
        super().__init__(reason)
        self.mismatch = mismatch


class _Case:
    """One example, rewritten."""

    def __init__(
        self, rule: OwnRule, example: Example, rules: Sequence[OwnRule], file: Path, timeout: float
    ) -> None:
        self._rule, self._example, self._rules = rule, example, rules
        self._file, self._timeout = file, timeout
        self._before = tidy(example.before)
        file.write_bytes(self._before.encode())
        reader = FileReader()
        self._codebase = Codebase(file.parent, [file], reader)
        result = engine.migrate(self._codebase, reader, rules, lambda paths, _: paths, unsafe=True)
        self._result = result
        self._after = result.changes[file].decode() if result.changes else self._before
        self._sites = [each for each in result.entries if each.rule == rule.name]
        self._fixes = [each.id for each in self._sites if each.chosen]

    def judge(self) -> Trial:
        texts = self._before, self._after
        if self._rule.language is not Language.PYTHON:
            return Trial(Outcome.UNPROVEN, *texts, reason="only Python examples can be run")
        try:
            self._check_text()
            evidence, doubt = self._run() if self._fixes else ((Evidence.REPORTED,), "")
        except _Failure as failure:
            return Trial(Outcome.FAILED, *texts, (), str(failure), failure.mismatch)
        if not evidence:
            return Trial(Outcome.UNPROVEN, *texts, reason=doubt)
        return Trial(Outcome.PASSED, *texts, evidence)

    def _check_text(self) -> None:
        """The engine repeats its passes until one changes nothing, or else gives an error."""
        if self._result.errors:
            raise _Failure(self._result.errors[0].cause)
        if not self._sites:
            raise _Failure("the rule finds nothing in it; does it import the library?")
        wanted = None if self._example.after is None else tidy(self._example.after)
        if wanted not in (None, tidy(self._after)):
            raise _Failure(f"the rewritten text is not `after`, which is:\n{wanted}")
        table = self._rule.rule
        is_manual = isinstance(table, TableRule) and table.row.fix is Safety.MANUAL
        if not (self._fixes or is_manual or wanted):
            raise _Failure(f"it gets no fix: {self._sites[0].message}")

    def _run(self) -> tuple[tuple[Evidence, ...], str]:
        """The evidence for the rewrite, and what to say if there is none."""
        verdict = self._line_verdict()
        new = running.run(self._after, self._timeout)
        if new.error:
            raise _Failure(f"the rewritten code fails: {new.error}")
        self._check_expected(new)
        if verdict.kind is Kind.NOT_RUN:
            return (), "a rewritten site never runs"
        tree = ast.parse(self._after)
        reached = dependents(tree, self._site_lines(), new.lines)
        evidence = [Evidence.LINE_CHECKS] * (verdict.kind is Kind.VERIFIED)
        has_value = new.value is not None and tree.body[-1] in reached
        if not evidence:
            evidence += self._old_side(new, has_value=has_value)
        if has_value and self._example.expected is not None:
            evidence.append(Evidence.EXPECTED_VALUE)
        if any(isinstance(each, ast.Assert) for each in reached):
            evidence.append(Evidence.ASSERTS)
        return tuple(
            evidence
        ), f"old and new cannot be compared; {_ADVICE}\nLine checks: {verdict.reason}"

    def _line_verdict(self) -> LineVerdict:
        """On the rule's own fixes. Any fix that differs fails the example."""
        if not self._rule.is_checked_by_line:
            return LineVerdict(Kind.UNSUPPORTED, reason="the rule is not checked by line")
        checks = running.check_lines(self._codebase, self._rules, self._result, self._timeout)
        for fix, verdict in checks.verdicts.items():
            if verdict.forbids_fix:
                reason = "old and new differ" if verdict.mismatch else verdict.summary
                culprit = f" by the fix of {fix.rule}" * (fix.rule != self._rule.name)
                raise _Failure(reason + culprit, verdict.mismatch)
        if checks.problems:
            raise _Failure(checks.problems[0])
        return combined([checks.verdicts[fix] for fix in self._fixes])

    def _check_expected(self, new: running.Run) -> None:
        if self._example.expected is None:
            return
        if new.value is None:
            raise _Failure("`expected` needs a last expression whose value can be compared")
        try:
            expected = describe(self._example.expected)
        except TypeError as error:
            raise _Failure(f"`expected`: {error}") from None
        if not values.agree(expected, new.value, by_type=False):
            mismatch = Mismatch("the last value", values.shown(expected), values.shown(new.value))
            raise _Failure("the rewritten code does not give `expected`", mismatch)

    def _old_side(self, new: running.Run, *, has_value: bool) -> Iterator[Evidence]:
        """Compare whole programs. An old one that fails other than by an assert says nothing."""
        old = running.run(self._before, self._timeout)
        if old.error and old.error.startswith("AssertionError"):
            raise _Failure("old and new differ", Mismatch("the asserts", old.error, "they hold"))
        if has_value and old.value and new.value:
            if not values.agree(old.value, new.value, by_type=True):
                shown = values.shown(old.value), values.shown(new.value)
                raise _Failure("old and new differ", Mismatch("the last value", *shown))
            yield Evidence.OLD_VALUE

    def _site_lines(self) -> set[int]:
        """The lines of the rewritten text that hold the rule's fixes."""
        draft = self._result.steps[self._file][-1].after
        lines = Lines(draft.text)
        return {lines.position(draft.current_offset(fix.start))[0] for fix in self._fixes}
