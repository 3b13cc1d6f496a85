"""What the packs are written with: declarations of how a library changed."""

from codemods.python.upgrades.call import COMPUTED, Call
from codemods.python.upgrades.calls import Calls, upgrade
from codemods.python.upgrades.decisions import Decision, Manual, Parts, Rewrite
from codemods.python.upgrades.declaration import Declaration, Example, collect
from codemods.python.upgrades.renamed import Renamed
from codemods.releases import Fate

__all__ = [
    "COMPUTED",
    "Call",
    "Calls",
    "Decision",
    "Declaration",
    "Example",
    "Fate",
    "Manual",
    "Parts",
    "Renamed",
    "Rewrite",
    "collect",
    "upgrade",
]
