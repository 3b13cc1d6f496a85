"""Starts the probe in a new interpreter."""

from __future__ import annotations

import importlib
import json
import os
import sys
from typing import Any

from . import children
from .copies import Copies
from .imports import Imports
from .notes import Notes


def start(folder: str) -> None:
    """Follow the plan in `folder`, which holds the `sitecustomize` that called this."""
    with open(os.path.join(folder, "plan.json"), encoding="utf-8") as file:
        plan = json.load(file)
    notes = Notes(plan["provenance"]["folder"])
    try:
        _start(folder, plan, notes)
    except Exception as error:
        notes.add("failed", repr(error))
    else:
        notes.mark_loaded()


def _start(folder: str, plan: dict[str, Any], notes: Notes) -> None:
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    copies = Copies(plan["copies"], plan["provenance"]["scratch"])
    imports = Imports(copies, plan["provenance"], notes)
    imports.install()
    children.follow(folder)
    _run_hidden_sitecustomize()
    imports.correct_finders()
    if "lines" in plan:
        importlib.import_module(".lines", __package__).start(plan["lines"], plan["records"])
    else:
        importlib.import_module(".tracing", __package__).start(plan)


def _run_hidden_sitecustomize() -> None:
    """Import the `sitecustomize` that would have run without the probe, if there is one."""
    ours = sys.modules.pop("sitecustomize")
    try:
        importlib.import_module("sitecustomize")
    except Exception as error:
        if not (isinstance(error, ImportError) and error.name == "sitecustomize"):
            print(f"Error in sitecustomize: {error!r}", file=sys.stderr)
        sys.modules["sitecustomize"] = ours
