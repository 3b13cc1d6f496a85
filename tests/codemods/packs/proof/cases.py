"""The examples of the packs, each with the program that it stands for."""

from dataclasses import dataclass

from codemods.packs.inputs import program
from codemods.python.upgrades import Declaration, Example


@dataclass(frozen=True)
class Case:
    """One example of one rule."""

    rule: Declaration
    example: Example

    @property
    def pack(self):
        return self.rule.name.partition("/")[0]

    @property
    def library(self):
        """The library that gives the old value. NumPy gives CuPy's."""
        return "numpy" if self.pack == "cupy" else self.pack

    @property
    def program(self):
        return program(self.pack, self.example.code)

    def __str__(self):
        return f"{self.rule.name}-{list(self.rule.examples).index(self.example) + 1}"


def cases_of(*rules):
    return [Case(rule, example) for rule in rules for example in rule.examples]
