"""`async=`, with which a file does not parse."""

import pytest

from tests.commands import report
from tests.projects import output

SOURCE = """\
import torch

a = torch.eye(2).mul(2).to("cpu", async = True)  # async=True
x, _ = torch.solve(torch.zeros(2, 1).copy_(a[:, :1], async=False), a.type(a.dtype, async=True))
if torch.__version__ < "0.4":
    a.cuda(async=True)
print(x.tolist(), "async=True")
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "main.py").write_text(SOURCE)
    return tmp_path / "main.py"


def test_the_file_runs_after_one_pass_of_all_rules(file):
    assert report("run", file)[0] == 0
    assert output(file.parent) == "[[1.0], [0.0]] async=True\n"
    assert "non_blocking = True)  # async=True\n" in file.read_text()


def test_a_file_that_still_cannot_parse_is_not_written(file):
    source = f"{SOURCE}x, _ = torch.solve(a, a)\n"
    file.write_text(source)
    status, result = report("run", file, "--ignore", "torch/async")
    assert (status, file.read_text()) == (2, source)
    assert "torch/async" in result["errors"][0]["message"]


@pytest.mark.parametrize("other", ["def f(async=False): pass", "start(async=True)", "print 1"])
def test_other_syntax_errors_stay_errors(file, other):
    file.write_text(SOURCE + other)
    status, result = report("run", file)
    assert (status, file.read_text()) == (2, SOURCE + other)
    assert "cannot parse" in result["errors"][0]["message"]
