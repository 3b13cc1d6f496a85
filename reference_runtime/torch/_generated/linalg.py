# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
from reference_runtime.ops.framework.forms import FUNCTIONS as _FUNCTIONS
diagonal = _FUNCTIONS["linalg.diagonal"].call
matmul = _FUNCTIONS["linalg.matmul"].call
vector_norm = _FUNCTIONS["linalg.vector_norm"].call
