"""What the libraries' functions and methods return."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import replace

from codemods.python.arrays import dtypes, operators
from codemods.python.arrays.arguments import Arguments
from codemods.python.arrays.dtypes import floating, promoted, typed
from codemods.python.arrays.facts import Facts, Shape, agreed, number, sequence, tuple_of
from codemods.python.arrays.vocabulary import NUMPY, RESHAPING, TORCH, Result

_RANDOM_FLOATS = ("random.rand", "random.randn")
# After this many positional arguments, NumPy may take `out` or `dtype`.
_NUMPY_OPERANDS = {
    Result.FLOATING: 1,
    Result.MAGNITUDE: 1,
    **dict.fromkeys((Result.ARITHMETIC, Result.PRODUCT, Result.TRUTH, Result.INDICES), 2),
}
_AT_LEAST_1D = ("ascontiguousarray", "asfortranarray")
_SIZED_RANDOM = ("normal", "uniform", "randint", "choice", "random", "standard_normal")


def result(call: Arguments) -> Facts:
    """The facts of the call's result."""
    table = TORCH if call.family == "torch" else NUMPY
    if call.name not in table:
        return _tensor_result(call) if call.family == "torch" else _array_result(call)
    found = _RULES[table[call.name]](call)
    if not found.is_array:
        return found
    operands = _NUMPY_OPERANDS.get(table[call.name]) if call.family != "torch" else None
    if call.name in ("isnan", "isinf", "isfinite", "logical_not"):
        operands = 1
    if call.keywords.keys() & {"out", None} or (operands and len(call.positional) > operands):
        return Facts(found.family, found.proven)
    return call.cast(found, call.keywords["dtype"]) if "dtype" in call.keywords else found


def _tensor_result(call: Arguments) -> Facts:
    name, last = call.name, call.name.rpartition(".")[2]
    if not call.is_method:
        if last in dtypes.TENSOR_TYPES or name == "Tensor":
            return _legacy(call, dtypes.TENSOR_TYPES.get(last, call.default_float))
        return Facts()
    if name in dtypes.CASTS:
        return typed(call.operand, dtypes.CASTS[name])
    if name == "numpy":
        return replace(call.operand, family="numpy")
    if name.endswith("_") and not name.startswith("_"):
        return call.operand.shaped(None) if name in RESHAPING else call.operand
    return Facts()


def _legacy(call: Arguments, dtype: str | None) -> Facts:
    """`torch.FloatTensor` and its kin take sizes or data."""
    match call.positional:
        case [ast.List() as data]:
            shape = call.data(data).shape
        case [ast.Tuple()]:
            shape = None
        case sizes:
            shape = call.sizes(sizes)
    return typed(call.fresh, dtype, "float").shaped(shape)


def _array_result(call: Arguments) -> Facts:
    package, _, last = call.name.rpartition(".")
    if call.is_method:
        return (
            replace(call.operand, family="numpy")
            if (call.family, last) == ("cupy", "get")
            else Facts()
        )
    if call.name == "asnumpy":
        return Facts("numpy", proven=True)
    if call.name in _RANDOM_FLOATS and call.positional:
        is_sized = not call.is_starred
        shape = call.sizes(call.positional) if is_sized else None
        return typed(Facts(call.family, is_sized), None, "float").shaped(shape)
    if package == "random" and last in _SIZED_RANDOM and "size" in call.keywords:
        shape = call.sizes([call.keywords["size"]])
        return Facts(call.family, shape is not None).shaped(shape)
    scalar = dtypes.cast(call.fresh, call.name)
    if scalar.dtype and call.name[-1].isdigit() and call.family == "numpy":
        return scalar.computed(call.at(0).shape)
    return Facts()


def _positional_dtype(call: Arguments, value: Facts, position: int) -> Facts:
    """NumPy's constructors take their dtype by position too."""
    node = call.get(position) if call.family != "torch" else None
    if node is None:
        return typed(value, None) if call.is_starred and call.family != "torch" else value
    return call.cast(value, node)


