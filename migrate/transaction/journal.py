"""The record of one write, and its stored form: a line of JSON with a checksum, then the body."""

import base64
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from codemods.model import SourceError
from migrate.transaction.files import digest

FOLDER = ".tensor-migrate"
_VERSION = 1
_PROTECTED = {".git", ".hg", ".svn", FOLDER}


@dataclass(frozen=True)
class Entry:
    """What it takes to put one file back."""

    path: Path
    old: bytes | None
    """None if the write creates the file."""
    mode: int
    """That of the old file."""
    new_digest: str | None
    """None if the write removes the file."""


@dataclass(frozen=True)
class Journal:
    """One write to the project at `root`."""

    root: Path
    entries: tuple[Entry, ...]
    new_folders: tuple[Path, ...] = ()
    is_reversal: bool = False
    """Whether it takes another write back, which leaves nothing to undo."""
    commit: str = ""
    """The git commit that holds it, if a plan made one."""
    token: int = field(default_factory=lambda: int.from_bytes(os.urandom(8)))
    """Tells it, and its temporary files, from any other."""

    def files(self) -> Iterator[tuple[Entry, Path, Path]]:
        """Each entry with two names beside its file: for the new content, and for the old."""
        for number, entry in enumerate(self.entries):
            stem = f"{FOLDER}-{self.token:x}-{number}"
            yield entry, entry.path.with_name(f"{stem}.new"), entry.path.with_name(f"{stem}.old")


def encode(journal: Journal, seal: str) -> bytes:
    """The stored form. `seal` is what identifies the folder that it is stored in."""

    def name(path: Path) -> str:
        return str(path.relative_to(journal.root) if path.is_relative_to(journal.root) else path)

    def row(entry: Entry) -> dict[str, object]:
        old = None if entry.old is None else base64.b64encode(entry.old).decode()
        return {"path": name(entry.path), "old": old, "mode": entry.mode, "new": entry.new_digest}

    document = {
        "seal": seal,
        "token": journal.token,
        "reversal": journal.is_reversal,
        "commit": journal.commit,
        "folders": list(map(name, journal.new_folders)),
        "files": list(map(row, journal.entries)),
    }
    body = json.dumps(document).encode()
    return json.dumps({"version": _VERSION, "sha256": digest(body)}).encode() + b"\n" + body


def decode(file: Path, root: Path, seal: str) -> Journal:
    """Read a journal, which may have come from anywhere. Raises `SourceError`."""
    try:
        if file.is_symlink() or not file.is_file():
            raise ValueError("it is not a plain file")
        return _journal(_body(file.read_bytes()), root, seal)
    except (ValueError, RecursionError) as error:
        cause = "it is damaged" if isinstance(error, json.JSONDecodeError) else error
        advice = "nothing was changed. To go on without it, move it away"
        raise SourceError(file, f"cannot use this journal, since {cause}; {advice}") from None


def _body(data: bytes) -> object:
    head, _, body = data.partition(b"\n")
    match json.loads(head.decode(errors="replace")):
        case {"version": int(version)} if version > _VERSION:
            raise ValueError(f"it has version {version} and needs a newer tensor-migrate")
        case {"version": int(), "sha256": str(checksum)} if checksum == digest(body):
            return json.loads(body)
    raise ValueError("it is damaged")


def _journal(document: object, root: Path, seal: str) -> Journal:
    match document:
        case {
            "seal": str(found),
            "token": int(token),
            "reversal": bool(is_reversal),
            "commit": str(commit),
            "folders": list(folders),
            "files": list(rows),
        }:
            is_own = found == seal
            entries = tuple(_entry(row, root, is_own=is_own) for row in rows)
            new_folders = tuple(_path(name, root, is_own=is_own) for name in folders)
            return Journal(root, entries, new_folders, is_reversal, commit, token)
    raise ValueError("it is damaged")


def _entry(row: object, root: Path, *, is_own: bool) -> Entry:
    match row:
        case {"path": name, "old": str() | None as old, "mode": int(mode), "new": new} if (
            new is None or isinstance(new, str)
        ):
            data = None if old is None else base64.b64decode(old, validate=True)
            return Entry(_path(name, root, is_own=is_own), data, mode, new)
    raise ValueError("it is damaged")


def _path(name: object, root: Path, *, is_own: bool) -> Path:
    """Only a journal written in this very folder may name more than the project's files."""
    if not isinstance(name, str) or b"\0" in os.fsencode(name) or not Path(name).name:
        raise ValueError("it is damaged")
    path = Path(name)
    is_foreign = path.is_absolute() or any(part.casefold() in _PROTECTED for part in path.parts)
    if ".." in path.parts or (is_foreign and not is_own):
        raise ValueError(f"it names {name}, which is not among the project's files")
    return root / path
