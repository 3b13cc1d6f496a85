"""Old names that are fetched with `getattr`, or patched."""

from codemods.python.upgrades.by_name import ByName
from codemods.python.upgrades.patches import Patches

by_name = ByName(name="torch/getattr")
patches = Patches(name="torch/patch")
