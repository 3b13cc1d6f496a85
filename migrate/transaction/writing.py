"""A write: the journal, then every new file beside its place, then one rename for each."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import SourceError
from migrate.sources import FileReader
from migrate.transaction import files
from migrate.transaction.journal import Entry, Journal
from migrate.transaction.recovery import roll_back, settle
from migrate.transaction.store import Store

_OPEN_FILES = 64
"""How many files are written before any is waited for, so that the disk can take them together."""


@dataclass(frozen=True)
class Change:
    """What becomes of one file. None stands for no file."""

    path: Path
    old: bytes | None
    new: bytes | None
    mode: int | None = None
    """By default a file keeps its mode, and a new one is as open as its folder."""


def write_all(changes: Mapping[Path, bytes], codebase: Codebase, reader: FileReader) -> Journal:
    """Write the files, or raise `SourceError` and leave all as `reader` read them."""
    store = Store(codebase.root)
    wanted = [Change(path, reader.original(path), new) for path, new in changes.items()]
    for each in wanted:
        if not (
            codebase.may_create(each.path) if each.old is None else each.path in codebase.paths
        ):
            raise SourceError(each.path, "would have to change, but is outside the given paths")
        _check_replaceable(each)
    wanted = [each for each in wanted if each.new != each.old]
    if not wanted:
        return Journal(store.root, ())
    with store.locked():
        require_settled(store)
        return transact(store, wanted)


def require_settled(store: Store) -> None:
    """Raise `SourceError` if another run died in a write since this one opened the project."""
    if notes := settle(store):
        raise SourceError(store.root, f"{'; '.join(notes)}; run the command again")


def transact(store: Store, changes: Sequence[Change], reverses: Journal | None = None) -> Journal:
    """Make all the changes or none. The caller has the lock, and the store is settled."""
    entries = tuple(map(_entry, changes))
    homes = {each.path.parent for each in changes if each.new is not None}
    parents = {folder for home in homes for folder in (home, *home.parents)}
    missing = tuple(sorted(folder for folder in parents if not os.path.lexists(folder)))
    journal = Journal(store.root, entries, missing, is_reversal=reverses is not None)
    try:
        store.save(journal, store.pending)
        _prepare(journal, changes)
        _replace(journal, changes)
        _tidy(journal, reverses.new_folders if reverses else ())
        os.replace(store.pending, store.last)
    except BaseException:  # Ctrl-C too.
        if store.holds(store.pending):
            _abandon(store, journal)
        raise
    files.sync_folders([store.last])
    return journal


def _abandon(store: Store, journal: Journal) -> None:
    try:
        roll_back(store, journal)
    except SourceError as error:
        advice = "the write is incomplete, and the next command will roll it back"
        raise SourceError(error.path, f"{error.cause}; {advice}") from None


def _entry(change: Change) -> Entry:
    _check_replaceable(change)
    with files.blaming(change.path):
        mode = 0 if change.old is None else files.mode_of(change.path)
    return Entry(change.path, change.old, mode, files.digest(change.new))


def _check_replaceable(change: Change) -> None:
    path, is_new = change.path, change.old is None
    if files.digest_at(path) != files.digest(change.old):
        cause = "was created by something else meanwhile" if is_new else "changed since it was read"
        raise SourceError(path, cause)
    with files.blaming(path):
        if not is_new and not (os.access(path, os.W_OK) and files.mode_of(path) & 0o222):
            raise SourceError(path, "cannot write: the file is read-only")


def _prepare(journal: Journal, changes: Sequence[Change]) -> None:
    """Do all that needs space. A second name for each old file lets a rollback do without any."""
    planned = zip(changes, journal.files(), strict=True)
    while batch := list(islice(planned, _OPEN_FILES)):
        with ExitStack() as opened:
            descriptors = {}
            for change, (entry, staged, backup) in batch:
                path = change.path
                opened.enter_context(files.blaming(path))
                if change.new is not None:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    staging = files.staging(staged, change.new, _mode(change, entry), path)
                    descriptors[path] = opened.enter_context(staging)
                if change.old is not None:
                    with suppress(OSError):  # Without hard links, the journal's copy serves.
                        os.link(path, backup)
            files.sync_files(descriptors)


def _mode(change: Change, entry: Entry) -> int:
    if change.mode is not None:
        return change.mode
    return files.mode_of(change.path.parent) & 0o666 if entry.old is None else entry.mode


def _replace(journal: Journal, changes: Sequence[Change]) -> None:
    for change, (_, staged, _) in zip(changes, journal.files(), strict=True):
        _check_replaceable(change)  # Editors know nothing of the lock.
        with files.blaming(change.path):
            if change.new is None:
                change.path.unlink()
            else:
                os.replace(staged, change.path)


def _tidy(journal: Journal, emptied: Collection[Path]) -> None:
    for entry, _, backup in journal.files():
        with files.blaming(entry.path):
            backup.unlink(missing_ok=True)
    files.remove_folders(emptied)
    files.sync_folders([*(entry.path for entry in journal.entries), *journal.new_folders, *emptied])
