"""The Fourier transforms that took and gave pairs of reals, before the module `torch.fft`."""

import ast
from collections.abc import Callable
from functools import partial

from codemods.python.upgrades import COMPUTED, Call, Calls, Decision, Example, Fate, Manual, Rewrite

AS_COMPLEX = "torch.complex(*input.unbind(-1))"
"""Unlike `torch.view_as_complex`, this takes pairs with any strides."""

_IRFFT = '''
def _irfft(input, signal_ndim, normalized=False, onesided=True, signal_sizes=None):
    """The real signal of a spectrum in (real, imaginary) pairs. Its default length is odd."""
    spectrum = torch.complex(*input.unbind(-1))
    sizes = list(signal_sizes or spectrum.shape[-signal_ndim:])
    if onesided and not signal_sizes:
        sizes[-1] = 2 * sizes[-1] - 1
    norm = "ortho" if normalized else None
    return torch.fft.irfftn(spectrum, sizes, norm=norm).contiguous()
'''
_CUBE = "X = torch.arange(48.0).sin().view(2, 3, 4, 2)\n"


def _norm(call: Call) -> str:
    norm = call.choose("normalized", '"ortho"', "None")
    return "" if norm == "None" else f", norm={norm}"


def _dense(call: Call, one_signal: int) -> str:
    """The old results were contiguous. The new ones keep the order of the input's strides."""
    return "" if call.facts("input").ndim == one_signal else ".contiguous()"


def _axes(call: Call) -> tuple[str, str]:
    """The suffix of the function for so many dimensions, and its `dim` argument."""
    if (ndim := call.literal("signal_ndim")) is COMPUTED:
        return "n", ", dim=tuple(range(-signal_ndim, 0))"
    if ndim in (1, 2):
        return "" if ndim == 1 else "2", ""
    return "n", ", dim=(-3, -2, -1)"


def _complex_to_complex(name: str, call: Call) -> Decision:
    suffix, dim = _axes(call)
    transform = f"torch.fft.{name}{suffix}({AS_COMPLEX}{dim}{_norm(call)})"
    return f"torch.view_as_real({transform}){_dense(call, 2)}"


def _real_to_complex(call: Call) -> Decision:
    suffix, dim = _axes(call)
    function = call.choose("onesided", f"torch.fft.rfft{suffix}", f"torch.fft.fft{suffix}")
    if call.literal("onesided") is COMPUTED:
        function = f"({function})"
    return f"torch.view_as_real({function}(input{dim}{_norm(call)})){_dense(call, 1)}"


def _complex_to_real(call: Call) -> Decision:
    match call.argument("signal_sizes"):
        case (
            ast.Tuple([_, *_])
            | ast.List([_, *_])
            | ast.Attribute(attr="shape")
            | ast.Subscript(ast.Attribute(attr="shape"))
        ):
            return f"torch.fft.irfftn({AS_COMPLEX}, s=signal_sizes{_norm(call)}){_dense(call, 2)}"
    options = call.forward("normalized", "onesided", "signal_sizes")
    if call.node is None:
        options = ", normalized, onesided, signal_sizes"
    return Rewrite(f"_irfft(input, signal_ndim{options})", helper=_IRFFT)


def _for_tensors(decide: Callable[[Call], Decision], call: Call) -> Decision:
    """An unknown receiver is likely a tensor if the call counts dimensions, as in `x.fft(2)`."""
    if call.signature.star:
        return Manual("write out the arguments, then run again")
    is_unknown = call.is_method and call.facts("input").family != "torch"
    return None if is_unknown and call.literal("signal_ndim") not in (1, 2, 3) else decide(call)


def _rule(word: str, options: str, decide: Callable[[Call], Decision], *examples: str) -> Calls:
    signature = f"{word}(input, signal_ndim, normalized=False{options})"
    # The name `torch.fft` stays as a module, so only calls are sites: any call at all.
    any_call = ["torch.fft(*args, **kwargs)"] if word == "fft" else []
    return Calls(
        name=f"torch/{word}",
        summary=f"The function `{word}` became `torch.fft.{word}`, which works on complex tensors "
        "and takes no count of dimensions.",
        calls=[f"torch.{signature}", *any_call, f"torch.Tensor.{signature}"],
        decide=partial(_for_tensors, decide),
        fate=Fate.REJECTED if any_call else Fate.REMOVED,
        needs="1.8",
        becomes=[f"torch.fft.{word}{suffix}" for suffix in ("", "2", "n")],
        distinctive=True,
        examples=[Example(_CUBE + each, "1.7") for each in examples],
    )


RULES = [
    _rule(
        "fft",
        "",
        partial(_complex_to_complex, "fft"),
        "torch.fft(TALL, 1), WIDE.t().fft(1, normalized=True), torch.fft(X, 2), X.fft(3)",
        "[torch.fft(X, d, d == 2) for d in (1, 2, 3)]",
    ),
    _rule(
        "ifft",
        "",
        partial(_complex_to_complex, "ifft"),
        "torch.ifft(WIDE.t(), 1), X.ifft(2, True), torch.ifft(X.view(-1)[1:9].view(4, 2), 1)",
    ),
    _rule(
        "rfft",
        ", onesided=True",
        _real_to_complex,
        "torch.rfft(v, 1), TALL.rfft(2, onesided=False), torch.rfft(X, 3, normalized=True)",
        "[torch.rfft(X, d, not f, f) for d in (1, 2) for f in (True, False)]",
        "torch.rfft(X.transpose(0, 1), 1).view(-1)",
    ),
    _rule(
        "irfft",
        ", onesided=True, signal_sizes=None",
        _complex_to_real,
        "torch.irfft(TALL, 1), WIDE.t().irfft(1, onesided=False), torch.irfft(TALL, 1, True)",
        "torch.irfft(TALL, 1, signal_sizes=(6,)), torch.irfft(TALL, 1, signal_sizes=())",
        "torch.irfft(torch.rfft(X, 2, True), 2, True, signal_sizes=X.shape[-2:])",
        "[torch.irfft(torch.rfft(A, 2, onesided=f), 2, onesided=f) for f in (True, False)]",
    ),
]
