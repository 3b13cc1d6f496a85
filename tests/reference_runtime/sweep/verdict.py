"""What the tallies of one name amount to."""

from dataclasses import dataclass

from tests.reference_runtime.sweep.cases import (
    ERRORS,
    GRADIENTS,
    MAIN_DTYPES,
    OTHER_DTYPES,
    parts_of,
)

AGREE, DIFFERS, RANDOM, UNTESTED = "agree", "differs", "random", "-"


@dataclass
class Verdict:
    """The tallies of an implemented name by part, with its written reasons."""

    name: str
    tallies: dict
    known: list

    def _swept(self, parts):
        return [self.tallies[part] for part in parts if part in self.tallies]

    def failing(self, parts):
        """Return those of `parts` in which a case differs."""
        return [part for part in parts if part in self.tallies and self.tallies[part].failures]

    def _status(self, dtypes, also=()):
        if self.failing([*dtypes, *also]):
            return DIFFERS
        if not any(tally.total for tally in self._swept(dtypes)):
            return UNTESTED
        return RANDOM if any(tally.random for tally in self._swept(dtypes)) else AGREE

    @property
    def main(self):
        """The status on the main dtypes and the errors."""
        return self._status(MAIN_DTYPES, [ERRORS])

    @property
    def other(self):
        """The status on the other dtypes, with complex gradients."""
        return self._status(OTHER_DTYPES, [GRADIENTS["complex128"]])

    @property
    def gradients(self):
        """The status on float64 gradients, which can only agree if the name does."""
        part = GRADIENTS["float64"]
        if self.failing([part]):
            return DIFFERS
        if not any(tally.has_tensors for tally in self._swept([part])):
            return UNTESTED
        return self._status([part]) if self.main == AGREE else self.main

    @property
    def strides(self):
        """The status of output strides, which are compared where all else is equal."""
        if any(tally.other_strides for tally in self.tallies.values()):
            return DIFFERS
        return AGREE if self.main == AGREE else UNTESTED

    def unexplained(self):
        """Return the parts that differ without a written reason."""
        explained = {part for known in self.known for part in known.parts()}
        return [part for part in self.failing(self.tallies) if part not in explained]

    def stale(self):
        """Return the reasons that explain nothing, among those that this sweep can judge."""
        return [known for known in self.known if self._is_stale(known)]

    def _is_stale(self, known):
        scope = parts_of(MAIN_DTYPES) if known.dtypes is None else known.parts()
        parts = [part for part in known.parts() if part in scope]
        return all(part in self.tallies for part in parts) and not self.failing(parts)
