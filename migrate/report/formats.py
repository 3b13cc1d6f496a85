"""The values of `--format`, and the module behind each."""

from enum import StrEnum
from importlib import import_module

from migrate.results import Result


class Format(StrEnum):
    """The form of a report."""

    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"
    GITLAB = "gitlab"
    JUNIT = "junit"
    HTML = "html"


_MODULES = {
    Format.JSON: "migrate.report.json",
    Format.SARIF: "migrate.report.sarif",
    Format.GITHUB: "migrate.report.github",
    Format.GITLAB: "migrate.report.gitlab",
    Format.JUNIT: "migrate.report.junit",
    Format.HTML: "migrate.report.html",
}
"""Each has `render(result: Result) -> str`. Text is not here, since it is printed as it comes."""


def render(report_format: Format, result: Result) -> str:
    """The whole report in a format other than text."""
    report: str = import_module(_MODULES[report_format]).render(result)
    return report
