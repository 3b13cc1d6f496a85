"""A small program that shows a difference, and needs only the user's own libraries."""

import textwrap

from migrate.verify.lines.observed import Behaviour, Call, Raised
from migrate.verify.lines.script.facts import telling_fact
from migrate.verify.lines.script.literals import Literals
from migrate.verify.lines.site import Form, Site
from migrate.verify.lines.verdict import Mismatch

_MAX_LENGTH = 20_000_000


def reproduce(site: Site, call: Call, old: Behaviour, mismatch: Mismatch) -> str:
    """A script that runs the new form on the call's operands, and asserts what the old one did."""
    literals = Literals()
    names: dict[int, str] = {}
    lines = [] if call.grad_enabled else ["torch.set_grad_enabled(False)"]
    if call.default_dtype != "float32":
        lines.append(f"torch.set_default_dtype(torch.{call.default_dtype})")
    literals.imports.update(["import torch"] * bool(lines))
    for name, value in call.operands.items():
        lines.append(f"{name} = {names.get(id(value)) or literals.code(value)}")
        names.setdefault(id(value), name)
    result = "result" if "result" not in call.operands else "new_result"
    lines += ["", *_evaluation(site.new, result, old, call.new)]
    if fact := telling_fact(call, old, mismatch, result, literals):
        lines += ["", "# What the old code gave:", fact]
    else:
        lines += ["", f"raise AssertionError(({result}, {f'the old code gave {mismatch.old}'!r}))"]
    heading = [f"# {line}" for line in f"Old code: {site.old.code}".splitlines()]
    imports = sorted({*literals.imports, *_imports(site.new)})
    blocks = ["\n".join([*heading, *imports]), *literals.functions, site.new.definitions.strip()]
    script = "\n\n".join([*filter(None, blocks), "\n".join(lines)]) + "\n"
    return script if len(script) <= _MAX_LENGTH else ""


def _evaluation(form: Form, result: str, old: Behaviour, new: Behaviour) -> list[str]:
    try:
        compile(form.code, "", "eval")
        code = f"{result} = {form.code}"
    except SyntaxError:
        code = f"{result} = None\n{form.code}"
    if not isinstance(old.result, Raised) and not isinstance(new.result, Raised):
        return [code]
    handler = ["except Exception as error:", f"    {result} = error"]
    return ["try:", textwrap.indent(code, "    "), *handler]


def _imports(form: Form) -> list[str]:
    found = []
    for name, dotted in form.imports.items():
        home, _, last = dotted.rpartition(".")
        statement = f"from {home} import {last}" if home else f"import {last}"
        found.append(statement + f" as {name}" * (name != last))
    return found
