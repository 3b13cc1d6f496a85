import pytest

from reference_runtime import codegen

GENERATED = codegen.generate()


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_the_committed_surface_is_current(path):
    stale = path.read_text(encoding="utf-8") != GENERATED[path]
    assert not stale, "run `python -m reference_runtime.codegen`"