def _new_floats(call: Arguments) -> Facts:
    if call.family != "torch" and len(call.positional) > {"identity": 1}.get(call.name, 3):
        return call.fresh
    made = typed(call.fresh, call.default_float, "float")
    if call.name in ("eye", "identity"):
        return made.shaped((None, None))
    bounds = dtypes.widest([call.at(0), call.at(1)])
    return call.fresh if bounds == "complex" else typed(made, None, "float")


def _from_sizes(call: Arguments) -> Facts:
    if call.is_method:
        return call.operand.shaped(call.sizes(call.positional[1:]))
    sizes = call.positional if call.family == "torch" else call.positional[:1]
    made = typed(call.fresh, call.default_float, "float").shaped(call.sizes(sizes))
    return _positional_dtype(call, made, 1)


def _from_data(call: Arguments) -> Facts:
    node = call.get(call.is_method)
    data = call.data(node) if node else Facts()
    is_padded = "ndmin" in call.keywords or (call.name in _AT_LEAST_1D and data.shape == ())
    shape = None if is_padded else data.shape
    if call.is_method:
        return call.operand.shaped(shape)
    dtype = data.dtype
    if data.family == "number":
        integers = "int64" if call.family == "torch" else None
        dtype = {"bool": "bool", "int": integers, "float": call.default_float}.get(data.kind or "")
    return _positional_dtype(call, typed(call.fresh, dtype, data.kind).shaped(shape), 1)


def _like(call: Arguments) -> Facts:
    made = call.operand.shaped(None) if "shape" in call.keywords else call.operand
    return _positional_dtype(call, made, 2 if call.name == "full_like" else 1)


def _range(call: Arguments) -> Facts:
    named = [call.keywords[key] for key in ("start", "end", "stop", "step") if key in call.keywords]
    kind = dtypes.widest([call.facts(each) for each in (*call.positional, *named)])
    dtype = "int64" if (call.family, kind) == ("torch", "int") else None
    return typed(call.fresh, dtype, kind).shaped((None,))


def _reshaped(call: Arguments) -> Facts:
    sizes = call.positional[1:] if call.is_method else call.positional[1:2]
    shape = call.sizes(sizes)
    # `view` also takes a dtype.
    may_be_dtype = call.name == "view" and len(sizes) == 1 and shape is None
    if may_be_dtype and call.facts(sizes[0]).family not in ("sequence", "number"):
        return (
            call.operand
            if isinstance(sizes[0], ast.Starred) and not call.operand.shape
            else call.bare
        )
    return call.operand.shaped(shape)


def _unsqueezed(call: Arguments) -> Facts:
    shape, dim = call.operand.shape, operators.integer(call.get(1, "dim"))
    if shape is None or dim is None:
        return call.operand.shaped(None)
    dim %= len(shape) + 1
    return call.operand.shaped((*shape[:dim], 1, *shape[dim:]))


def _joined(call: Arguments) -> Facts:
    parts = call.get(0)
    if not isinstance(parts, ast.List | ast.Tuple):
        return call.bare
    pieces = [call.facts(each) for each in parts.elts]
    rank = agreed(each.ndim for each in pieces) if call.name == "stack" else None
    return promoted(call.bare, pieces).shaped(None if rank is None else (None,) * (rank + 1))


def _operands(call: Arguments) -> list[Facts]:
    named = [node for key, node in call.keywords.items() if key not in ("rounding_mode", "dtype")]
    return [call.facts(each) for each in (*call.positional, *named)]


def _arithmetic(call: Arguments) -> Facts:
    operands = _operands(call)
    found = promoted(call.bare, operands).computed(operators.broadcast(operands))
    # An integer tensor stayed one, whatever its bounds or its exponent, in old releases.
    is_widened = call.at(0).is_integral and not found.is_integral
    return typed(found, None) if is_widened or found.kind == "bool" else found


