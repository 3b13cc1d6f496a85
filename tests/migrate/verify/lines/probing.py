"""Runs small programs with and without the probe, with sites that are found by their text."""

import ast
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from migrate.verify.launch import launch
from migrate.verify.lines.plan import ProbePlan
from migrate.verify.lines.records import Records
from migrate.verify.lines.site import Form, Operand, Origin, Site, Unchecked
from migrate.verify.workspace import Version, Workspace

IMPORTS = {"np": "numpy", "torch": "torch", "random": "random", "lib": "lib"}
PYTHON = os.environ.get("PROBED_PYTHON", sys.executable)


@dataclass
class Spec:
    """A site. Operands that are no variables are called `a0`, `a1`... by their positions."""

    text: str
    operands: tuple = ()
    old: str | None = None
    methods: tuple = ()
    is_changed: bool = False
    is_unchecked: bool = False


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str
    seen: dict = field(default_factory=dict, compare=False)
    records: Path | None = field(default=None, compare=False)


def _addresses(node, text, here=()):
    if isinstance(node, ast.expr | ast.stmt) and ast.unparse(node) == text:
        if isinstance(node, ast.Expr):
            yield (*here, "value"), node.value
        else:
            yield here, node
        return
    for name, child in ast.iter_fields(node):
        if isinstance(child, ast.AST):
            yield from _addresses(child, text, (*here, name))
        elif isinstance(child, list):
            for index, item in enumerate(child):
                if isinstance(item, ast.AST):
                    yield from _addresses(item, text, (*here, name, index))


def _form(code):
    return Form(code, {name: full for name, full in IMPORTS.items() if f"{name}." in code})


def _site(path, source, spec):
    at, node = next(_addresses(ast.parse(source), spec.text))
    if spec.is_unchecked:
        return Unchecked(path, (), "no reason", at)
    operands, new = [], spec.text
    for index, text in enumerate(spec.operands):
        name = text if text.isidentifier() else f"a{index}"
        new = new.replace(text, name)
        operands.append(Operand(name, text, tuple(a for a, _ in _addresses(node, text, at))))
    old = _form(spec.old or new)
    return Site(path, (), at, old, _form(new), tuple(operands), methods=spec.methods)


class Project:
    """A folder whose file `name` has the sites `specs`, by label."""

    def __init__(self, folder, source, specs, name="main.py", others=None):
        root, scratch = folder / "project", folder / "scratch"
        root.mkdir()
        scratch.mkdir()
        source = textwrap.dedent(source)
        for each, text in {name: source, **(others or {})}.items():
            (root / each).write_text(textwrap.dedent(text))
        self._specs = specs
        self._sites = [_site(root / name, source, spec) for spec in specs.values()]
        self.workspace = Workspace(scratch, root, root)

    def probed(self, *arguments):
        self.workspace.build(Version(self.workspace.root))
        origins = [Origin(is_changed=spec.is_changed) for spec in self._specs.values()]
        plan = ProbePlan(self.workspace, {site.path for site in self._sites})

        def deliver(_):
            plan.deliver(self._sites, origins)
            yield 0

        command = [PYTHON, *(arguments or ["main.py"])]
        run = launch(self.workspace, command, {"lines": plan.outline}, 120, deliver)
        assert not run.problems
        seen = dict(zip(self._specs, Records(run.records, len(origins)), strict=True))
        return Outcome(
            run.status, run.stdout.read_text(), run.stderr.read_text(), seen, run.records
        )

    def plain(self, *arguments):
        self.workspace.build(Version(self.workspace.root))
        command = [PYTHON, "-B", *(arguments or ["main.py"])]
        run = subprocess.run(command, cwd=self.workspace.cwd, capture_output=True, text=True)
        return Outcome(run.returncode, run.stdout, run.stderr)

    def unnoticed(self, *arguments, status=0):
        """What the probe saw in a run that printed exactly what a plain one does."""
        plain, probed = self.plain(*arguments), self.probed(*arguments)
        assert plain.status == status, plain.stderr
        assert (probed.stderr, probed.stdout) == (plain.stderr, plain.stdout)
        assert probed.status == status
        return probed.seen
