"""The kinds of step. Their keys are the names of the commands and of those commands' options."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from codemods.model import RequestError
from codemods.refactorings.lookup import split_selectors
from codemods.refactorings.remove_flag.request import split as split_flag
from codemods.refactorings.requests import MoveMethod, MoveUnwrap, RemoveFlag, RenameMethod
from migrate.config import parse_releases
from migrate.errors import UserError
from migrate.plan.model import Action
from migrate.selection import Selection
from migrate.tables import Table, as_option

_MAX_SUBJECT = 72


@dataclass(frozen=True)
class Key:
    """One argument of a command."""

    field: str
    """Where it goes in the request."""
    is_positional: bool = False
    is_required: bool = False
    is_repeatable: bool = False
    """If not, the items of a list are joined with commas."""
    may_be_empty: bool = False


@dataclass(frozen=True)
class Kind:
    """A command that a step can stand for."""

    command: str
    build: Callable[..., Action]
    keys: Mapping[str, Key]
    """The first names the kind."""
    subjects: tuple[str, ...]
    """Templates over the keys. The first that is short enough is the commit's subject."""
    checks: Mapping[str, Callable[[str], object]] = field(default_factory=dict)
    """By key, what raises if a value is malformed."""

    def parse(self, table: Table, where: str) -> tuple[Action, tuple[str, ...], str]:
        """A step's action, its command line and its subject."""
        given = dict(self._values(table, where))
        action = self.build(
            **{
                self.keys[name].field: values if self.keys[name].is_repeatable else values[0]
                for name, values in given.items()
            }
        )
        words = [self.command]
        for name, values in given.items():
            option = () if self.keys[name].is_positional else (f"--{name}",)
            words += (word for value in values for word in (*option, value))
        return action, tuple(words), self._subject(given)

    def _values(self, table: Table, where: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        for name, key in self.keys.items():
            if name not in table:
                if key.is_required:
                    raise UserError(f"{where}: {self.command} needs the key `{name}`")
                continue
            values = as_option(table[name], f"{where}: `{name}`")
            if not all(value.strip() for value in values) or not (values or key.may_be_empty):
                raise UserError(f"{where}: `{name}` is empty")
            values = values if key.is_repeatable else (",".join(values),)
            self._check(name, values, where)
            if values:
                yield name, values

    def _check(self, name: str, values: tuple[str, ...], where: str) -> None:
        try:
            for value in values if name in self.checks else ():
                self.checks[name](value)
        except (RequestError, UserError) as error:
            raise UserError(f"{where}: {error}") from None

    def _subject(self, given: Mapping[str, tuple[str, ...]]) -> str:
        texts = {
            name: ", ".join(part.strip() for value in values for part in value.split(","))
            for name, values in given.items()
        }
        subjects = [
            each.format_map({"select": "the default rules", **texts}) for each in self.subjects
        ]
        return next((each for each in subjects if len(each) <= _MAX_SUBJECT), subjects[-1])


def _positional(name: str) -> Key:
    return Key(name, is_positional=True, is_required=True)


KINDS = {
    "move-method": Kind(
        "move-method",
        MoveMethod,
        {
            "move-method": _positional("method"),
            "to": _positional("to"),
            "via": Key("via"),
            "as": Key("name"),
            "accessor": Key("accessors", is_repeatable=True, may_be_empty=True),
        },
        ("Move {move-method} to {to}", "Move methods to {to}"),
        {"move-method": split_selectors},
    ),
    "rename-method": Kind(
        "rename-method",
        RenameMethod,
        {"rename-method": _positional("method"), "to": _positional("to")},
        ("Rename {rename-method} to {to}", "Rename a method to {to}"),
        {"rename-method": split_selectors},
    ),
    "move-unwrap": Kind(
        "move-unwrap",
        lambda function, caller, callees: MoveUnwrap(function, caller, tuple(callees.split(","))),
        {
            "move-unwrap": _positional("function"),
            "from": Key("caller", is_required=True),
            "to": Key("callees", is_required=True),
        },
        ("Move {move-unwrap} from {from} into {to}", "Move {move-unwrap} out of {from}"),
    ),
    "remove-flag": Kind(
        "remove-flag",
        RemoveFlag,
        {"remove-flag": _positional("flag")},
        ("Remove the flag {remove-flag}",),
        {"remove-flag": split_flag},
    ),
    "select": Kind(
        "run",
        Selection,
        {
            "select": Key("select", is_repeatable=True),
            "ignore": Key("ignore", is_repeatable=True, may_be_empty=True),
            "target": Key("target", is_repeatable=True),
            "written-for": Key("written_for", is_repeatable=True),
        },
        ("Apply the fixes of {select}", "Apply the fixes of several rules"),
        {
            "target": lambda value: parse_releases([value], "target"),
            "written-for": lambda value: parse_releases([value], "written-for"),
        },
    ),
}