def _divided(call: Arguments) -> Facts:
    found, mode = _arithmetic(call), call.keywords.get("rounding_mode")
    rounds = call.name == "floor_divide" or isinstance(getattr(mode, "value", None), str)
    return found if rounds or not found.is_integral else typed(found, None)


def _selected(call: Arguments) -> Facts:
    if len(call.positional) != 3:
        return Facts()
    return call.bare if call.is_method else promoted(call.bare, [call.at(1), call.at(2)])


def _reduced_shape(call: Arguments) -> Shape | None:
    """The shape after a reduction over everything or over one literal dimension."""
    if call.name.startswith("cum") or len(call.positional) > 2:
        return None
    if not call.keywords.keys() <= {"dim", "axis", "dtype"} or call.is_starred:
        return None
    node, shape = call.get(1, "dim", "axis"), call.operand.shape
    dim = operators.integer(node)
    if node is None or not shape or dim is None or call.name == "norm":
        return None if node or not call.positional else ()
    dim %= len(shape)
    return (*shape[:dim], *shape[dim + 1 :])


def _reduced(call: Arguments) -> Facts:
    found = call.operand
    if call.family == "numpy" and (found.kind == "object" or len(call.positional) > 2):
        return found.doubted()
    return found.computed(_reduced_shape(call))


def _total(call: Arguments) -> Facts:
    found = _reduced(call)
    if found.is_integral and found.dtype != "uint64":
        return typed(found, "int64" if call.family == "torch" else None, "int")
    return found


def _statistic(call: Arguments) -> Facts:
    found = floating(_reduced(call))
    return found if found.kind == "float" else typed(found, None)


def _indices(call: Arguments) -> Facts:
    if "as_tuple" in call.keywords or (call.is_starred and call.name == "nonzero"):
        return Facts()
    found = typed(call.bare, "int64" if call.family == "torch" else None, "int")
    if "out_int32" in call.keywords:
        return typed(found, None, "int")
    return found.computed(_reduced_shape(call)) if call.name in ("argmax", "argmin") else found


def _ranked(call: Arguments, shape: Shape | None = None) -> Facts:
    values = call.operand.shaped(shape)
    return replace(tuple_of([values, typed(values, "int64")]), proven=values.proven)


def _extreme(call: Arguments) -> Facts:
    """In PyTorch, `max` gives one value, values with indices, or the larger of two tensors."""
    second = call.get(1, "dim", "axis", "other")
    if call.family != "torch" or call.name in ("amax", "amin"):
        return _reduced(call)
    if second is None:
        return Facts() if call.is_starred else _reduced(call)
    if call.keywords.keys() & {"dim", "axis", "keepdim"} or call.facts(second).family == "number":
        return _ranked(call, _reduced_shape(call))
    other = call.facts(second)
    if other.family != "torch":
        return Facts()
    return _arithmetic(call) if other.proven else other.doubted()


def _factors(call: Arguments) -> Facts:
    if "mode" in call.keywords or (call.family != "torch" and len(call.positional) > 1):
        return Facts()
    factors = [call.fresh] * (3 if call.name.endswith("svd") else 2)
    return replace(tuple_of(factors), proven=call.fresh.proven)


def _converted(call: Arguments) -> Facts:
    value, targets = call.operand, call.positional[1:]
    if call.name == "type" and not targets:
        return Facts()
    for target in targets if call.name == "to" else targets[:1]:
        other = call.facts(target)
        if other.family == "torch":
            value = typed(value, other.dtype, other.kind)
        elif call.name != "to" or not _is_device(target):
            value = call.cast(value, target)
    return typed(value, None) if call.keywords.keys() & {"other", "tensor"} else value


def _is_device(node: ast.expr) -> bool:
    name = node.func if isinstance(node, ast.Call) else node
    last = getattr(name, "attr", None) or getattr(name, "id", "")
    is_text = isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)
    return is_text or last.lower().endswith("device")


