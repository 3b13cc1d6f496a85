"""Removed functions that read or print text."""

import ast

from codemods.python.upgrades import Call, Calls, Decision, Example, Manual, Rewrite, upgrade

_ENCODING = {"encoding": '"bytes"'}
"""NumPy 2 changed this default of `genfromtxt`, with which text columns were bytes."""
_RECORDS = ".view(numpy.recarray)"


def _doubt(call: Call, defaults: dict[str, str]) -> str | None:
    """`genfromtxt` warns when it has to infer that a column holds bytes."""
    keywords = call.node.keywords if call.node else []
    options = {**defaults, **{each.arg: ast.unparse(each.value) for each in keywords if each.arg}}
    if options.get("dtype") == "None" and options["encoding"] == _ENCODING["encoding"]:
        return 'no column holds text, for which `encoding="bytes"` warns'
    return None


def _reader(name: str, defaults: dict[str, str], view: str, example: str) -> Calls:
    """A wrapper of `genfromtxt` with other defaults."""
    defaults = {**defaults, **_ENCODING}

    def decide(call: Call) -> Decision:
        given = [each.arg for each in call.node.keywords] if call.node else [None]
        if "usemask" in given:
            return Manual("call `numpy.genfromtxt`; masked records are in `numpy.ma.mrecords`")
        doubt = _doubt(call, defaults)
        if None in given:
            entries = ", ".join(f'"{key}": {value}' for key, value in defaults.items())
            helper = (
                f"def _{name}(fname, **kwargs):\n"
                f"    defaults = {{{entries}}}\n"
                f"    return numpy.genfromtxt(fname, **{{**defaults, **kwargs}}){view}\n"
            )
            assumes = " and that ".join(filter(None, ("`usemask` is not passed", doubt)))
            return Rewrite(f"_{name}(fname, **kwargs)", assumes, helper=helper)
        options = "".join(f", {key}={x}" for key, x in defaults.items() if key not in given)
        return Rewrite(f"numpy.genfromtxt(fname, **kwargs{options}){view}", doubt)

    return Calls(
        name=f"numpy/{name}",
        summary=f"`numpy.genfromtxt` with explicit options replaces `numpy.{name}`.",
        calls=[f"numpy.{name}(fname, **kwargs)"],
        decide=decide,
        becomes=["numpy.genfromtxt"],
        examples=[Example(example, "1.19")],
    )


_SOURCE = """
def _source(object, output=None):
    try:
        text = "In file: %s\\n\\n%s" % (inspect.getsourcefile(object), inspect.getsource(object))
    except (OSError, TypeError):
        text = "Not available for this object."
    print(text, file=output)
"""


@upgrade(
    "numpy/source",
    "numpy.source(object, output=None)",
    becomes=["inspect.getsource"],
    examples=[Example("import io\nf = io.StringIO()\nnp.source(len, f)\nf.getvalue()", "1.26")],
)
def source(call: Call) -> Decision:
    """`inspect.getsource` replaces `numpy.source`, but does not print."""
    return Rewrite(f"_source(object{', output' * call.passed('output')})", helper=_SOURCE)


@upgrade(
    "numpy/disp",
    "numpy.disp(mesg, device=None, linefeed=True)",
    examples=[
        Example(
            "import io\nf = io.StringIO()\nnp.disp(ints, f)\nnp.disp('a', f, linefeed=False)\n"
            "for flag in (False, True):\n    np.disp(1, f, flag)\nf.getvalue()",
            "1.26",
        )
    ],
)
def disp(call: Call) -> Decision:
    """`print` replaces `numpy.disp`."""
    ending = call.choose("linefeed", r'"\n"', '""')
    end = "" if call.literal("linefeed") is True else f", end={ending}"
    return f"print(mesg{call.forward(file='device')}{end}, flush=True)"


RULES = [
    _reader(
        "recfromcsv",
        {"delimiter": '","', "names": "True", "dtype": "None", "case_sensitive": '"lower"'},
        _RECORDS,
        "t = np.recfromcsv(['N,X', '1,2.5', '3,-4'])\n"
        "t.n, t.x, np.recfromcsv(['N;X', '1;2', '3;4'], **{'delimiter': ';'}).x",
    ),
    _reader(
        "recfromtxt",
        {"dtype": "None"},
        _RECORDS,
        "np.recfromtxt(['N X', '1 2.5', '3 -4'], names=True).N, "
        "np.recfromtxt(['a 1', 'b 2'], encoding='utf-8').f0.tolist()",
    ),
    _reader("ndfromtxt", {}, "", "np.ndfromtxt(['1,', '3,4'], delimiter=',')"),
    _reader(
        "mafromtxt", {"usemask": "True"}, "", "np.mafromtxt(['1,', '3,4'], delimiter=',').mask"
    ),
]
