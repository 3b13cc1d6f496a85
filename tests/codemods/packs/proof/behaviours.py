"""Questions put to every recorded release, whether or not a rule concerns them.

Each line is one program. The runtime must give the recorded value, or raise where that did.
"""

from dataclasses import dataclass
from pathlib import Path

from codemods.python.upgrades import Example
from reference_runtime.releases.torch.newer_names import LACKING

_FIXTURES = Path(__file__).parents[4] / "fixtures"
_RELEASES = {"torch": ("1.0", "1.4", "1.7"), "numpy": ("1.19", "1.26")}


@dataclass(frozen=True)
class Topic:
    """Named examples, which are recorded like those of a rule."""

    name: str
    examples: list[Example]


def topics():
    """One topic for each file. A line that ends in `# 1.4 1.7` is put to those releases alone."""
    texts = {
        (library, file.stem): file.read_text(encoding="utf-8")
        for library in _RELEASES
        for file in sorted((_FIXTURES / f"old_{library}").glob("*.txt"))
    }
    texts["torch", "newer_names"] = "\n".join(_name_questions())
    return [
        Topic(f"{library}/behaviour/{name}", [*_examples(text, _RELEASES[library])])
        for (library, name), text in texts.items()
    ]


def _name_questions():
    """Ask each release for the names that the runtime hides from it."""
    for asked, namespaces in zip(
        _RELEASES["torch"], map(LACKING.get, sorted(LACKING)), strict=True
    ):
        for namespace, names in namespaces.items():
            words = " ".join(names.split())
            yield f"[n for n in {words!r}.split() if hasattr({namespace}, n)]  # {asked}"


def _examples(text, every):
    for line in text.splitlines():
        code, _, releases = line.partition("  # ")
        *setup, last = code.split("; ")
        body = "; ".join([*setup, f"r = {last}"])
        for release in releases.split() or every:
            yield Example(f"try: {body}\nexcept Exception: r = 'raises'\nr", release)
