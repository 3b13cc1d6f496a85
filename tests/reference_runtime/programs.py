"""Random programs that run a step at a time on the runtime and on PyTorch, side by side.

Values are small multiples of a half, so that arithmetic is exact and a comparison is an equality.
"""

import random
import warnings

import numpy as np
import torch as real

from reference_runtime import describe
from reference_runtime import torch as ours
from reference_runtime.autograd.strided import may_overlap
from reference_runtime.core.geometry import Geometry

STEPS = 16
DTYPES = ["float32"] * 4 + ["float64"] * 3 + ["float16", "bfloat16", "int64", "int32", "bool"]
ERRORS = (RuntimeError, IndexError, TypeError, ValueError)

# `a` and `b` are live tensors, `d` and `e` axes of `a`, `i` an index into it and `n` a number.
VIEWS = [
    *("{a}.transpose({d}, {e})", "{a}.view(-1)", "{a}.reshape(-1)", "{a}.reshape(2, -1)"),
    *("{a}.unsqueeze({d})", "{a}.squeeze()", "{a}.narrow({d}, 1, 1)", "{a}.select({d}, -1)"),
    *("{a}.expand(2, *{a}.shape)", "{a}.unfold({d}, 2, 1)", "{a}.diagonal()", "{a}.flatten()"),
    *("{a}.movedim({d}, {e})", "{a}.unbind({d})[0]", "{a}.split(1, {d})[-1]", "{a}.contiguous()"),
    *("{a}.detach()", "{a}.data", "{a}.clone()", "{a}.to(torch.{dtype})"),
    *["{a}[{i}]"] * 6,
]
VALUES = [
    *("{a} + {b}", "{a} - {b}", "{a} * {b}", "{a} * {n}", "{n} - {a}", "{a} / 2", "-{a}"),
    *("{a} > {b}", "{a}.sum({d})", "{a}.abs()", "{a}.flip({d})", "torch.cat([{a}, {b}])"),
    *("torch.where({a} > 0, {a}, {b})", "torch.maximum({a}, {b})", "{a}.relu()", "{a} * {a}"),
]
WRITES = [
    *("{a}.add_({b})", "{a}.mul_({b})", "{a}.sub_({n})", "{a}.mul_({n})", "{a}.copy_({b})"),
    *("{a}.neg_()", "{a}.zero_()", "{a}.fill_({n})", "{a}.relu_()", "{a}.clamp_(min=0)"),
    *("{a}[{i}] = {n}", "{a}[{i}] = {b}", "{a}[{i}] += {n}", "{a}[{i}] *= {b}"),
    *("{a}.masked_fill_({a} > 0, {n})", "with torch.no_grad(): {a}.add_({b})"),
]
AUTOGRAD = [
    *("{a}.sum().backward()", "{a}.sum().backward(retain_graph=True)"),
    *("({a} * {b}).sum().backward()", "{a}.requires_grad_()", "{a}.grad = None"),
]
BASIC = ["0", "-1", ":", "1:", ":2", "::2", "None", "..."]
ADVANCED = ["[1, 0]", "[-1]", "torch.tensor([[0], [1]])", "True"]


