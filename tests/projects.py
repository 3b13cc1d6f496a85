"""Small projects on disk: write them, run them, see what changed."""

import contextlib
import io
import re
import runpy
import sys
import textwrap


def write(root, text):
    """Write the files of a text in which `# file: NAME` starts each one."""
    _, *parts = re.split(r"(?m)^# file: (\S+)\n", textwrap.dedent(text))
    for name, content in zip(parts[::2], parts[1::2], strict=True):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode())


def snapshot(root):
    """The text of each source file, by relative path."""
    paths = sorted(root.rglob("*.py*"))
    return {path.relative_to(root).as_posix(): path.read_bytes().decode() for path in paths}


def output(root, script="main.py"):
    """What a script prints. It runs in this process, with the project's modules loaded afresh."""
    saved = sys.path[:], sys.dont_write_bytecode
    sys.path.insert(0, str(root))
    sys.path_importer_cache.clear()
    sys.dont_write_bytecode = True
    known = set(sys.modules)
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            runpy.run_path(str(root / script), run_name="__main__")
    finally:
        sys.path[:], sys.dont_write_bytecode = saved
        for name in set(sys.modules) - known:
            if str(root) in repr(sys.modules[name]):
                del sys.modules[name]
    return printed.getvalue()
