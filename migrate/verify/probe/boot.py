"""Starts the probe in a new interpreter."""

from __future__ import annotations

import importlib
import json
import os
import sys

from .copies import Copies


def start(folder: str) -> None:
    """Follow the plan in `folder`, which holds the `sitecustomize` that called this."""
    with open(os.path.join(folder, "plan.json"), encoding="utf-8") as file:
        plan = json.load(file)
    copies = Copies(plan["copies"])
    sys.path[:] = [copies.redirect(entry) for entry in sys.path if entry != folder]
    _redirect_editable_finders(copies)
    _run_hidden_sitecustomize()
    if "lines" in plan:
        importlib.import_module(".lines", __package__).start(plan["lines"], plan["records"])
    else:
        importlib.import_module(".tracing", __package__).start(plan)


def _redirect_editable_finders(copies: Copies) -> None:
    """Aim setuptools' editable installs at the copy."""
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable___"):
            folders = getattr(module, "MAPPING", {})
            folders.update({package: copies.redirect(path) for package, path in folders.items()})


def _run_hidden_sitecustomize() -> None:
    """Import the `sitecustomize` that would have run without the probe, if there is one."""
    ours = sys.modules.pop("sitecustomize")
    try:
        importlib.import_module("sitecustomize")
    except Exception as error:
        if not (isinstance(error, ImportError) and error.name == "sitecustomize"):
            print(f"Error in sitecustomize: {error!r}", file=sys.stderr)
        sys.modules["sitecustomize"] = ours