class Program:
    """One program, which ends early where PyTorch leaves the result undefined."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.sides = {"torch": ours}, {"torch": real}
        self.names = []
        self.lines = [f"# seed {seed}"]

    def run(self):
        """Return how many steps were compared. A difference raises, showing the program."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                while len(self.lines) <= STEPS and self._step():
                    pass
            except Exception as error:
                raise AssertionError("\n".join([*self.lines, repr(error)])) from error
        return len(self.lines) - 1

    def _step(self):
        line, operands = self._draw()
        ordered = self._depends_on_order(line, *operands)
        self.lines.append(line)
        mine, theirs = (_attempt(lambda side=side: exec(line, side)) for side in self.sides)
        if ordered and theirs is None:
            return False
        is_write = operands[0] is not None
        if is_write and isinstance(mine, IndexError) and "bounds" in str(mine) and theirs:
            return False  # PyTorch finds a bad index last, once it has written the good ones.
        assert type(mine) is type(theirs), f"runtime: {mine!r}; PyTorch: {theirs!r}"
        if theirs is not None and "backward" in line:
            return False  # Some gradients have been accumulated, in no promised order.
        if theirs is None and line.startswith(f"t{len(self.names)} = "):
            self.names.append(f"t{len(self.names)}")
        return self._compare()

    def _draw(self):
        pick, new = self.random.choice, f"t{len(self.names)} = "
        if len(self.names) < 2 or self.random.random() < 0.08:
            shape = pick([(), (3,), (2, 3), (2, 3), (3, 3), (2, 1, 3), (2, 0)])
            values = [self.random.randint(-3, 3) for _ in range(int(np.prod(shape)))]
            dtype = pick(DTYPES)
            line = f"{new}torch.tensor({values}).view({shape}).to(torch.{dtype}, copy=True)"
            tracked = "float" in dtype and self.random.random() < 0.6
            return line + ".requires_grad_()" * tracked, (None, None)
        a, b = pick(self.names[-4:]), pick(self.names)
        group = pick([VIEWS] * 4 + [VALUES] * 3 + [WRITES] * 3 + [AUTOGRAD])
        template, ndim = pick(group), self.sides[1][a].ndim
        items = [pick(BASIC) for _ in range(self.random.randint(1, max(ndim, 1)))]
        if self.random.random() < 0.3:
            items[self.random.randrange(len(items))] = pick(ADVANCED)
        if items.count("...") > 1:  # PyTorch then reads sizes past the last axis.
            items = ["..."]
        index = f"{a} > 0" if self.random.random() < 0.1 else ", ".join(items)
        d, e = (self.random.randint(-ndim, max(ndim - 1, 0)) for _ in range(2))
        number, dtype = pick([2, -1, 0, 0.5, 3.0]), pick(DTYPES)
        line = template.format(a=a, b=b, d=d, e=e, i=index, n=number, dtype=dtype)
        if group is WRITES:
            return line, (a, b if "{b}" in template else None)
        return (line if group is AUTOGRAD else new + line), (None, None)

    def _depends_on_order(self, line, a, b):
        """Whether a write may read what it has written, which PyTorch does not always detect."""
        target, source = (self.sides[1].get(name) for name in (a, b))
        if target is None:
            return False
        if may_overlap(Geometry(tuple(target.shape), target.stride())):
            return ".fill_(" not in line
        shared = source is not None and _storage(source) == _storage(target)
        return shared and (source is not target or "[" in line)

    def _compare(self):
        """Compare every live tensor. False once the values are too large to be exact."""
        mine, theirs = ([side[name] for name in self.names] for side in self.sides)
        found, expected = list(map(_state, mine)), list(map(_state, theirs))
        grads = [each.grad for each in theirs if each.grad is not None]
        if any(_is_inexact(each) for each in (*theirs, *grads)):
            return False
        if any(each.requires_grad and not each.is_floating_point() for each in theirs):
            return False  # PyTorch's own invariant is broken: `integers[0] = x` can do that.
        for name, ours_state, real_state in zip(self.names, found, expected, strict=True):
            assert ours_state == real_state, f"{name}:\n{ours_state}\n{real_state}"
        assert _groups(mine, id) == _groups(theirs, id)
        assert _groups(mine, lambda t: describe(t).storage_id) == _groups(theirs, _storage)
        return True


def _attempt(action):
    try:
        return action()
    except ERRORS as error:
        return error


def _storage(tensor):
    return tensor.untyped_storage()._cdata


def _is_inexact(tensor):
    values = tensor.detach().double().numpy()
    return not np.all((np.abs(values) <= 32) & (values * 4 % 1 == 0))


def _groups(tensors, key):
    keys = list(map(key, tensors))
    return [keys.index(each) for each in keys]


def _state(tensor):
    is_leaf = _attempt(lambda: tensor.is_leaf)
    grad = tensor.grad
    return (
        (str(tensor.dtype), tuple(tensor.shape), tensor.stride(), tensor.storage_offset()),
        tensor.tolist(),
        (tensor.requires_grad, is_leaf if isinstance(is_leaf, bool) else "stale", tensor._version),
        None if grad is None else (str(grad.dtype), grad.tolist()),
    )
