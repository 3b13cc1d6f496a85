"""The runtime as the witness of what an old form did."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from migrate.verify.lines.observed import Array, Call, Raised, arrays
from migrate.verify.lines.replay import rounding
from migrate.verify.lines.replay.comparison import Comparison, is_size
from migrate.verify.lines.replay.evaluation import Replayed, evaluate
from migrate.verify.lines.replay.forms import Reading, Unreplayable
from migrate.verify.lines.replay.names import bare, resolve
from migrate.verify.lines.replay.numbers import Data
from migrate.verify.lines.replay.pairing import Differs, Pairing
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
    ignores_classes: bool = False

    def hear(self, call: Call) -> Testimony:
        """Compare the call with its replay, or raise `Unreplayable`."""
        self._require_witness(call)
        if self._is_alias(call):
            return Testimony()
        releases, replayed = self._replay(call)
        testimony = self._testify(self.old, call, releases, replayed)
        imitated = [x for x in arrays(call.operands) if has_stand_in(x) and x.overrides]
        if testimony.mismatch and imitated:
            return self._despite_overrides(call, testimony, imitated)
        return testimony

    def is_release_named(self, call: Call) -> bool:
        """Whether the user said which release gives the call its meaning."""
        return bool(on_runtime(self.origin.written_for, self._libraries(call)))

    def _require_witness(self, call: Call) -> None:
        if call.new.is_random:
            raise Unreplayable("it draws random numbers")
        if self.origin.is_changed and not self._is_release_known(call):
            raise Unreplayable("its meaning depends on the release, and none was named")
        for argument in self.old.legacy_arguments:
            value = call.operands.get(getattr(argument, "id", ""))
            if isinstance(value, tuple) and is_size(value):
                raise Unreplayable("the record does not tell a `torch.Size` from a tuple of data")

    def _is_release_known(self, call: Call) -> bool:
        known = {**self.origin.worked_in, **self.origin.written_for}
        return bool(on_runtime(known, self._libraries(call)))

    def _libraries(self, call: Call) -> set[str]:
        used = self.old.modules | {each.library for each in arrays(call.operands)}
        return (
            used if current(used) else {*self.origin.written_for, *self.origin.worked_in, "numpy"}
        )

    def _is_alias(self, call: Call) -> bool:
        """Whether the two forms are names of one object, or the same view of one table."""
        (old, old_view), (new, new_view) = self.old.named(), self.new.named()
        if not (old and new) or old_view != new_view or isinstance(call.new.result, Raised):
            return False
        for releases in candidates(self.origin, self._libraries(call)):
            try:
                with release(**releases):
                    thing = bare(resolve(old))
            except Unreplayable:
                continue
            if old_view and not isinstance(thing, dict):
                break
            # A table such as `sctypeDict` has lost keys since, so it is only the same back then.
            for then in ({}, releases) if isinstance(thing, dict) else ({},):
                with release(**then), suppress(Unreplayable):
                    if bare(resolve(new)) is thing:
                        return True
            break
        return False

    def _replay(self, call: Call) -> tuple[Mapping[str, str], Replayed]:
        """Evaluate in the first release that has the form, or if none is known, that runs it."""
        libraries, is_known = self._libraries(call), self._is_release_known(call)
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

    def _testify(
        self, form: Reading, call: Call, releases: Mapping[str, str], replayed: Replayed
    ) -> Testimony:
        def compare(side: Replayed, first: Comparison | None = None) -> Comparison:
            return Comparison(
                self.site,
                form,
                call,
                side.behaviour,
                whole=side.whole,
                gradients=side.gradients,
                pairing=Pairing(
                    is_replay=True,
                    ignores_classes=self.ignores_classes,
                    has_byte_masks=side.has_byte_masks,
                ),
                towards=first.chosen() if first else None,
            )

        def disturbed(first: Comparison, disturb: Disturbance) -> Sequence[Data | None]:
            with suppress(Differs, Unreplayable):
                again = compare(evaluate(form, call, releases, self.backend, disturb), first)
                if [x.aspect for x in again.numbers] == [x.aspect for x in first.numbers]:
                    return [each.old for each in again.numbers]
            return [None] * len(first.numbers)

        @cache
        def trials(first: Comparison) -> list[Sequence[Data | None]]:
            return [disturbed(first, each) for each in rounding.disturbances(form)]

        def weigh(first: Comparison, index: int) -> tuple[rounding.Gap, Data]:
            return rounding.weigh(first.numbers[index], [x[index] for x in trials(first)], form)

        old = replayed.behaviour
        return testify(self.site, call, old, lambda: compare(replayed), weigh, form.rounds_normwise)

    def _despite_overrides(
        self, call: Call, testimony: Testimony, imitated: list[Array]
    ) -> Testimony:
        """Uphold a mismatch only if the overrides of the operands' classes cannot explain it.

        They cannot if the old form calls none, and the new form does the same without them.
        """
        today = current(self._libraries(call))
        control = self._testify(
            self.new, call, today, evaluate(self.new, call, today, self.backend)
        )
        if control.agrees and all(x.overrides.isdisjoint(self.old.words) for x in imitated):
            return testimony
        if _is_about_class(testimony) and _is_about_class(control) and not self.ignores_classes:
            # An override decides on the class under either form. That leaves the data.
            return replace(self, ignores_classes=True).hear(call)
        raise Unreplayable(f"the runtime does not have the behaviour of `{imitated[0].subclass}`")


def _is_about_class(testimony: Testimony) -> bool:
    aspect = testimony.mismatch.aspect if testimony.mismatch else ""
    return aspect.startswith(("class of", "type of"))
