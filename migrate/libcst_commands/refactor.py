"""The commands that refactor. Each changes all its files or none."""

from abc import abstractmethod
from argparse import ArgumentParser, Namespace

from libcst import Module

from codemods.refactorings.requests import MoveMethod, MoveUnwrap, RemoveFlag, RenameMethod, Request
from migrate.api import MigrateError
from migrate.embedding import QuietWorkbench
from migrate.libcst_commands._base import ProjectCommand
from migrate.results import Result


class _Refactoring(ProjectCommand):
    @classmethod
    @abstractmethod
    def request(cls, options: Namespace) -> Request:
        """The refactoring that the options ask for."""

    @classmethod
    def work_out(cls, bench: QuietWorkbench, options: Namespace) -> Result:
        result = bench.refactor(cls.request(options), None, unsafe=options.unsafe_fixes)
        if result.errors:
            raise result.errors[0]
        return result

    def transform_alone(self, tree: Module) -> Module:
        raise MigrateError("a refactoring must see every use; give `libcst.tool codemod` the paths")


class MoveMethodCommand(_Refactoring):
    """`tensor-migrate move-method`."""

    DESCRIPTION = "Move methods to the handle class, or a static one to an existing module."

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        """Declare the methods and their destination."""
        parser.add_argument("--method", required=True, metavar="CLASS.METHOD[,METHOD...]")
        parser.add_argument("--to", required=True, metavar="DEST")
        parser.add_argument("--via", metavar="FIELD", help="The field of DEST that holds a CLASS.")
        parser.add_argument("--as", dest="name", help="The function's name in a module.")

    @classmethod
    def request(cls, options: Namespace) -> Request:
        """The move."""
        return MoveMethod(options.method, options.to, options.via, name=options.name)


class RenameMethodCommand(_Refactoring):
    """`tensor-migrate rename-method`."""

    DESCRIPTION = "Rename a method, its overrides and its uses."

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        """Declare the method and its new name."""
        parser.add_argument("--method", required=True, metavar="CLASS.METHOD")
        parser.add_argument("--to", required=True, metavar="NEW")

    @classmethod
    def request(cls, options: Namespace) -> Request:
        """The renaming."""
        return RenameMethod(options.method, options.to)


class MoveUnwrapCommand(_Refactoring):
    """`tensor-migrate move-unwrap`."""

    DESCRIPTION = "Move an argument conversion from a shared caller into its callees."

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        """Declare the conversion, where it is and where it goes."""
        parser.add_argument("--function", required=True)
        parser.add_argument("--from", dest="caller", required=True)
        parser.add_argument("--to", action="append", required=True, metavar="CALLEE[,CALLEE...]")

    @classmethod
    def request(cls, options: Namespace) -> Request:
        """The move."""
        return MoveUnwrap(options.function, options.caller, tuple(",".join(options.to).split(",")))


class RemoveFlagCommand(_Refactoring):
    """`tensor-migrate remove-flag`."""

    DESCRIPTION = "Fix a flag to a value, fold its branches, and delete what becomes dead."

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        """Declare the flag."""
        parser.add_argument("--flag", required=True, metavar="FUNCTION.PARAMETER=VALUE")

    @classmethod
    def request(cls, options: Namespace) -> Request:
        """The removal."""
        return RemoveFlag(options.flag)
