"""`--commit`: one commit for each step, or a tree that is as the step found it."""

import os
import shlex
import textwrap
from collections.abc import Iterator
from pathlib import Path

from codemods.model import SourceError
from migrate.errors import UserError
from migrate.plan.model import Attempt, State, Step
from migrate.plan.repository import Repository
from migrate.plan.running import Staging
from migrate.report.text import counted, line_check_counts
from migrate.report.verdict import conclusion
from migrate.transaction import mark_committed, take_back

_MAX_FILES = 20
_WIDTH = 72


def commit_step(attempt: Attempt, staging: Staging, repository: Repository) -> None:
    """Write and commit a step that is ready, the only one in `staging`."""
    try:
        repository.check_committable(staging.changes)
        _write_and_commit(staging, repository, _message(attempt, repository.top))
    except SourceError as error:
        attempt.state = State.ERROR
        attempt.result.errors.append(error)
    except UserError as error:
        attempt.state, attempt.error = State.ERROR, str(error)
    else:
        attempt.state, attempt.commit = State.COMMITTED, repository.head()
        attempt.result.written = True


def _write_and_commit(staging: Staging, repository: Repository, message: str) -> None:
    head = repository.head()
    journal = staging.write()
    try:
        repository.commit(staging.changes, message)
    except BaseException:  # Ctrl-C in a slow hook too.
        if repository.head() == head:
            take_back(journal)
            repository.unstage(staging.changes)
        raise
    mark_committed(journal, repository.head())


def _message(attempt: Attempt, top: Path) -> str:
    step, result = attempt.step, attempt.result
    subject, _, body = step.message.partition("\n")
    paragraphs = [
        subject,
        body.strip("\r\n"),
        "\n".join(_changed(attempt, top)),
        *(textwrap.fill(note, _WIDTH, break_on_hyphens=False) for note in result.notes),
        f"Command: {_command(step, top)}",
        "\n".join(_evidence(attempt)),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _changed(attempt: Attempt, top: Path) -> Iterator[str]:
    result = attempt.result
    sites = counted(len(result.entries) - attempt.left, "site")
    left = f", and leaves {counted(attempt.left, 'finding')}" * bool(attempt.left)
    yield f"This changes {sites} in {counted(len(result.changes), 'file')}{left}:"
    names = sorted(path.relative_to(top).as_posix() for path in result.changes)
    yield from (f"  {name}" for name in names[:_MAX_FILES])
    if len(names) > _MAX_FILES:
        yield f"  and {len(names) - _MAX_FILES} more"


def _command(step: Step, top: Path) -> str:
    """What makes the same change when it is run at the top of the work tree."""
    paths = [os.path.relpath(path, top) for path in step.paths if step.paths != (top,)]
    return shlex.join(["tensor-migrate", *step.words, *paths, *["--unsafe-fixes"] * step.unsafe])


def _evidence(attempt: Attempt) -> Iterator[str]:
    verdict, checks = attempt.result.verdict, attempt.result.line_checks
    yield f"Verification: {attempt.step.verify or 'none'}"
    if verdict:
        yield textwrap.fill(conclusion(verdict).plain, _WIDTH)
    if checks:
        yield line_check_counts(checks)
