"""The ways to write a conversion, and the signatures that take it over."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import projects
from tests.codemods.refactorings.move_unwrap.library import build, move, move_faithfully, refusal

SPREAD = "return kernel(*[unwrap(a) for a in args])"
ALL_ARGUMENTS = [
    SPREAD,
    "return kernel(*(unwrap(a) for a in args))",
    "return kernel(*map(unwrap, args))",
    "return kernel(*tuple(unwrap(a) if isinstance(a, Box) else a for a in args))",
    "args = list(map(unwrap, args))\nreturn kernel(*args)",
    "raw = [unwrap(a) for a in args]\nassert len(raw)\nreturn kernel(*tuple(raw))",
    "raw = []\nfor a in args:\n    raw.append(unwrap(a))\nreturn kernel(*raw)",
    "raw = []\nfor a in args:\n    if isinstance(a, Box):\n        a = unwrap(a)\n"
    "    raw.append(a)\nreturn kernel(*raw)",
    "raw = []\nfor a in args:\n    if not isinstance(a, Box):\n        raw.append(a)\n"
    "        continue\n    plain = unwrap(a)\n    raw += [plain]\nreturn kernel(*raw)",
    "raw = []\nfor a in args:\n    assert a is not None\n    raw.append(unwrap(a))\n"
    "return kernel(*raw)",
    "raw = []\nfor a in args:\n    if isinstance(a, Box):\n        if not a.value:\n"
    "            raise ValueError\n        a = unwrap(a)\n    raw.append(a)\nreturn kernel(*raw)",
    "args = list(args)\nfor i in range(len(args)):\n    args[i] = unwrap(args[i])\n"
    "return kernel(*args)",
    "args = list(args)\nfor i, a in enumerate(args):\n    if isinstance(a, Box):\n"
    "        args[i] = unwrap(a)\nreturn kernel(*args)",
    "raw = [None] * len(args)\nfor i, a in enumerate(args):\n    raw[i] = unwrap(a)\n"
    "return kernel(*raw)",
    "raw = [unwrap(a) for a in args]\nreturn kernel(raw[0], *raw[1:])",
    "raw = [unwrap(a) for a in args]\nif name:\n    return kernel(*raw)\nreturn kernel(*raw)",
]
SIGNATURES = ["x, y", "*args", "a, *rest", "x, /, y, z=None", "x, y=5, z=(), *, w=1"]


def native_sees(root, arguments="Box(1), Box(2)"):
    text = f"from boxes import Box\nfrom dispatch import call\nprint(call('native', {arguments}))"
    (root / "other.py").write_text(text)
    return projects.output(root, "other.py")


@pytest.mark.parametrize("body", ALL_ARGUMENTS)
@pytest.mark.parametrize("signature", ["x, y", "a, *rest"])
def test_every_argument(tmp_path, body, signature):
    build(tmp_path, body, signature, "Box(1), Box(2); Box(1), 7")
    outcome = move_faithfully(tmp_path)
    assert native_sees(tmp_path) == "((Box(1), Box(2)), {})\n"
    assert "unwrap" not in (tmp_path / "dispatch.py").read_text()
    assert outcome.notes == (
        "`kernels.native` now receives unconverted values from `call`.",
        "Any other target of the call `kernel(...)` now receives unconverted values from `call`.",
    )


@pytest.mark.parametrize(
    "body",
    [
        "return kernel(unwrap(a), unwrap(b), 3)",
        "return kernel(y=unwrap(b), x=unwrap(a), alpha=3)",
        "b = unwrap(b)\na = unwrap(a)\nreturn kernel(a, b, 3)",
        "a, b = unwrap(a), unwrap(b)\nreturn kernel(a, b)",
        "raw = unwrap(a)\nreturn kernel(raw, b)",
        "out = []\nfor t in (a, b):\n    out.append(kernel(unwrap(t), 1))\nreturn out",
        "out = []\nfor t in (a, b):\n    t = unwrap(t)\n    out.append(kernel(t, 1))\nreturn out",
        "a, b = map(unwrap, (a, b))\nreturn kernel(a, b)",
        "p, q = [unwrap(t) for t in (a, b)]\nreturn kernel(p, q)",
        "both = [unwrap(a), unwrap(b)]\nreturn kernel(*both)",
        "return kernel((unwrap(a), unwrap(b)), {'k': unwrap(b)})",
        "raw = unwrap(a)\na = 5\nreturn kernel(raw, a)",
        "if isinstance(a, Box):\n    a = unwrap(a)\nreturn kernel(a, y=b)",
        "if a is None:\n    raw = 0\nelse:\n    raw = unwrap(a)\nreturn kernel(raw, b)",
        "return kernel(unwrap([a, b][0]), *[b])",
        "return kernel(*[b], unwrap(a), alpha=1)",
        "return kernel([unwrap(t) for t in (a, b)], tuple(map(unwrap, [a])))",
    ],
)
def test_single_arguments(tmp_path, body):
    build(tmp_path, body, "x, y, alpha=1", header="name, a, b")
    move_faithfully(tmp_path)
    assert "plain" not in native_sees(tmp_path)


@pytest.mark.parametrize(
    "keywords",
    [
        "kwargs = {k: unwrap(v) for k, v in kwargs.items()}",
        "kwargs = dict((k, unwrap(v)) for k, v in kwargs.items())",
        "kwargs = {k: unwrap(kwargs[k]) for k in kwargs}",
        "for k in kwargs:\n    kwargs[k] = unwrap(kwargs[k])",
        "for k, v in kwargs.items():\n    kwargs[k] = unwrap(v)",
    ],
)
@pytest.mark.parametrize("signature", ["x, y=None, *, z=4", "*args, **options"])
def test_keywords(tmp_path, keywords, signature):
    body = f"args = [unwrap(a) for a in args]\n{keywords}\nreturn kernel(*args, **kwargs)"
    calls = "Box(1); x=Box(1), y=Box(2); Box(1), z=4"
    build(tmp_path, body, signature, calls, "name, *args, **kwargs")
    move_faithfully(tmp_path)
    assert native_sees(tmp_path, "k=Box(1)") == "((), {'k': Box(1)})\n"


@pytest.mark.parametrize(
    "body",
    [
        "stack = [unwrap(v) for v in stack]\nkernel(stack)\nreturn stack",
        "for i, v in enumerate(stack):\n    stack[i] = unwrap(v)\nkernel(stack)\nreturn stack",
        "stack[:] = map(unwrap, stack)\nkernel(stack)\nreturn stack",
        "kernel([unwrap(v) for v in stack])\nreturn stack",
    ],
)
def test_a_stack_that_the_callee_changes(tmp_path, body):
    build(tmp_path, body, "values", "[Box(1), Box(2)]", "name, stack")
    kernels = tmp_path / "kernels.py"
    kernels.write_text(kernels.read_text().replace("return sorted", "values.pop()\n    sorted"))
    move_faithfully(tmp_path)


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_function_that_descends_into_containers(tmp_path, signature):
    build(tmp_path, "return kernel(*soft(args))", signature, "Box(1), [Box(2)]")
    move_faithfully(tmp_path, "soft")
    assert "is not None" not in (tmp_path / "kernels.py").read_text()


@settings(max_examples=25)
@given(
    st.sampled_from(ALL_ARGUMENTS),
    st.sampled_from(SIGNATURES),
    st.lists(st.sampled_from(["Box(1)", "5", "[Box(2)]"]), min_size=2, max_size=2),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["    ", "\t", "  "]),
)
def test_any_form_signature_and_layout(tmp_path_factory, body, signature, values, newline, unit):
    root = tmp_path_factory.mktemp("project")
    build(root, body, signature, ", ".join(values))
    for path in root.glob("*.py"):
        path.write_bytes(path.read_text().replace("    ", unit).replace("\n", newline).encode())
    move_faithfully(root)
    for text in projects.snapshot(root).values():
        assert text.count("\n") == text.count(newline)
        assert unit != "\t" or "\n " not in text


def test_the_result_reads_well(tmp_path):
    build(tmp_path, "# Kernels take plain values.\n" + ALL_ARGUMENTS[6], "x, bias=None")
    move_faithfully(tmp_path)
    files = projects.snapshot(tmp_path)
    assert files["dispatch.py"].endswith("# Kernels take plain values.\n    return kernel(*args)\n")
    assert files["kernels.py"].startswith(
        "from boxes import unwrap\n\n\ndef legacy(x, bias=None):\n"
        '    """Needs plain values."""\n'
        "    x = unwrap(x)\n    if bias is not None:\n        bias = unwrap(bias)\n    return"
    )


def test_a_conversion_for_the_callers_own_use_stays(tmp_path):
    build(tmp_path, "print(unwrap(args[0]))\n" + SPREAD)
    move_faithfully(tmp_path)
    assert "print(unwrap(args[0]))" in (tmp_path / "dispatch.py").read_text()


def test_a_conversion_of_the_result_stays(tmp_path):
    build(tmp_path, "result = kernel(*map(unwrap, args))\nreturn soft(unwrap(result))")
    assert "on line 8 of `call` stays" in move_faithfully(tmp_path).notes[-1]


def test_a_conversion_that_came_back_is_removed_again(tmp_path):
    build(tmp_path, SPREAD)
    old = (tmp_path / "dispatch.py").read_text()
    move(tmp_path)
    done = projects.snapshot(tmp_path)
    (tmp_path / "dispatch.py").write_text(old)
    move(tmp_path)
    assert projects.snapshot(tmp_path) == done


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raw = unwrap(args[0])\nprint(raw)\nreturn kernel(raw, 1)", "itself uses"),
        ("raw = unwrap(args[0])\nreturn kernel(raw, raw[0])", "itself uses"),
        ("r = unwrap(args[0])\nkey = soft(r)\nreturn KERNELS[key](r, 1)", "itself uses"),
        ("r = unwrap(args[0])\nif soft(r):\n    return kernel(r, 1)", "itself uses"),
        ("r = [unwrap(a) for a in args]\nkernel(r, 1)\nkernel(r, 2)", "several calls"),
        ("return kernel(*[unwrap(a) for a in args if a])", "drops elements"),
        ("r = []\nfor a in args:\n    if a:\n        r.append(unwrap(a))\nkernel(*r)", "drops"),
        ("r = [1]\nfor a in args:\n    r.append(unwrap(a))\nkernel(*r)", "may hold more"),
        ("return kernel(*[unwrap(a, name) for a in args])", "needs `name`"),
        ("return kernel(*[unwrap(a) if name else a for a in args])", "needs `name`"),
        ("a, b = args\nif name:\n    a = unwrap(a)\nreturn kernel(a, b)", "some of the paths"),
        ("a, b = args\nfor _ in name:\n    a = unwrap(a)\n    kernel(a, b)", "some of the paths"),
        ("return kernel(*args, *map(unwrap, args))", "converted and other values"),
        ("a, b = args\nkernel(unwrap(a), b)\nkernel(a, unwrap(b))", "differently"),
        ("if not name:\n    return kernel(*args)\n" + SPREAD, "may reach `legacy` too"),
        ("return kernel(unwrap(args[0]))", "No call in `call`"),
        ("return kernel(unwrap(args[0]) + 1, 2)", "not visibly an argument"),
        (
            "r = []\nfor a in args:\n    a = unwrap(a)\n    print(a)\n    r.append(a)\nkernel(*r)",
            "tied up",
        ),
    ],
)
def test_refusals(tmp_path, body, reason):
    build(tmp_path, body)
    assert reason in refusal(tmp_path)


def test_a_list_that_is_converted_in_place_must_be_the_callers_alone(tmp_path):
    body = "for i, v in enumerate(stack):\n    stack[i] = unwrap(v)\nreturn kernel(*stack)"
    build(tmp_path, body, arguments="kept := [1, 2]", header="name, stack")
    assert "where others may see them" in refusal(tmp_path)
    build(tmp_path, body, arguments="[1, 2]", header="name, stack")
    move_faithfully(tmp_path)


def test_keywords_that_were_never_converted(tmp_path):
    body = "return kernel(*map(unwrap, args), **kwargs)"
    build(tmp_path, body, arguments="Box(1), y=Box(2)", header="name, *args, **kwargs")
    assert "`y` is passed by keyword" in refusal(tmp_path)
    build(tmp_path, body, header="name, *args, **kwargs")
    move_faithfully(tmp_path)
