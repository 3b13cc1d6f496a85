"""`run --interactive`: keep only the fixes that somebody accepts."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from codemods.edits import Draft
from codemods.model import Finding, Fix
from migrate.results import Result
from migrate.steps import FixId


class Answer(StrEnum):
    """What to do with a fix, by the key that says so."""

    YES = "y"
    NO = "n"
    RULE = "r"
    ALL = "a"
    QUIT = "q"


@dataclass(frozen=True)
class Proposal:
    """One fix, with all the findings that share it."""

    fix: Fix
    findings: tuple[Finding, ...]
    draft: Draft
    """The file as earlier rounds leave it. The offsets refer to its text."""
    round: int

    @property
    def ids(self) -> set[FixId]:
        """The names of the findings."""
        return {FixId.of(finding, self.draft) for finding in self.findings}


@dataclass
class Review:
    """Remembers the answers, so that nothing is asked twice however often a change is redone."""

    ask: Callable[[Proposal, int, int], Answer]
    """Takes a proposal, its number and how many are known so far."""
    _accepted: set[FixId] = field(default_factory=set)
    _declined: set[FixId] = field(default_factory=set)
    _accepted_rules: set[str] = field(default_factory=set)
    _for_the_rest: Answer | None = None
    _count: int = 0

    def settle(
        self, migrate: Callable[[Collection[FixId]], Result], withheld: Collection[FixId] = ()
    ) -> Result:
        """The change in which every fix is accepted. `migrate` leaves out the fixes it is given."""
        while True:
            result = migrate({*withheld, *self._declined})
            if self._accepts([e for e in _proposals(result) if not e.ids <= self._accepted]):
                return result

    def _accepts(self, proposals: list[Proposal]) -> bool:
        """Go through the proposals. After a refusal, later rounds wait to be worked out again."""
        last_round, total = None, self._count + len(proposals)
        for proposal in proposals:
            if last_round is not None and proposal.round > last_round:
                break
            self._count += 1
            if self._decide(proposal, total):
                self._accepted |= proposal.ids
            else:
                self._declined |= proposal.ids
                last_round = proposal.round
        return last_round is None

    def _decide(self, proposal: Proposal, total: int) -> bool:
        if any(self._was_declined(name, proposal.draft) for name in proposal.ids):
            return False
        rules = {finding.rule for finding in proposal.findings}
        if rules <= self._accepted_rules:
            return True
        answer = self._for_the_rest or self.ask(proposal, self._count, total)
        if answer is Answer.RULE:
            self._accepted_rules |= rules
        elif answer in (Answer.ALL, Answer.QUIT):
            self._for_the_rest = answer
        return answer not in (Answer.NO, Answer.QUIT)

    def _was_declined(self, name: FixId, draft: Draft) -> bool:
        """A declined site comes back under another name once the fix around it has moved it."""
        moves = [edit for edit in draft.edits if edit.start <= name.end and name.start <= edit.end]
        return any(
            (old.path, old.rule) == (name.path, name.rule)
            and old.start < edit.end
            and edit.start < old.end
            for edit in moves
            for old in self._declined
        )


def _proposals(result: Result) -> Iterator[Proposal]:
    """Round by round, and within a round in the order of the source."""
    steps = [(n, path, step) for path, own in result.steps.items() for n, step in enumerate(own)]
    for number, _, step in sorted(steps, key=lambda each: each[:2]):
        sharing: dict[int, list[Finding]] = {}
        for finding in sorted(step.findings, key=lambda each: each.start):
            sharing.setdefault(id(finding.fix), []).append(finding)
        for findings in sharing.values():
            if fix := findings[0].fix:
                yield Proposal(fix, tuple(findings), step.before, number)
