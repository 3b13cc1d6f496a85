import ast

from codemods.codebase import Codebase
from codemods.python.inference import Inference
from codemods.python.values import UNKNOWN
from migrate.sources import FileReader


def test_fields_that_all_depend_on_each_other_are_given_up_on(tmp_path):
    fields = [f"self.f{number}" for number in range(30)]
    lines = [f"        {each} = {' or '.join(fields)}" for each in fields]
    path = tmp_path / "tangle.py"
    path.write_text("\n".join(["class Tangle:", "    def step(self):", *lines]))
    inference = Codebase(tmp_path, [path], FileReader()).analysis(Inference)
    module = inference.project.module(path)
    assert inference.values(module, module.nodes(ast.BoolOp)[0]) == UNKNOWN
