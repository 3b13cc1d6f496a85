"""Mixed precision, which moved to `torch.amp` and names its device."""

import ast

from codemods.python.functions import last_name
from codemods.python.module import Module
from codemods.python.upgrades import Call, Decision, Example, Fate, Manual, Rewrite
from codemods.python.upgrades.moved import Moved

_DEVICES = ("cuda", "cpu")
_AUTOCAST_FORMS = ("", "enabled, /, ", "enabled, dtype, /, ", "enabled, dtype, cache_enabled, /, ")
_TYPE_TESTS = ("isinstance", "issubclass")


def _device(function: str) -> str:
    return function.split(".")[1]


def _autocast(call: Call) -> Decision:
    keywords = call.forward(*call.signature.named)
    return f'torch.amp.autocast("{_device(call.signature.function)}"{keywords}, **options)'


def _scaler(call: Call) -> Decision:
    return f'torch.amp.GradScaler("{_device(call.signature.function)}", *args, **options)'


def _names_a_type(module: Module, node: ast.AST) -> bool:
    """Whether the class stands in an annotation or a type test."""
    parent = module.parent(node)
    if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
        return True
    if isinstance(parent, ast.Call):
        return last_name(parent) in _TYPE_TESTS and node in parent.args[1:]
    is_part = isinstance(parent, ast.Tuple | ast.Subscript | ast.BinOp)
    return is_part and _names_a_type(module, parent)


def _class_as_value(old: str, module: Module, node: ast.expr) -> str | Rewrite | Manual:
    device, name = _device(old), old.rpartition(".")[2]
    new, by_keyword = f"torch.amp.{name}", "its arguments are passed by keyword"
    if _names_a_type(module, node):
        return new
    if not isinstance(module.parent(node), ast.ClassDef):
        if name == "GradScaler":
            return f'functools.partial({new}, "{device}")'
        return Rewrite(f'functools.partial({new}, "{device}")', by_keyword)
    if (device, name) == ("cuda", "GradScaler"):
        return Rewrite(new, by_keyword)
    return Manual(f'derive from `{new}`, and give its constructor "{device}" and then keywords')


_HOOKS = Example(
    "class Square(torch.autograd.Function):\n"
    "    @staticmethod\n"
    "    @torch.cuda.amp.custom_fwd(cast_inputs=torch.float32)\n"
    "    def forward(ctx, x):\n"
    "        ctx.save_for_backward(x)\n"
    "        return x * x\n"
    "    @staticmethod\n"
    "    @torch.cuda.amp.custom_bwd\n"
    "    def backward(ctx, grad):\n"
    "        return 2 * grad * ctx.saved_tensors[0]\n"
    "Square.apply(v.requires_grad_()).sum().backward()\n"
    "v.grad",
    "1.7",
)

autocast = Moved(
    name="torch/autocast",
    summary="`torch.amp.autocast` takes the device first, and `enabled` by keyword.",
    calls=[
        f"torch.{device}.amp.{home}autocast({form}**options)"
        for device in _DEVICES
        for home in ("", "autocast_mode.")
        for form in _AUTOCAST_FORMS
    ],
    decide=_autocast,
    as_value=_class_as_value,
    fate=Fate.DEPRECATED,
    needs="1.12",
    becomes=["torch.amp.autocast", "torch.autocast"],
    examples=[
        Example("with torch.cuda.amp.autocast(False):\n    x = A @ B\nx", "1.7"),
        Example(
            "@torch.cuda.amp.autocast(enabled=False)\n"
            "def product():\n"
            "    return A @ B, torch.is_autocast_enabled()\n"
            "product()",
            "1.7",
        ),
    ],
)

scaler = Moved(
    name="torch/GradScaler",
    summary="`torch.amp.GradScaler` takes the device first.",
    calls=[
        f"torch.{device}.amp.{home}GradScaler(*args, **options)"
        for device in _DEVICES
        for home in ("", "grad_scaler.")
    ],
    decide=_scaler,
    as_value=_class_as_value,
    fate=Fate.DEPRECATED,
    needs="2.3",
    becomes=["torch.amp.GradScaler"],
    examples=[
        Example(
            "scaler = torch.cuda.amp.GradScaler(8.0, 2.0, 0.5, 10, False)\n"
            "scaler.scale(v), scaler.is_enabled(), isinstance(scaler, torch.cuda.amp.GradScaler)",
            "1.7",
        )
    ],
)

RULES = [
    Moved(
        name=f"torch/{name}",
        summary=f"`torch.amp.{name}` takes a `device_type`.",
        calls=[f"torch.cuda.amp.{home}{name}(*args, **options)" for home in ("", "autocast_mode.")],
        decide=f'torch.amp.{name}(*args, device_type="cuda", **options)',
        as_value=f'torch.amp.{name}(device_type="cuda")',
        fate=Fate.DEPRECATED,
        needs="2.4",
        becomes=[f"torch.amp.{name}"],
        examples=[_HOOKS],
    )
    for name in ("custom_fwd", "custom_bwd")
]
