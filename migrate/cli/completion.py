"""What the shell offers for the name of a rule."""

from codemods.registry import builtin_rules
from migrate.config import load_settings
from migrate.errors import UserError
from migrate.selection import known_rules


def rule_names(incomplete: str) -> list[str]:
    """The ways to finish the last name of a comma-separated list of rules and packs."""
    try:
        rules = known_rules(load_settings([]))
    except UserError:  # A message would land in the middle of the command line.
        rules = builtin_rules()
    names = {name for rule in rules for name in (rule.name, rule.name.partition("/")[0])}
    earlier, comma, last = incomplete.rpartition(",")
    return [earlier + comma + name for name in sorted(names) if name.startswith(last)]
