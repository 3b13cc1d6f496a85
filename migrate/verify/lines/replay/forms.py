"""What the text of a form says: what it calls, and whether it is safe to evaluate."""

import ast
import builtins
import re
from collections.abc import Iterable
from functools import cached_property

from migrate.verify.lines.site import Form

LIBRARIES = ("torch", "numpy", "cupy")

_PURE_BUILTINS = (
    "abs all any bin bool bytearray bytes callable complex dict divmod enumerate filter float "
    "frozenset hex int isinstance issubclass iter len list map max memoryview min next object pow "
    "range repr reversed round set slice sorted str sum tuple type zip Ellipsis "
    "Exception IndexError RuntimeError TypeError ValueError"
)
BUILTINS = {name: getattr(builtins, name) for name in _PURE_BUILTINS.split()}

_REFUSED = {
    "may have effects outside memory": (
        r"(load|save|dump)(s|txt|z\w*)?|(to|from)_?file|\w*fromtxt|recfromcsv|fromregex|\w*memmap|open|hub"
        r"|DataSource|Repository|ctypes\w*|f2py|distutils|test|testing|info|source|lookfor|who"
        r"|disp|show_\w+|\w*eval|exec\w*|add_(newdoc\w*|docstring)|__(?!\w+__$)\w+"
        r"|__(class|dict|globals|builtins|subclasses|bases?|mro|self|wrapped|getattr\w*)__"
    ),
    "changes a global setting": r"set_(?!diff)\w+|seterr\w*|setbufsize|\w*seed\w*",
    "draws random numbers": r"random|randn?",
    "depends on state that is not recorded": (
        r"grad|grad_fn|backward|retain_grad|register_hook|_version|_?base|flags|data_ptr"
        r"|\w*storage\w*|as_strided_?|byte_bounds|get_printoptions|geterr\w*"
    ),
}
"""By what they do, the attributes and imported names that keep a form off the runtime."""

_NORMWISE = re.compile(
    r"linalg|\w*fft\w*|i?stft|\w*(cholesky|solve|inverse|det|softmax|_loss|entropy|_window)\w*"
    r"|(sym)?eig|svd|qr|geqrf|or[gm]qr|lstsq|gels|gesv|potr[fis]|pstrf|trtrs|btri\w+|lu(_\w+)?"
    r"|matrix_(rank|power|exp)|polyfit|roots|gelu|softplus|(lin|log)space|a?range"
)
_DEVICES = re.compile(r"cpu|cuda(:\d+)?|to|device|is_cuda|(from_)?numpy|\w*Tensor|type(_as)?")


class Unreplayable(Exception):
    """The runtime is no witness. The message says why."""


def refuse_effects(names: Iterable[str]) -> None:
    """Raise `Unreplayable` if one of the attributes could do more than compute a value."""
    for name in names:
        for effect, pattern in _REFUSED.items():
            if re.fullmatch(pattern, name):
                raise Unreplayable(f"`{name}` {effect}")


class Reading:
    """A parsed form."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self.statement = ast.parse(_enclosed(form.code)).body[0]
        self.nodes = [*ast.walk(self.statement), *ast.walk(ast.parse(form.definitions))]
        self.expression = self.statement.value if isinstance(self.statement, ast.Expr) else None

    def dotted(self, node: ast.AST | None) -> str | None:
        """The absolute name of an import, or of an attribute of one."""
        if isinstance(node, ast.Attribute) and (owner := self.dotted(node.value)):
            return f"{owner}.{node.attr}"
        if isinstance(node, ast.Name) and node.id in self.form.imports:
            return self.form.imports[node.id]
        return None

    def named(self) -> tuple[str | None, str]:
        """The absolute name that the form is, and a method such as `copy` if it ends in one."""
        match self.expression:
            case ast.Call(
                ast.Attribute(owner, "copy" | "keys" | "values" | "items" as view), [], []
            ):
                return self.dotted(owner), view
        return self.dotted(self.expression), ""

    @cached_property
    def references(self) -> list[str]:
        """The absolute names that it uses."""
        return [name for node in self.nodes if (name := self.dotted(node))]

    @cached_property
    def modules(self) -> set[str]:
        """The top-level modules that it uses."""
        return {name.partition(".")[0] for name in self.references}

    @cached_property
    def words(self) -> list[str]:
        """Its attributes, and the parts of its imported names below the top level."""
        attributes = [node.attr for node in self.nodes if isinstance(node, ast.Attribute)]
        return attributes + [part for name in self.references for part in name.split(".")[1:]]

    @cached_property
    def call(self) -> ast.Call | None:
        """The call whose result, or a field of it, is the form's."""
        node = self.expression
        while isinstance(node, ast.Subscript | ast.Attribute):
            node = node.value
        return node if isinstance(node, ast.Call) else None

    @cached_property
    def function(self) -> str:
        """The absolute name of the function in `call`, or the bare name of a method."""
        if self.call is None:
            return ""
        return self.dotted(self.call.func) or getattr(self.call.func, "attr", "")

    @cached_property
    def legacy_arguments(self) -> list[ast.expr]:
        """Those of a call such as `torch.FloatTensor(...)`, which may be sizes or data."""
        is_legacy = re.fullmatch(r"(torch\.(cuda\.)?\w*Tensor)|new", self.function)
        return self.call.args if self.call and is_legacy else []

    @cached_property
    def rounds_normwise(self) -> bool:
        """Whether an element's rounding error follows the largest element and not its own size."""
        return any(map(_NORMWISE.fullmatch, self.words))

    @cached_property
    def names_devices(self) -> bool:
        """Whether its meaning may depend on where the operands are."""
        keywords = [node.arg or "" for node in self.nodes if isinstance(node, ast.keyword)]
        return any(map(_DEVICES.fullmatch, [*self.words, *keywords]))

    def require_pure(self) -> None:
        """Raise `Unreplayable` unless the form only computes, and only with the libraries."""
        if others := sorted(self.modules - {*LIBRARIES, "math", "builtins"}):
            raise Unreplayable(f"the runtime does not have `{others[0]}`")
        if any(isinstance(node, ast.Import | ast.ImportFrom) for node in self.nodes):
            raise Unreplayable("it imports a module")
        if any(isinstance(node, ast.Name) and node.id.startswith("__") for node in self.nodes):
            raise Unreplayable("it uses a name of the interpreter's own")
        refuse_effects(self.words)


def _enclosed(code: str) -> str:
    """Put an expression in parentheses, since its lines may have relied on ones around it."""
    try:
        ast.parse(code)
    except SyntaxError:
        return f"({code}\n)"
    return code
