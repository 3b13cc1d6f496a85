# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
from reference_runtime.ops.framework.forms import FUNCTIONS as _FUNCTIONS
calculate_gain = _FUNCTIONS["nn.init.calculate_gain"].call
constant_ = _FUNCTIONS["nn.init.constant_"].call
dirac_ = _FUNCTIONS["nn.init.dirac_"].call
eye_ = _FUNCTIONS["nn.init.eye_"].call
kaiming_normal_ = _FUNCTIONS["nn.init.kaiming_normal_"].call
kaiming_uniform_ = _FUNCTIONS["nn.init.kaiming_uniform_"].call
normal_ = _FUNCTIONS["nn.init.normal_"].call
ones_ = _FUNCTIONS["nn.init.ones_"].call
orthogonal_ = _FUNCTIONS["nn.init.orthogonal_"].call
sparse_ = _FUNCTIONS["nn.init.sparse_"].call
trunc_normal_ = _FUNCTIONS["nn.init.trunc_normal_"].call
uniform_ = _FUNCTIONS["nn.init.uniform_"].call
xavier_normal_ = _FUNCTIONS["nn.init.xavier_normal_"].call
xavier_uniform_ = _FUNCTIONS["nn.init.xavier_uniform_"].call
zeros_ = _FUNCTIONS["nn.init.zeros_"].call
