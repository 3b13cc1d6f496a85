"""Starts the probe's part in a two-tree comparison."""

from __future__ import annotations

import sys
from typing import Any

from .handover import hand_over
from .recorder import Recorder
from .snapshot import Reader
from .stand_in import StandIn
from .tracer import Tracer
from .tree import Tree


def start(plan: dict[str, Any]) -> None:
    """Trace the user's code until the process ends."""
    if plan["environment"]:
        hand_over(plan["environment"], plan)
    tree = Tree(plan)
    recorder = Recorder(plan["records"], plan["stdout"])
    if plan["stand_in"]:
        sys.meta_path.insert(0, StandIn(tree.library, plan["stand_in"], recorder.problem))
    Tracer(tree, Reader(tree, plan["adapters"], recorder.problem), recorder).install()
