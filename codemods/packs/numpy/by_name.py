"""Removed names that are fetched with `getattr`."""

from codemods.python.upgrades.by_name import ByName

by_name = ByName(name="numpy/getattr", package="codemods.packs.numpy")
