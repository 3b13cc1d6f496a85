"""The short-time Fourier transform and its inverse, which now work on complex tensors only."""

import ast

from codemods.packs.torch.fourier import AS_COMPLEX
from codemods.python.upgrades import COMPUTED, Call, Decision, Example, Fate, Rewrite, upgrade

_FRAMES = "input, n_fft, hop_length=None, win_length=None, window=None, center=True"
_STFT = (
    f"stft({_FRAMES}, pad_mode='reflect', normalized=False, onesided=None, return_complex=None, "
    "align_to_window=None)"
)
_ISTFT = f"istft({_FRAMES}, normalized=False, onesided=None, length=None, return_complex=False)"
_ENSURE_COMPLEX = '''
def _ensure_complex(spectrum):
    """A complex tensor as it is; (real, imaginary) pairs as a complex tensor."""
    return spectrum if spectrum.is_complex() else torch.complex(*spectrum.unbind(-1))
'''
_SIGNAL = "x = torch.arange(48.0).sin().view(2, 24)\nhann = torch.hann_window(8)\n"


def _arguments(call: Call, real: str, **replaced: str) -> str:
    """The arguments as they are written, but for those that are replaced or added.

    A missing window is spelled out, since that gives a warning now. It is made like `real`.
    """
    assert call.bound is not None
    if call.literal("window") is None:
        lengths = {None: "n_fft", COMPUTED: "win_length or n_fft"}
        length = lengths.get(call.literal("win_length"), "win_length")
        replaced = {"window": f"{real}.new_ones({length})", **replaced}
    passed = sorted(call.bound.single, key=call.bound.single.__getitem__)
    return ", ".join(
        f"{name}=" * (call.by_keyword(name) or name not in passed) + replaced.get(name, name)
        for name in dict.fromkeys([*passed, *replaced])
    )


@upgrade(
    "torch/stft",
    f"torch.{_STFT}",
    "torch.stft(*args, **kwargs)",
    f"torch.Tensor.{_STFT}",
    fate=Fate.REJECTED,
    needs="1.12",
    examples=[
        Example(_SIGNAL + "torch.stft(x, 8), TALL.double().view(-1).stft(8, 2, 6)", "1.4"),
        Example(_SIGNAL + "torch.stft(x, n_fft=8, window=hann, onesided=False)", "1.7"),
        Example(_SIGNAL + "torch.stft(x, 8, window=hann, return_complex=False)", "1.7"),
        Example(_SIGNAL + "options = {'window': hann}\ntorch.stft(x, 8, **options)", "1.4"),
    ],
)
def stft(call: Call) -> Decision:
    """`stft` needs `return_complex=True`; `torch.view_as_real` gives the old layout."""
    is_old = call.releases.predates("torch", "1.7")
    if call.signature.star:
        if not is_old or call.by_keyword("return_complex"):
            return None
        return "torch.view_as_real(torch.stft(*args, **kwargs, return_complex=True))"
    wanted, kind = call.literal("return_complex"), call.facts("input").kind
    if wanted is None and "complex" in (kind, call.facts("window").kind):
        return None
    if wanted is not None and wanted is not False:
        return None
    transform = f"torch.stft({_arguments(call, 'input', return_complex='True')})"
    is_real = wanted is False or kind == "float" or call.releases.predates("torch", "1.8")
    return Rewrite(f"torch.view_as_real({transform})", None if is_real else "the signal is real")


def _producer(call: Call) -> str:
    """The last name of the function whose result is the input."""
    match call.argument("input"):
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


@upgrade(
    "torch/istft",
    f"torch.{_ISTFT}",
    f"torch.Tensor.{_ISTFT}",
    fate=Fate.REJECTED,
    needs="1.12",
    examples=[
        Example(_SIGNAL + "torch.istft(torch.stft(x, 8, window=hann), 8, window=hann)", "1.7"),
        Example(
            _SIGNAL + "def signal(S):\n    return torch.istft(S, 8, hop_length=2, length=20)\n\n"
            "signal(torch.stft(x, 8))",
            "1.7",
        ),
    ],
)
def istft(call: Call) -> Decision:
    """`istft` takes a complex tensor where it took (real, imaginary) pairs."""
    kind, producer = call.facts("input").kind, _producer(call)
    if kind == "complex" or producer == "stft" or "complex" in producer:
        return None
    if kind == "float" or producer == "view_as_real":
        return f"torch.istft({_arguments(call, 'input', input=AS_COMPLEX)})"
    if not call.releases.predates("torch", "2.0"):
        return None
    template = f"torch.istft({_arguments(call, 'input.real', input='_ensure_complex(input)')})"
    return Rewrite(template, helper=_ENSURE_COMPLEX)