def _item(call: Arguments) -> Facts:
    value = call.operand
    is_numeric = call.family == "torch" or dtypes.widest([value])
    return number(value.kind) if value.proven and is_numeric else Facts()


def _size(call: Arguments) -> Facts:
    found = number("int") if call.get(1, "dim") else sequence(number("int"))
    return found if call.operand.proven else replace(found, proven=False).shaped(None)


def _truth(call: Arguments) -> Facts:
    is_plain = not call.keywords and len(call.positional) <= 2
    return typed(call.bare, "bool").computed(
        operators.broadcast(_operands(call)) if is_plain else None
    )


def _floating(call: Arguments) -> Facts:
    value = call.at(0)
    if call.family == value.family or value not in (number("int"), number("float")):
        return floating(call.operand).computed(call.operand.shape)
    return typed(call.bare, "float64").computed(()) if call.family == "numpy" else call.bare


def _magnitude(call: Arguments) -> Facts:
    value = call.operand
    return value.computed(value.shape) if value.kind in ("int", "float") else call.bare


def _flattened(call: Arguments) -> Facts:
    return call.operand.shaped((None,) if len(call.positional) == 1 and not call.keywords else None)


_RULES: dict[Result, Callable[[Arguments], Facts]] = {
    Result.SAME: lambda call: call.operand,
    Result.FLOATING: _floating,
    Result.MAGNITUDE: _magnitude,
    Result.REARRANGED: lambda call: call.operand.shaped(None),
    Result.RESHAPED: _reshaped,
    Result.TRANSPOSED: lambda call: transposed(call.operand),
    Result.FLATTENED: _flattened,
    Result.UNSQUEEZED: _unsqueezed,
    Result.JOINED: _joined,
    Result.PIECES: lambda call: replace(
        sequence(call.operand.shaped(None)), proven=call.operand.proven
    ),
    Result.ARITHMETIC: _arithmetic,
    Result.PRODUCT: lambda call: promoted(call.bare, _operands(call)),
    Result.DIVIDED: _divided,
    Result.SELECTED: _selected,
    Result.TRUTH: _truth,
    Result.INDICES: _indices,
    Result.TOTAL: _total,
    Result.STATISTIC: _statistic,
    Result.EXTREME: _extreme,
    Result.RANKED: _ranked,
    Result.FACTORS: _factors,
    Result.CONVERTED: _converted,
    Result.FROM_SIZES: _from_sizes,
    Result.FROM_DATA: _from_data,
    Result.LIKE: _like,
    Result.RANGE: _range,
    Result.NEW_FLOATS: _new_floats,
    Result.NEW: lambda call: call.fresh,
    Result.ARRAY: lambda call: call.bare,
    Result.INTEGER: lambda call: replace(number("int"), proven=call.operand.proven),
    Result.ITEM: _item,
    Result.LIST: lambda call: sequence() if call.operand.ndim else Facts(),
    Result.SIZE: _size,
}


def transposed(value: Facts) -> Facts:
    """The value with its dimensions reversed."""
    return value.shaped(None if value.shape is None else value.shape[::-1])


def attribute(owner: Facts, name: str) -> Facts:
    """The facts of an attribute of a tensor or an array, or of values with their indices."""
    if owner.items and owner.items[-1].family == "torch" and name in ("values", "indices"):
        return owner.item(name == "indices")
    if not owner.is_array:
        return Facts()
    if name == "T":
        return transposed(owner)
    if name in ("real", "imag"):
        return owner if owner.kind == "float" else Facts(owner.family, owner.proven)
    if owner.family == "torch" and name in ("data", "grad", "mT"):
        return owner.shaped(None) if name == "mT" else owner
    integer = replace(number("int"), proven=owner.proven)
    if name == "shape":
        return replace(sequence(integer), proven=owner.proven)
    if name == "ndim" or (name == "size" and owner.family != "torch"):
        return integer
    return Facts("other", owner.proven) if name in ("dtype", "device") else Facts()
