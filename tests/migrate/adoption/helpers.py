"""Set up files, and ask `check` about them."""

from pathlib import Path

from migrate.git import git as run_git
from tests.commands import report

OLD = "import numpy as np\nx = np.float_(1)\n"
NEW = "import numpy as np\nx = np.float64(1)\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def git(*arguments):
    return run_git(Path(), "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments)


def places(*arguments):
    status, found = report("check", *arguments)
    assert status == bool(found["findings"])
    return [(each["path"], each["line"]) for each in found["findings"]]


def files(*arguments):
    return sorted({path for path, _ in places(*arguments)})


def lines(*arguments):
    return sorted({line for _, line in places(*arguments)})
