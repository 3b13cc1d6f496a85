"""Evaluates a form on the runtime, and leaves no trace of it."""

import ast
import copy
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from migrate.verify.lines.observed import Array, Behaviour, Call, Raised, arrays
from migrate.verify.lines.replay.capturing import Capture
from migrate.verify.lines.replay.forms import BUILTINS, Reading, Unreplayable
from migrate.verify.lines.replay.names import resolve
from migrate.verify.lines.replay.rebuilding import Disturbance, Rebuilder, has_byte_masks
from reference_runtime import Tensor, release, torch
from reference_runtime.backends import global_context

_RESULT, _WHOLE = "<result>", "<whole>"
_GAPS = (AttributeError, ImportError, MemoryError, NameError, NotImplementedError, TypeError)
"""What the runtime raises for a name, a keyword or a kind of argument that it does not know."""


@dataclass(frozen=True)
class Replayed:
    """One evaluation, whose autograd graph is still there."""

    behaviour: Behaviour
    whole: object
    """The result of the form's call, before a field of it was selected."""
    originals: Mapping[Array, Any]
    leaves: list[Tensor | None]
    """One for each of `arrays(operands)`."""
    has_byte_masks: bool

    def gradients(self, output: Array, cotangent: NDArray[Any]) -> list[NDArray[Any] | None]:
        """The weighted derivative of a tensor in the result, for each of `arrays(operands)`."""
        tensor = self.originals[output]
        wanted = [leaf for leaf in self.leaves if leaf is not None]
        weights = torch.tensor(np.array(cotangent), dtype=tensor.dtype, device=tensor.device)
        try:
            found = iter(torch.autograd.grad(tensor, wanted, weights, True, allow_unused=True))
        except RuntimeError as error:
            raise Unreplayable(f"the runtime cannot differentiate it: {error}") from error
        each = (None if leaf is None else next(found) for leaf in self.leaves)
        return [None if gradient is None else gradient.numpy(force=True) for gradient in each]


def evaluate(
    form: Reading,
    call: Call,
    releases: Mapping[str, str],
    backend: str,
    disturb: Disturbance | None = None,
) -> Replayed:
    """Run a form on fresh copies of the operands, or raise `Unreplayable`."""
    form.require_pure()
    device = None if form.names_devices else {"numpy": "cpu", "cupy": "cuda"}[backend]
    with _isolated(call, releases, device or "cpu"):
        for name in form.references:
            resolve(name)
        scope = {name: resolve(target) for name, target in _used_imports(form)}
        try:
            rebuilder = Rebuilder(call.operands, device, disturb)
            scope |= rebuilder.value(dict(call.operands))
        except (RuntimeError, TypeError, ValueError) as error:
            raise Unreplayable(f"the runtime cannot rebuild an operand: {error}") from error
        raised = _run(form, scope)
        capture = Capture()
        result = raised or capture.value(scope.get(_RESULT))
        after = {name: capture.value(scope[name]) for name in call.operands if name in scope}
        whole = capture.value(scope.get(_WHOLE))
        leaves = [rebuilder.leaves.get(each) for each in arrays(call.operands)]
        return Replayed(
            Behaviour(result, after), whole, capture.originals, leaves, has_byte_masks()
        )


def _used_imports(form: Reading) -> list[tuple[str, str]]:
    return [(name, x) for name, x in form.form.imports.items() if x in form.references]


def _run(form: Reading, scope: dict[str, Any]) -> Raised | None:
    try:
        exec(_compiled(form), _with_builtins(scope))
    except Exception as error:
        message = str(error)
        if isinstance(error, _GAPS) or "has been removed" in message or "CuPy" in message:
            raise Unreplayable(f"the runtime cannot evaluate it: {message}") from error
        return Raised(tuple(each.__name__ for each in type(error).__mro__), message)
    return None


def _with_builtins(scope: dict[str, Any]) -> dict[str, Any]:
    # NumPy's methods import their Python parts through the builtins of the calling frame.
    scope["__builtins__"] = {**BUILTINS, "__import__": __import__}
    return scope


@cache
def _compiled(form: Reading) -> CodeType:
    """The form as statements that store its result, and that of its call, in the scope."""
    copies: dict[int, Any] = {}
    statement = copy.deepcopy(form.statement, copies)
    if isinstance(statement, ast.Expr):
        for node in ast.walk(statement):
            if form.call and getattr(node, "value", None) is copies[id(form.call)]:
                vars(node)["value"] = _stored(_WHOLE, copies[id(form.call)])
                break
        statement.value = _stored(_RESULT, statement.value)
    module = ast.Module([*ast.parse(form.form.definitions).body, statement], [])
    return compile(ast.fix_missing_locations(module), "<form>", "exec")


def _stored(name: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(name, ast.Store()), value)


@contextmanager
def _isolated(call: Call, releases: Mapping[str, str], device: str) -> Iterator[None]:
    """Take on the settings of the call, and put everything back. Random draws are refused."""
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(np.errstate(all="ignore"))
        stack.enter_context(torch.set_grad_enabled(call.grad_enabled))
        stack.callback(torch.set_default_device, torch.get_default_device())
        torch.set_default_device(device)
        if (dtype := resolve(f"torch.{call.default_dtype}")) is not torch.get_default_dtype():
            stack.callback(torch.set_default_dtype, torch.get_default_dtype())
            torch.set_default_dtype(dtype)
        stream = global_context().default_generator(device)
        draws = stream.draws
        stack.callback(setattr, stream, "draws", draws)
        stack.enter_context(release(**releases))
        yield
        if stream.draws != draws:
            raise Unreplayable("it draws random numbers")
