"""Take a completed write back, in a transaction of its own."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from codemods.model import SourceError
from migrate.report.paths import shown
from migrate.transaction import files
from migrate.transaction.journal import Entry, Journal
from migrate.transaction.store import Store
from migrate.transaction.writing import Change, require_settled, transact


class Declined(Exception):
    """The last write cannot be undone without a loss. The message has a line for each reason."""


def undo(root: Path) -> tuple[Entry, ...]:
    """Restore the files of the last write, if any. Raises `Declined` and `SourceError`."""
    store = Store(root)
    if not store.holds(store.last):
        return ()
    with store.locked():
        require_settled(store)
        journal = store.load(store.last)
        if journal is None or journal.is_reversal:
            return ()
        if journal.commit:
            raise Declined(f"The last write is commit {journal.commit}; use `git revert`.")
        changes = list(map(_reversal, journal.entries))
        edited = [
            f"{shown(entry.path)} was edited since the last write."
            for entry, change in zip(journal.entries, changes, strict=True)
            if not files.is_direct(entry.path)
            or files.digest(change.old) not in (entry.new_digest, files.digest(entry.old))
        ]
        if edited:
            raise Declined("\n".join(edited))
        _reverse(store, journal, changes)
        return journal.entries


def take_back(journal: Journal) -> None:
    """Put back the files of a write that this run made, whatever they hold by now."""
    store = Store(journal.root)
    with store.locked():
        require_settled(store)
        _reverse(store, journal, list(map(_reversal, journal.entries)))


def mark_committed(journal: Journal, commit: str) -> None:
    """Leave it to git to take this write back."""
    store = Store(journal.root)
    with suppress(SourceError), store.locked():  # The commit stands, with or without the mark.
        last = store.load(store.last)
        if last and last.token == journal.token:
            store.save(replace(journal, commit=commit), store.last)


def _reversal(entry: Entry) -> Change:
    """The change from what the file holds now to what it held before the write."""
    with files.blaming(entry.path, "read"):
        is_plain = files.is_direct(entry.path) and entry.path.is_file()
        now = entry.path.read_bytes() if is_plain else None
    return Change(entry.path, now, entry.old, entry.mode)


def _reverse(store: Store, journal: Journal, changes: list[Change]) -> None:
    transact(store, [each for each in changes if each.old != each.new], reverses=journal)
