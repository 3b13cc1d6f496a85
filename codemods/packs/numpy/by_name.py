"""Old names that are fetched with `getattr`, or patched."""

from codemods.python.upgrades.by_name import ByName
from codemods.python.upgrades.patches import Patches

by_name = ByName(name="numpy/getattr")
patches = Patches(name="numpy/patch")
