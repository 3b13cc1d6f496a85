"""The runtime as the witness of what an old form did."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

from migrate.verify.lines.observed import Call, Raised, arrays
from migrate.verify.lines.replay import rounding
from migrate.verify.lines.replay.comparison import Comparison
from migrate.verify.lines.replay.evaluation import Replayed, evaluate
from migrate.verify.lines.replay.forms import Reading, Unreplayable
from migrate.verify.lines.replay.names import bare, resolve
from migrate.verify.lines.replay.numbers import Data, Numbers
from migrate.verify.lines.replay.pairing import Differs
from migrate.verify.lines.replay.rebuilding import Disturbance, has_stand_in
from migrate.verify.lines.replay.releases import candidates, current, on_runtime
from migrate.verify.lines.replay.testimony import Testimony, testify
from migrate.verify.lines.site import Origin, Site
from reference_runtime import release


@dataclass(frozen=True)
class RuntimeWitness:
    """Replays the calls of one site."""

    site: Site
    old: Reading
    new: Reading
    origin: Origin
    backend: str

    def hear(self, call: Call) -> Testimony:
        """Compare the call with its replay, or raise `Unreplayable`."""
        if call.new.is_random:
            raise Unreplayable("it draws random numbers")
        if (releases := self._release_of_alias(call)) is not None:
            return Testimony(releases=releases)
        releases, replayed = self._replay(call)
        testimony = self._testify(self.old, call, releases, replayed)
        if testimony.mismatch and (subclass := self._subclass_to_blame(call)):
            raise Unreplayable(f"the runtime does not have the behaviour of `{subclass}`")
        return replace(testimony, releases=releases)

    def is_release_named(self, call: Call) -> bool:
        """Whether the user said which release gives the call its meaning."""
        return bool(on_runtime(self.origin.written_for, self._libraries(call)))

    def _libraries(self, call: Call) -> set[str]:
        used = self.old.modules | {each.library for each in arrays(call.operands)}
        return used if current(used) else {*self.origin.worked_in, "numpy"}

    def _release_of_alias(self, call: Call) -> Mapping[str, str] | None:
        """If both forms are names of one object, the releases in which the old one is."""
        old, new = (form.dotted(form.expression) for form in (self.old, self.new))
        if old is None or new is None or isinstance(call.new.result, Raised):
            return None
        for releases in candidates(self.origin, self._libraries(call)):
            try:
                with release(**releases):
                    thing = bare(resolve(old))
            except Unreplayable:
                continue
            # A table such as `sctypeDict` has lost keys since, so it is only the same back then.
            for then in ({}, releases) if isinstance(thing, dict) else ({},):
                with release(**then), suppress(Unreplayable):
                    if bare(resolve(new)) is thing:
                        return releases
            break
        return None

    def _replay(self, call: Call) -> tuple[Mapping[str, str], Replayed]:
        """Evaluate in the first release that has the form, or if none is known, that runs it."""
        libraries = self._libraries(call)
        is_known = on_runtime({**self.origin.worked_in, **self.origin.written_for}, libraries)
        gaps, failures = [], []
        for releases in candidates(self.origin, libraries):
            try:
                replayed = evaluate(self.old, call, releases, self.backend)
            except Unreplayable as gap:
                gaps.append(gap)
                continue
            has_failed = isinstance(replayed.behaviour.result, Raised)
            if is_known or not has_failed or isinstance(call.new.result, Raised):
                return releases, replayed
            failures.append((releases, replayed))
        if failures:
            return failures[0]
        raise gaps[0]

    def _compare(self, form: Reading, call: Call, replayed: Replayed) -> Comparison:
        return Comparison(
            self.site,
            form,
            call,
            replayed.behaviour,
            whole=replayed.whole,
            gradients=replayed.gradients,
            is_replay=True,
        )

    def _testify(
        self, form: Reading, call: Call, releases: Mapping[str, str], replayed: Replayed
    ) -> Testimony:
        def disturbed(disturb: Disturbance) -> list[Numbers]:
            try:
                again = evaluate(form, call, releases, self.backend, disturb)
                return self._compare(form, call, again).numbers
            except (Differs, Unreplayable):
                return []

        @cache
        def trials() -> list[list[Numbers]]:
            return [disturbed(each) for each in rounding.disturbances(form)]

        def weigh(comparison: Comparison, index: int) -> tuple[rounding.Gap, Data]:
            numbers = comparison.numbers[index]
            others = [
                each[index].old
                if index < len(each) and each[index].aspect == numbers.aspect
                else None
                for each in trials()
            ]
            return rounding.weigh(numbers, others, form)

        compare = partial(self._compare, form, call, replayed)
        return testify(self.site, call, replayed.behaviour, compare, weigh, form.rounds_normwise)

    def _subclass_to_blame(self, call: Call) -> str | None:
        """The class of an operand whose overrides could explain a mismatch.

        They cannot if the old form calls none, and the new form does the same without them.
        """
        imitated = [x for x in arrays(call.operands) if has_stand_in(x) and x.overrides]
        if not imitated:
            return None
        if all(each.overrides.isdisjoint(self.old.words) for each in imitated):
            today = current(self._libraries(call))
            with suppress(Unreplayable):
                replayed = evaluate(self.new, call, today, self.backend)
                if self._testify(self.new, call, today, replayed).agrees:
                    return None
        return imitated[0].subclass
