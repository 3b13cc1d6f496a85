"""Plans rewrites, and checks a plan against the two texts without the planner's help."""

import ast
import builtins
import copy
import re
import symtable
from dataclasses import dataclass
from functools import reduce

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Rule, Safety
from codemods.python.parsing import parse
from migrate.engine import migrate
from migrate.sources import FileReader
from migrate.steps import FixId
from migrate.verify.lines.planning import plan_sites
from migrate.verify.lines.site import Site


@dataclass
class Replace(Rule):
    """A rule that knows nothing of syntax. `also` are further replacements of the same fix."""

    old: str
    new: str
    also: tuple = ()
    summary = explanation = ""

    def __post_init__(self):
        self.name = self.old
        self.triggers = ("import",)

    def find(self, path, codebase):
        text = codebase.text(path)
        others = [
            Edit(*match.span(), new)
            for old, new in self.also
            for match in re.finditer(re.escape(old), text)
        ]
        for match in re.finditer(re.escape(self.old), text):
            if self.new not in text or self.old not in self.new:
                fix = Fix((Edit(*match.span(), self.new), *others))
                yield Finding(self.name, path, *match.span(), "", Safety.SAFE, fix)


def plan(folder, source, rules, name="case.py"):
    """The checked plan for a file that the rules rewrite."""
    file, reader = folder / name, FileReader()
    file.write_bytes(source.encode())
    codebase = Codebase(folder, [file], reader)
    result = migrate(codebase, reader, rules, lambda paths, label: paths, unsafe=True)
    assert not result.errors
    return checked_plan(file, result.steps[file]) if result.steps else []


def checked_plan(path, steps, codebase=None):
    before, after = steps[0].before.text, steps[-1].after.text
    codebase = codebase or Codebase(path.parent, [path], FileReader(), {path: before})
    entries = plan_sites(path, steps, codebase)
    fixes = {FixId.of(finding, step.before) for step in steps for finding in step.findings}
    assert {fix for entry in entries for fix in entry.fixes} == fixes
    old, new = parse(path, before), ast.parse(after)
    sites = [each for each in entries if isinstance(each, Site)]
    originals = {
        ast.unparse(each) for each in ast.walk(old) if isinstance(each, ast.expr | ast.stmt)
    }
    is_projected = _unpackings(old) > _unpackings(new)
    for site in sites:
        _check_new_form(site, new)
        _check_names(site)
        sources = {each.name: _parse(f"({each.source})") for each in site.operands}
        form = _substitute(_parse(site.old.code), sources)
        if _text(form) not in originals:
            is_projected = True
            assert _text(form.args[0] if isinstance(form, ast.Call) else form.value) in originals
    if len(sites) == len(entries) and not is_projected:
        _check_nothing_escapes(sites, old, new)
    return entries


def node_at(tree, address):
    return reduce(lambda x, key: x[key] if isinstance(key, int) else getattr(x, key), address, tree)


def _check_new_form(site, tree):
    values = {}
    for operand in site.operands:
        assert all(at[: len(site.at)] == site.at for at in operand.at)
        nodes = [node_at(tree, at) for at in operand.at]
        assert len({ast.unparse(each) for each in nodes}) <= 1
        values |= dict.fromkeys([operand.name], nodes[0]) if nodes else {}
    restored = _substitute(_parse(site.new.code), values)
    assert ast.unparse(restored) == ast.unparse(node_at(tree, site.at))


def _check_names(site):
    """Each form can run with the operands, its imports and its definitions."""
    names = [each.name for each in site.operands]
    assert len(set(names)) == len(names)
    for form in (site.old, site.new):
        tables = [symtable.symtable(f"{form.definitions}\n{form.code}", "form", "exec")]
        known = {*names, *form.imports, *dir(builtins)}
        known |= {each.get_name() for each in tables[0].get_symbols() if each.is_assigned()}
        for table in tables:
            tables += table.get_children()
            assert {each.get_name() for each in table.get_symbols() if each.is_global()} <= known


def _check_nothing_escapes(sites, old, new):
    """Putting the old forms in the places of the new ones gives the original file."""
    places = {node_at(new, site.at): site for site in sites}

    def restore(node):
        if isinstance(node, list):
            return [restore(each) for each in node if not _is_import(each)]
        if not isinstance(node, ast.AST):
            return node
        if site := places.get(node):
            values = {
                each.name: restore(node_at(new, each.at[0]))
                if each.at and each.name != each.source
                else _parse(f"({each.source})")
                for each in site.operands
            }
            form = _substitute(_parse(site.old.code), values)
            is_bare = isinstance(node, ast.stmt) and isinstance(form, ast.expr)
            return ast.Expr(form) if is_bare else form
        twin = copy.copy(node)
        for name, value in ast.iter_fields(node):
            setattr(twin, name, restore(value))
        return twin

    expected = [_text(each) for each in restore(old.body)]
    restored = [_text(each) for each in restore(new.body)]
    added = [each for each in restored if each not in expected]
    assert all(re.match(r"(def )?_\w+", each) for each in added), added
    assert [each for each in restored if each not in added] == expected


def _unpackings(tree):
    """How many tuples the code outside of helpers assigns to."""
    own = (each for each in tree.body if not getattr(each, "name", "").startswith("_"))
    tuples = (node for each in own for node in ast.walk(each) if isinstance(node, ast.Tuple))
    return sum(isinstance(each.ctx, ast.Store) for each in tuples)


def _is_import(node):
    return isinstance(node, ast.Import | ast.ImportFrom)


def _text(node):
    return re.sub(r"\*\*\{'async': (\w+)\}", r"async=\1", ast.unparse(node))


def _parse(code):
    (statement,) = ast.parse(code).body
    return statement.value if isinstance(statement, ast.Expr) else statement


def _substitute(tree, values):
    class Substitution(ast.NodeTransformer):
        def visit_Name(self, node):
            return values.get(node.id, node)

    return Substitution().visit(tree)
