"""What running the examples showed."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from migrate.verify.lines.verdict import Mismatch


class Outcome(StrEnum):
    """Of an example or a rule. The worst comes first."""

    FAILED = "failed"
    UNPROVEN = "unproven"
    """Nothing went wrong, but nothing would have shown a wrong rewrite."""
    PASSED = "passed"
    UNTESTED = "untested"
    """The rule has no examples."""


class Evidence(StrEnum):
    """Why an example passes."""

    LINE_CHECKS = "line checks"
    OLD_VALUE = "old value"
    EXPECTED_VALUE = "expected value"
    ASSERTS = "asserts"
    REPORTED = "reported without a fix"


@dataclass(frozen=True)
class Trial:
    """The result of one example."""

    outcome: Outcome
    before: str
    after: str
    evidence: tuple[Evidence, ...] = ()
    reason: str = ""
    mismatch: Mismatch | None = None


@dataclass(frozen=True)
class TestedRule:
    """The results of one rule's examples."""

    name: str
    trials: tuple[Trial, ...]

    @property
    def outcome(self) -> Outcome:
        """That of its worst example."""
        outcomes = (each.outcome for each in self.trials)
        return min(outcomes, key=list(Outcome).index, default=Outcome.UNTESTED)


def all_passed(rules: Sequence[TestedRule]) -> bool:
    """Whether there are examples, and each of them passed."""
    return {each.outcome for each in rules} - {Outcome.UNTESTED} == {Outcome.PASSED}
