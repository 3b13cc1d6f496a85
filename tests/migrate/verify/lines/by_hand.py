"""Observations made without the probe, by running a form on real PyTorch and NumPy."""

import ast
import warnings
from pathlib import Path

import numpy as np
import torch

from migrate.verify.lines.observed import (
    Array,
    Behaviour,
    Call,
    Fields,
    Foreign,
    Gradient,
    Named,
    Observations,
    Raised,
    arrays,
)
from migrate.verify.lines.replay import judge_site
from migrate.verify.lines.site import Form, Operand, Origin, Site

MODULES = {"torch": torch, "np": np}
IMPORTS = {"torch": "torch", "np": "numpy", "cp": "cupy", "lib": "lib"}


class Recorder:
    """Describes real values. The arrays are views, so what it describes must not change later."""

    def __init__(self):
        self.arrays = {}

    def __call__(self, value):
        if isinstance(value, torch.Tensor | np.ndarray):
            return self.arrays.setdefault(id(value), (self._array(value), value))[0]
        if isinstance(value, tuple | list):
            items = [self(each) for each in value]
            names = getattr(value, "_fields", None) or getattr(value, "__match_args__", None)
            return Fields(names, tuple(items)) if names else type(value)(items)
        if isinstance(value, dict):
            return {key: self(item) for key, item in value.items()}
        if isinstance(value, torch.dtype):
            return Named(str(value))
        if callable(value):
            return Named(f"{value.__module__}.{value.__name__}")
        if hasattr(value, "__dict__"):
            return Foreign(type(value).__name__, self(vars(value)))
        return value

    def real(self, array):
        return next(value for each, value in self.arrays.values() if each is array)

    def _array(self, value):
        if isinstance(value, torch.Tensor):
            return Array("torch", value.detach().numpy(), "cpu", value.requires_grad, value.is_leaf)
        kind = type(value)
        if value.dtype == object:
            items = np.fromiter(map(self, value.flat), object, value.size)
            return Array("numpy", items.reshape(value.shape))
        if kind is np.ndarray:
            return Array("numpy", value)
        return Array(
            "numpy",
            np.asarray(value),
            subclass=f"{kind.__module__}.{kind.__name__}",
            overrides=frozenset(vars(kind)),
            attributes={"_mask": self(value._mask)} if np.ma.isMA(value) else {},
        )


def behaviour(code, operands, modules):
    """What the code does to the operands."""
    scope = {**modules, **operands}
    inputs = [each for each in operands.values() if isinstance(each, torch.Tensor | np.ndarray)]
    is_expression = isinstance(ast.parse(code).body[0], ast.Expr)
    record = Recorder()
    try:
        with warnings.catch_warnings(action="ignore"):
            result = record((eval if is_expression else exec)(code, scope))
    except Exception as error:
        result = Raised(tuple(each.__name__ for each in type(error).__mro__), str(error))
    gradients = [
        _gradient(index, record.real(each), inputs)
        for index, each in enumerate(arrays(result))
        if each.requires_grad
    ]
    return Behaviour(result, record({name: scope[name] for name in operands}), gradients)


def _gradient(index, output, inputs):
    weights = torch.randn(output.shape, generator=torch.Generator().manual_seed(index)).to(output)

    def of(operand):
        if not getattr(operand, "requires_grad", False):
            return None
        (found,) = torch.autograd.grad(output, operand, weights, True, allow_unused=True)
        return None if found is None else found.numpy()

    return Gradient(index, weights.numpy(), [of(each) for each in inputs])


def observe(new, make, old=None, modules=MODULES):
    """One call. `make` gives fresh operands, and `old` is tried on the real library if given."""
    tried = old and behaviour(old, make(), modules)
    return Call(Recorder()(make()), behaviour(new, make(), modules), tried)


def site(old, new, names=(), **options):
    operands = tuple(Operand(name, name) for name in names)
    return Site(Path("a.py"), (), (), Form(old, IMPORTS), Form(new, IMPORTS), operands, **options)


def verdict(checked, seen, origin=None, backend="numpy"):
    """The script of this verdict is what a script would be written from."""
    return judge_site(checked, origin or Origin(), seen, backend, lambda *given: given)


def judge(old, new, *makers, origin=None, fork=False, modules=MODULES, backend="numpy", **options):
    """The verdict on a rewrite, with one call for each maker of operands."""
    calls = [observe(new, make, old if fork else None, modules) for make in makers or [dict]]
    checked = site(old, new, calls[0].operands, **options)
    return verdict(checked, Observations(True, calls), origin, backend)
