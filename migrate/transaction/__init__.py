"""The one writer: all files or none, each replaced atomically, behind a journal."""

from migrate.transaction.journal import Journal
from migrate.transaction.recovery import recover
from migrate.transaction.undoing import Declined, mark_committed, take_back, undo
from migrate.transaction.writing import write_all

__all__ = ["Declined", "Journal", "mark_committed", "recover", "take_back", "undo", "write_all"]
