"""A file that is parsed in parts gives the tree and the answers of one that is parsed whole."""

import ast
from pathlib import Path

import pytest

from codemods.model import PartError
from codemods.python.module import Module

TEXTS = {
    "definitions in strings": 'a = """\ndef no():\n"""\ndef f():\n    """\nclass No:\n"""\nb = 1\n',
    "quotes in comments": "def f():  # '''\n    x = '\"\"\"'\n# '''\n    return x\ndef g(): pass\n",
    "fields": "def f(x):\n    return f'''\ndef {x.y}():\n'''\ndef g(): pass\n",
    "headers": "@a(\n    1,\n)\n# c\n\n@b\nasync def f(\n    x,\n) -> int:\n    return x\ny = f\n",
    "brackets at the margin": "def f():\n    x = [\n1,\n]\n    return x\ndef g(): pass\n",
    "a decorator at the margin": "@a([\nb,\n])\ndef f(): pass\n",
    "backslashes": "def f():\n    x = 1 + \\\n2\n    y = 'a\\\ndef b'\ndef g(): pass\n",
    "classes": (
        "class A(\n  B,\n):\n\n  # c\n  x = 1\n  @p\n  def f(self): self.y = 1\n"
        "  class C:\n    def g(self): pass\n    z = 1\n  def h(self):\n    return 1  # d\n\n# e\n"
    ),
    "a class on one line": "class A: pass\nclass B: x = {1:\n   2}\n",
    "tabs": "class A:\n\tdef f(self):\n\t\treturn 1\n\tdef g(self): pass",
    "form feeds": "def f():\n    x = 1\n\f    return x\n\fdef g(): pass\n",
    "other letters": "class É:\n    def é(self): return 'é', x\n    ü = 1\ndef \u00b5(): pass\n",
    "globals": "def f():\n    global a\n    a = 1\ndef g():\n    return a\n",
    "newer": "def f[T: B](x):\n    return f'{x['a']}'\nclass A[T]:\n    def g(): 1\n    x = 1\n",
    **{name: Path(ast.__file__).with_name(name).read_text() for name in ("enum.py", "bdb.py")},
}


def _answers(module):
    def spans(nodes):
        return [module.span(each) for each in nodes]

    return (
        {word: spans(module.attributes.get(word, ())) for word in ("y", "value", "x")},
        {name: spans(x.node for x in bindings) for name, bindings in module.globals.items()},
        {word: spans(nodes) for word, nodes in module.names.items()},
        [spans(x.node for x in module.scopes.reaching(y.id, y)) for y in module.nodes(ast.Name)],
        ast.dump(module.tree, include_attributes=True),
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", TEXTS)
def test_parts_add_up_to_the_whole(name, newline):
    text = TEXTS[name].replace("\n", newline)
    assert _answers(Module(Path("m.py"), text, is_lazy=True)) == _answers(
        Module(Path("m.py"), text)
    )


def test_a_definition_is_parsed_when_it_is_read():
    module = Module(Path("m.py"), "def good(): return x\ndef bad(): print 1\n", is_lazy=True)
    good, bad = module.tree.body
    assert (len(module.names["x"]), isinstance(good.body[0], ast.Return)) == (1, True)
    for _ in range(2):
        with pytest.raises(PartError):
            ast.dump(bad)
