"""Work a change out once, before LibCST hands single files to its workers.

The workers write as they go, so none of them can see the project as it was. The one moment at
which a command is in the parent process and knows the paths is when the arguments are parsed.
"""

import builtins
from abc import abstractmethod
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from libcst import Module
from libcst.codemod import CodemodCommand, CodemodContext

from codemods.model import RequestError, SourceError
from migrate.embedding import QuietWorkbench
from migrate.errors import Status, UserError
from migrate.libcst_commands._handover import Handover, Refused, hand_over
from migrate.report.terminal import harmless
from migrate.results import Result


@dataclass(frozen=True)
class _Verbatim(Module):
    """A module that prints as the given bytes. Printing a parsed tree does not keep every byte."""

    data: builtins.bytes = b""

    @property
    def bytes(self) -> builtins.bytes:
        return self.data


class ProjectCommand(CodemodCommand):
    """A command whose change is worked out from all the original files."""

    def __init__(
        self, context: CodemodContext, handover: Handover | None = None, **options: Any
    ) -> None:
        super().__init__(context)
        self._handover = handover
        self._options = options

    @classmethod
    @abstractmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        """Declare the command's own options."""

    @classmethod
    @abstractmethod
    def work_out(cls, bench: QuietWorkbench, options: Namespace) -> Result:
        """The change to the project."""

    @abstractmethod
    def transform_alone(self, tree: Module) -> Module:
        """Transform a module that comes without a project, such as one from stdin."""

    @classmethod
    def add_args(cls, arg_parser: ArgumentParser) -> None:
        """Declare the options, and arrange for the change to be worked out once they are read."""
        cls.add_options(arg_parser)
        arg_parser.add_argument(
            "--unsafe-fixes",
            action="store_true",
            help="Also apply fixes that rest on an assumption.",
        )
        parse = arg_parser.parse_args

        def parse_and_prepare(*arguments: Any, **keywords: Any) -> Namespace:
            options: Namespace = parse(*arguments, **keywords)
            try:
                options.handover = None if "-" in options.path else cls._prepare(options)
            except Refused as error:
                arg_parser.exit(Status.REMAINS, harmless(f"{error}\nNothing was written.\n"))
            except (UserError, RequestError, SourceError) as error:
                arg_parser.exit(Status.ERROR, harmless(f"error: {error}\n"))
            return options

        vars(arg_parser)["parse_args"] = parse_and_prepare

    @classmethod
    def _prepare(cls, options: Namespace) -> Handover:
        bench = QuietWorkbench([Path(each) for each in options.path])
        if bench.unlisted:
            raise bench.unlisted[0]
        return hand_over(cls.work_out(bench, options), bench, options)

    def transform_module(self, tree: Module) -> Module:
        """Skip LibCST's metadata and import passes, which have nothing to do here."""
        return self.transform_module_impl(tree)

    def transform_module_impl(self, tree: Module) -> Module:
        """Give LibCST this file's part of the change."""
        if self._handover is None or self.context.filename is None:
            return self.transform_alone(tree)
        data, warnings = self._handover.take(Path(self.context.filename).resolve())
        self.context.warnings.extend(warnings)
        return _Verbatim((), encoding=tree.encoding, data=data)
