"""The rules that come with the tool."""

from codemods.model import Rule
from codemods.packs import numpy
from codemods.python.table import table_rule
from codemods.refactorings.make_tensor import MakeTensor, MakeTensorNames


def builtin_rules(make_tensor: MakeTensorNames | None = None) -> list[Rule]:
    """Every built-in rule, in the order in which they are listed."""
    return [MakeTensor(make_tensor or MakeTensorNames()), *map(table_rule, numpy.rows())]
