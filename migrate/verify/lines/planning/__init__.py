"""Work out what to check from the old and the new syntax alone, whatever the rules claim."""

from migrate.verify.lines.planning.planner import plan_sites

__all__ = ["plan_sites"]
