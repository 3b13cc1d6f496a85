"""What op_db's samples leave out: special values, kinks, Python numbers, and dtype queries."""

import itertools
import math
import operator

import numpy as np
import pytest

from reference_runtime.ops.pointwise.error_function import erf, erfc
from tests.reference_runtime.oracle import DTYPES, agree, sample

FINITE = [0.0, -0.0, 1e-20, 1e-4, -0.3, 0.5, 0.999, 1, -1, 1.1, 1.9, 2, 2.5, -3.7, 12, 25, -25, 501]
VALUES = [*FINITE, math.inf, -math.inf, math.nan]


def run(program, t, **names):
    return eval(program, {"t": t, "math": math, "operator": operator, **names})


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_one_operand_at_special_values(dtype):
    names = [
        *("sign", "signbit", "angle", "round", "frac", "rsqrt", "sigmoid", "logit", "sinc"),
        *("nan_to_num", "erf", "erfc", "erfinv", "lgamma", "digamma", "i0", "special.i1e"),
        *("special.modified_bessel_k0", "special.scaled_modified_bessel_k1"),
        *("special.entr", "special.erfcx", "special.ndtri", "special.log_ndtr"),
    ]
    for name in names:
        function = operator.attrgetter(name)
        agree(lambda t, f=function: f(t)(t.tensor(VALUES, dtype=getattr(t, dtype))))


@pytest.mark.parametrize(
    "name",
    [
        "pow",
        "remainder",
        "maximum",
        "fmin",
        "clamp_min",
        "xlogy",
        "heaviside",
        "isclose",
        "complex",
    ],
)
def test_two_operands_at_special_values(name):
    agree(lambda t: getattr(t, name)(t.tensor(VALUES)[:, None], t.tensor(VALUES)))


@pytest.mark.parametrize(
    "program",
    [
        *("x.abs() + y", "x.maximum(y)", "x.minimum(y)", "x.fmax(y)", "x.fmin(y)", "x.atan2(y)"),
        *("x.clamp(0, 1) + y", "x.clamp(y, y * 2)", "x.clamp_min(y)", "x.clamp_max(y)"),
        *("x**y", "x**0 + y**2", "x**0.5 + 0**y", "x.xlogy(y)", "x.copysign(y)", "x.sinc() * y"),
    ],
)
def test_gradients_at_ties_and_kinks(program):
    def gradients(t):
        pairs = list(itertools.product([-1.0, 0.0, 1.0, 2.0], repeat=2))
        x, y = (t.tensor(each, requires_grad=True) for each in zip(*pairs, strict=True))
        run(program, t, x=x, y=y).sum().backward()
        return x.grad.clone(), y.grad.clone()

    agree(gradients)


@pytest.mark.parametrize("dtype", DTYPES)
def test_python_numbers_with_every_dtype(dtype):
    programs = [
        *("x**2", "x**-1", "x**0.5", "2**x", "x % -3", "7 % x", "7 // x", "x & 6", "x << 1", "~x"),
        *("abs(x)", "+x", "x.clamp(2, 5)", "x.clamp(min=2.5)", "x.clamp(max=300)"),
        *("t.where(x == 0, 1, x)", "x.where(x == 0, 0.5)", "x.lerp(x, 0.3)", "x.pow_(2)"),
        *("x.abs_()", "x.div_(2)", "x.float_power_(2)", "x.add(x, alpha=t.tensor(2))"),
    ]
    for program in programs:
        agree(lambda t, program=program: run(program, t, x=sample(t, (4,), dtype)))


@pytest.mark.parametrize(
    "program",
    [
        "t.tensor([2, 1, -1, 0]) ** t.tensor([[-3], [-2], [3]])",
        "t.tensor([1, -5]) << t.tensor([[64], [-1], [2]])",
        "t.tensor([1, -5]) >> t.tensor([[64], [-1], [2]])",
        "t.tensor([1, 2]) % 0",
        "t.tensor([1e-30]).ldexp(t.tensor([200]))",
        "t.tensor([math.inf, math.nan], dtype=t.float16).nan_to_num()",
        "t.where(t.tensor([[0, 1], [2, 0]]))[1].tolist()",
        "t.where(t.tensor([0, 1]), 1, 2)",
        "t.tensor([1.0, 5.0]).clamp(t.tensor(2.0), 3)",
        "t.ones(2).clamp()",
        "t.maximum(t.ones(2), 0)",
        "t.exp(1.0)",
        "t.special.expit(t.ones(2)), hasattr(t.special, 'expit_')",
        "t.equal(t.ones(2), t.ones(1)), t.equal(t.ones(2), t.ones(2, dtype=t.int8))",
        "str(t.result_type(t.ones(2, dtype=t.int8), 2.0)), t.can_cast(t.float32, t.int64)",
        "str(t.promote_types(t.uint8, t.int8)), t.is_tensor(1), t.ones(1).is_floating_point()",
    ],
)
def test_corners(program):
    agree(lambda t: run(program, t))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_nextafter_steps_in_the_dtype_itself(dtype):
    def program(t):
        x = t.tensor(VALUES, dtype=getattr(t, dtype))
        return repr(t.nextafter(x[:, None], x).tolist())

    agree(program)


@pytest.mark.parametrize("dtype", DTYPES)
def test_limits(dtype):
    for name in ("finfo", "iinfo"):

        def program(t, name=name):
            limits = getattr(t, name)(getattr(t, dtype))
            return repr(limits), limits.min, limits.max, limits.bits

        agree(program)


@pytest.mark.parametrize(("dtype", "reach"), [(np.float32, 9), (np.float64, 26)])
def test_error_functions_have_the_precision_of_the_dtype(dtype, reach):
    points = np.concatenate([np.linspace(-reach, reach, 4001), np.logspace(-30, 0, 200)]).astype(
        dtype
    )
    for ours, exact in ((erf, math.erf), (erfc, math.erfc)):
        expected = [exact(x) for x in points.tolist()]
        np.testing.assert_allclose(ours(np, points), expected, rtol=10 * np.finfo(dtype).eps)
