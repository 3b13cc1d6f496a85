"""The rules that come with the tool."""

from codemods.model import Rule
from codemods.packs import numpy
from codemods.python.table import table_rule


def builtin_rules() -> list[Rule]:
    """Every built-in rule, in the order in which they are listed."""
    return [*map(table_rule, numpy.rows())]
