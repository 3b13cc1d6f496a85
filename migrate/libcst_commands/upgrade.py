"""The commands that apply rules."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from libcst import Module, parse_module

from migrate.api import rewrite_source
from migrate.embedding import QuietWorkbench
from migrate.libcst_commands._base import ProjectCommand
from migrate.results import Result
from migrate.selection import Selection

_OPTIONS = {
    "--select": ("RULES", "Comma-separated rules or packs. Default: all."),
    "--ignore": ("RULES", "Comma-separated rules or packs to leave out."),
    "--rules": ("FILE", "A file of further rules."),
    "--target": ("LIB=VERSION", "The oldest release that the result must run on."),
    "--written-for": ("LIB=VERSION", "The release that the code was written for."),
}


class UpgradeCommand(ProjectCommand):
    """`tensor-migrate run`."""

    DESCRIPTION = "Upgrade code that uses NumPy, PyTorch or CuPy."

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        """Declare the options that choose rules."""
        for flag, (metavar, meaning) in _OPTIONS.items():
            parser.add_argument(flag, action="append", default=[], metavar=metavar, help=meaning)

    @classmethod
    def work_out(cls, bench: QuietWorkbench, options: Namespace) -> Result:
        """The fixes of the selected rules."""
        bench.add_rules([Path(each) for each in options.rules])
        selection = Selection(options.select, options.ignore, options.target, options.written_for)
        unsafe = options.unsafe_fixes or bench.settings.unsafe_fixes
        return bench.migrate(selection, None, unsafe=unsafe)

    def transform_alone(self, tree: Module) -> Module:
        """Rewrite the module's text, and warn of what is left."""
        result = rewrite_source(tree.code, **self._options)
        for each in result.findings:
            if not each.fixed:
                self.warn(f"{each.line}:{each.column}: {each.rule} [{each.fix}] {each.message}")
        return parse_module(result.text, tree.config_for_parsing) if result.changed else tree


class MakeTensorCommand(UpgradeCommand):
    """`tensor-migrate run --select make-tensor`."""

    DESCRIPTION = "Build tensors with make_tensor instead of wrapping a new implementation."

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        """There is nothing to choose."""
        parser.set_defaults(select=["make-tensor"], ignore=[], rules=[], target=[], written_for=[])

    def transform_alone(self, tree: Module) -> Module:
        """Apply the one rule, also where no argument parser has selected it."""
        self._options["select"] = "make-tensor"
        return super().transform_alone(tree)
