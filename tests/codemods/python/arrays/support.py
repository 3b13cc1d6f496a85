"""Ask for the facts of what a program passes to `see`."""

import ast

from codemods.codebase import Codebase
from codemods.python.arrays import Arrays
from codemods.python.project import Project

IMPORTS = """\
import typing
import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor, nn
"""


def seen(folder, code):
    """By line of `IMPORTS + code`, the facts of the argument of `see`."""
    path = folder / "program.py"
    codebase = Codebase(folder, [path], None, {path: IMPORTS + code})
    module = codebase.analysis(Project).module(path)
    calls = [each for each in module.nodes(ast.Call) if getattr(each.func, "id", "") == "see"]
    return {each.lineno: codebase.analysis(Arrays).facts(module, each.args[0]) for each in calls}
