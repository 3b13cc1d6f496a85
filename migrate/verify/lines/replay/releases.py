"""Chooses the releases in which an old form is given its meaning."""

from collections.abc import Collection, Mapping

from migrate.verify.lines.site import Origin

_KNOWN = {
    "torch": ("2.13", "2.0", "1.13", "1.12", "1.11", "1.8", "1.7", "1.6", "1.4", "1.2", "1.0"),
    "numpy": ("2.4", "2.2", "1.26", "1.23", "1.19"),
}
"""Newest first: today's, and one from each period in which the runtime has more old forms."""
_MIRRORED = {14: "2.4", 12: "1.26", 10: "1.23", 0: "1.19"}
"""From each major release of CuPy on, a NumPy with the same names and rules."""


def current(libraries: Collection[str]) -> dict[str, str]:
    """Today's release of each library that the runtime needs for these."""
    needed = {"numpy" if name == "cupy" else name for name in libraries}
    return {name: known[0] for name, known in _KNOWN.items() if name in needed}


def on_runtime(releases: Mapping[str, str], libraries: Collection[str]) -> dict[str, str]:
    """Those of the releases that concern the libraries, with NumPy's in the place of CuPy's."""
    chosen = {
        name: text if "." in text else f"{text}.0"
        for name, text in releases.items()
        if name in current(libraries)
    }
    if "cupy" in libraries and "cupy" in releases:
        major = int(releases["cupy"].partition(".")[0])
        chosen["numpy"] = next(numpy for first, numpy in _MIRRORED.items() if major >= first)
    return chosen


def candidates(origin: Origin, libraries: Collection[str]) -> list[dict[str, str]]:
    """The choices of releases, most trusted first."""
    worked = current(libraries) | on_runtime(origin.worked_in, libraries)
    named = worked | on_runtime(origin.written_for, libraries)
    choices = [named, worked]
    if not origin.is_changed:
        choices += [named | {name: each} for name in named for each in _KNOWN[name]]
    return [each for index, each in enumerate(choices) if each not in choices[:index]]
