"""Fill the template, and inline the style and the script that its security policy names."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from codemods.releases import dotted
from migrate.report.html.view import State, View
from migrate.report.paths import shown
from migrate.report.text import counted
from migrate.results import Result

_PACKAGE = "migrate.report.html"
_MAX_TEXT = 20_000
_WORKFLOW_COMMAND = re.compile(r"^[ \t]*:(?=:)|#(?=#\[)", re.MULTILINE)


def render(result: Result) -> str:
    """The whole page."""
    page = _template().render(
        result=result,
        view=View(result),
        State=State,
        style=_asset("page.css"),
        script=_asset("filters.js"),
    )
    # A page that is printed to a log of GitHub Actions must not command the runner.
    return _WORKFLOW_COMMAND.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", page)


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(_PACKAGE, "assets"),
        autoescape=True,
        finalize=_legible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted, digest=_digest, dotted=dotted, number="{:,}".format, shown=shown
    )
    return environment.get_template("page.html")


def _asset(name: str) -> Markup:
    return Markup(files(_PACKAGE).joinpath("assets", name).read_text(encoding="utf-8"))


def _digest(source: str) -> Markup:
    """How a Content-Security-Policy names an inline script or style."""
    digest = hashlib.sha256(source.encode()).digest()
    return Markup(f"'sha256-{base64.b64encode(digest).decode()}'")


def _legible(value: object) -> object:
    """Cut a huge text, and spell out what would be invisible or would reorder its neighbours."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    text = value[:_MAX_TEXT].replace("\r\n", "\n") + "…" * (len(value) > _MAX_TEXT)
    return text if text.isprintable() else "".join(map(_spelled, text))


def _spelled(character: str) -> str:
    if character.isprintable() or character in "\t\n":
        return character
    code = ord(character)
    is_stray_byte = 0xDC80 <= code <= 0xDCFF
    return f"⟨0x{code - 0xDC00:02X}⟩" if is_stray_byte else f"⟨U+{code:04X}⟩"
