"""Roll back a write that did not complete. This can be cut short and repeated at any step."""

import os
from pathlib import Path

from migrate.report.paths import shown
from migrate.transaction import files
from migrate.transaction.journal import Entry, Journal
from migrate.transaction.store import Store


def recover(root: Path) -> list[str]:
    """Wait for a write that is under way, or roll back one that was cut short.

    Returns notes for the user. Raises `SourceError`, in which case the journal stays.
    """
    store = Store(root)
    if not store.is_unsettled():
        return []
    with store.locked():
        return settle(store)


def settle(store: Store) -> list[str]:
    """`recover`, for a caller that has the lock."""
    journal = store.load(store.pending)
    if journal is None:
        return []
    edited = roll_back(store, journal)
    return [
        f"an interrupted {'undo' if journal.is_reversal else 'write'} was rolled back",
        *(f"{shown(path)} was edited since, and stays as it is" for path in edited),
    ]


def roll_back(store: Store, journal: Journal) -> list[Path]:
    """Put back the files that are as the write made them. Returns those that someone edited."""
    for _, staged, _ in journal.files():  # First, since this frees space.
        _discard(staged)
    edited = []
    for entry, staged, backup in journal.files():
        found = files.digest_at(entry.path)
        if found not in (files.digest(entry.old), entry.new_digest) or found == files.FOREIGN:
            edited.append(entry.path)
        elif found != files.digest(entry.old):
            with files.blaming(entry.path, "roll back"):
                _restore(entry, staged, backup)
        _discard(backup)
    files.remove_folders(journal.new_folders)
    files.sync_folders([*(entry.path for entry in journal.entries), *journal.new_folders])
    store.pending.unlink(missing_ok=True)
    files.sync_folders([store.pending])
    return edited


def _restore(entry: Entry, staged: Path, backup: Path) -> None:
    if entry.old is None:
        entry.path.unlink()
    elif files.digest_at(backup) == files.digest(entry.old):
        os.replace(backup, entry.path)
    else:
        entry.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            files.stage(staged, entry.old, entry.mode, entry.path)
            os.replace(staged, entry.path)
        finally:
            _discard(staged)


def _discard(temporary: Path) -> None:
    if os.path.lexists(temporary) and files.is_direct(temporary.parent):
        with files.blaming(temporary, "remove"):
            temporary.unlink()
