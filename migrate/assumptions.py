"""The releases that one run works with, and what the user should know about them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from codemods.model import Rule, Safety
from codemods.registry import ListedRule
from codemods.releases import DEFAULT_TARGETS, Releases, Version, dotted, precedes, version
from migrate.config import Settings, parse_releases
from migrate.report.paths import shown
from migrate.requirements import Declared, declared
from migrate.results import Entry, LibraryReport


@dataclass(frozen=True)
class Assumptions:
    """Options come first, then settings, then the project's pins and the default targets."""

    given: Releases
    declared: Mapping[str, Declared]

    @classmethod
    def of(
        cls, settings: Settings, targets: Sequence[str], written_for: Sequence[str]
    ) -> "Assumptions":
        """Combine `--target` and `--written-for` with what the project says."""
        given = Releases(
            {**settings.releases.targets, **parse_releases(targets, "--target")},
            {**settings.releases.written_for, **parse_releases(written_for, "--written-for")},
        )
        return cls(given, declared(settings.folders))

    @property
    def releases(self) -> Releases:
        """What the rules are told."""
        pins = {name: each.pin.release for name, each in self.declared.items() if each.pin}
        return Releases(self.given.targets, {**pins, **self.given.written_for})

    def report(self, rules: Sequence[Rule], entries: Sequence[Entry]) -> list[LibraryReport]:
        """An account of each library that has findings, or whose old release turned rules on."""
        upgrades = [each for each in rules if isinstance(each, ListedRule)]
        found = {each.rule for each in entries}
        fixed = {each.rule for each in entries if each.chosen} or {
            each.rule for each in entries if each.safety is not Safety.MANUAL
        }
        reports, releases = [], self.releases
        for library in DEFAULT_TARGETS:
            own = [each for each in upgrades if each.library == library]
            if any(each.is_turned_on or each.name in found for each in own):
                needs = [version(each.needs) for each in own if each.needs and each.name in fixed]
                newest = max(needs, default=None)
                notes = (*self._assumed(library, own), *self._outgrown(library, newest))
                target, written_for = releases.target(library), releases.written_for.get(library)
                reports.append(LibraryReport(library, target, written_for, newest, notes))
        return reports

    def _assumed(self, library: str, rules: Sequence[ListedRule]) -> Iterator[str]:
        parts = []
        if library not in self.given.targets:
            parts.append(f"the target is {dotted(DEFAULT_TARGETS[library])} (--target)")
        if library not in self.given.written_for:
            if pin := self.declared.get(library, Declared()).pin:
                release, file = dotted(pin.release), shown(pin.file)
                parts.append(f"the code was written for {release}, as in {file} (--written-for)")
            elif any(each.changed_in for each in rules):
                parts.append("no call relies on an older release's meaning (--written-for)")
        if parts:
            yield f"{library}: assuming that {' and that '.join(parts)}"

    def _outgrown(self, library: str, needs: Version | None) -> Iterator[str]:
        bound = self.declared.get(library, Declared()).lower_bound
        if needs and bound and precedes(bound.release, needs):
            yield (
                f"the fixes need {library} {dotted(needs)}, but {shown(bound.file)} allows "
                f"{dotted(bound.release)}; raise the requirement, or lower --target"
            )
