"""Rules that are data. Built-in packs and users' settings make them the same way."""

from codemods.python.table.calls import CallRule
from codemods.python.table.renames import RenameRule
from codemods.python.table.row import Row, TableRule

__all__ = ["Row", "TableRule", "table_rule"]


def table_rule(row: Row) -> TableRule:
    """The rule for a row. Raises `RequestError` if the row makes no sense."""
    return RenameRule(row) if row.call is None else CallRule(row)
