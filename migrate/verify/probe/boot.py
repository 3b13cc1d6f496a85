"""Starts the probe in a new interpreter."""

from __future__ import annotations

import importlib
import json
import os
import sys

from .recorder import Recorder
from .snapshot import Reader
from .stand_in import StandIn
from .tracer import Tracer
from .tree import Tree


def start(folder: str) -> None:
    """Follow the plan in `folder`, which holds the `sitecustomize` that called this."""
    with open(os.path.join(folder, "plan.json"), encoding="utf-8") as file:
        plan = json.load(file)
    tree = Tree(plan)
    sys.path[:] = [tree.redirect(entry) for entry in sys.path if entry != folder]
    _redirect_editable_finders(tree)
    recorder = Recorder(plan["records"], plan["stdout"])
    if plan["stand_in"]:
        sys.meta_path.insert(0, StandIn(tree.library, plan["stand_in"], recorder.problem))
    _run_hidden_sitecustomize()
    Tracer(tree, Reader(tree, plan["adapters"], recorder.problem), recorder).install()


def _redirect_editable_finders(tree: Tree) -> None:
    """Aim setuptools' editable installs at the copy."""
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable___"):
            folders = getattr(module, "MAPPING", {})
            folders.update({package: tree.redirect(path) for package, path in folders.items()})


def _run_hidden_sitecustomize() -> None:
    """Import the `sitecustomize` that would have run without the probe, if there is one."""
    ours = sys.modules.pop("sitecustomize")
    try:
        importlib.import_module("sitecustomize")
    except Exception as error:
        if not (isinstance(error, ImportError) and error.name == "sitecustomize"):
            print(f"Error in sitecustomize: {error!r}", file=sys.stderr)
        sys.modules["sitecustomize"] = ours
