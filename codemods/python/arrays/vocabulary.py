"""The names of the libraries' functions and methods, grouped by what they return."""

from __future__ import annotations

from enum import Enum, auto


class Result(Enum):
    """How a result follows from the first operand, or from the arguments."""

    SAME = auto()
    FLOATING = auto()
    """The same shape, and floats for integers."""
    MAGNITUDE = auto()
    """The same, for real numbers."""
    REARRANGED = auto()
    """The same dtype."""
    RESHAPED = auto()
    TRANSPOSED = auto()
    FLATTENED = auto()
    UNSQUEEZED = auto()
    JOINED = auto()
    PIECES = auto()
    ARITHMETIC = auto()
    PRODUCT = auto()
    DIVIDED = auto()
    SELECTED = auto()
    TRUTH = auto()
    INDICES = auto()
    TOTAL = auto()
    STATISTIC = auto()
    EXTREME = auto()
    RANKED = auto()
    """Values and their indices."""
    FACTORS = auto()
    CONVERTED = auto()
    FROM_SIZES = auto()
    FROM_DATA = auto()
    LIKE = auto()
    RANGE = auto()
    NEW_FLOATS = auto()
    NEW = auto()
    """An array or a tensor whatever the arguments are, and no more is known."""
    ARRAY = auto()
    """The same, unless an argument of another library takes over."""
    INTEGER = auto()
    ITEM = auto()
    LIST = auto()
    SIZE = auto()


def words(text: str) -> frozenset[str]:
    """The names in a text."""
    return frozenset(text.split())


def _table(groups: dict[Result, str]) -> dict[str, Result]:
    return {name: result for result, names in groups.items() for name in names.split()}


_SHARED = _table(
    {
        Result.FLOATING: "sqrt exp expm1 log log2 log10 log1p sin cos tan sinh cosh tanh",
        Result.MAGNITUDE: "abs absolute",
        Result.REARRANGED: "squeeze transpose swapaxes repeat tile flip roll diag diagonal tril "
        "triu take broadcast_to moveaxis",
        Result.RESHAPED: "reshape",
        Result.FLATTENED: "flatten ravel",
        Result.JOINED: "stack hstack vstack concatenate",
        Result.PIECES: "split",
        Result.ARITHMETIC: "add subtract multiply maximum minimum fmod remainder",
        Result.PRODUCT: "matmul dot outer",
        Result.SELECTED: "where",
        Result.TRUTH: "isnan isinf isfinite isclose logical_and logical_or logical_not logical_xor",
        Result.INDICES: "argmax argmin argsort searchsorted",
        Result.TOTAL: "sum prod cumsum cumprod",
        Result.STATISTIC: "mean std var",
        Result.EXTREME: "max min amax amin",
        Result.FROM_SIZES: "zeros ones empty",
        Result.LIKE: "zeros_like ones_like empty_like full_like",
        Result.RANGE: "arange",
        Result.NEW_FLOATS: "eye linspace logspace",
        Result.NEW: "full",
        Result.ARRAY: "sign floor ceil round trunc clip square any all einsum tensordot trace "
        "cross kron conj divide true_divide floor_divide bincount diff linalg.inv linalg.pinv "
        "linalg.solve linalg.norm linalg.det linalg.cholesky linalg.eigvalsh linalg.matrix_power "
        "fft.fft fft.ifft fft.rfft fft.irfft fft.fft2 fft.ifft2 fft.fftn fft.ifftn fft.fftshift",
        Result.FACTORS: "linalg.qr linalg.eig linalg.eigh linalg.slogdet",
        Result.ITEM: "item",
        Result.LIST: "tolist",
    }
)
TORCH = _SHARED | _table(
    {
        Result.SAME: "clone detach contiguous cpu cuda pin_memory neg relu masked_fill scatter "
        "scatter_add index_add index_fill index_copy masked_scatter nn.Parameter "
        "nn.parameter.Parameter autograd.Variable nn.functional.relu nn.functional.dropout",
        Result.FLOATING: "rsqrt sigmoid erf acos asin atan reciprocal softmax log_softmax "
        "nn.functional.softmax nn.functional.log_softmax",
        Result.REARRANGED: "permute expand_as view_as reshape_as narrow select gather unfold "
        "index_select masked_select repeat_interleave nn.functional.pad",
        Result.RESHAPED: "view expand",
        Result.TRANSPOSED: "t",
        Result.UNSQUEEZED: "unsqueeze",
        Result.JOINED: "cat concat",
        Result.PIECES: "chunk unbind",
        Result.ARITHMETIC: "sub mul pow clamp clamp_min clamp_max",
        Result.PRODUCT: "mm bmm mv ger",
        Result.DIVIDED: "div floor_divide",
        Result.TRUTH: "eq ne lt le gt ge",
        Result.INDICES: "nonzero multinomial randperm randint bucketize count_nonzero "
        "tril_indices triu_indices nn.functional.one_hot",
        Result.STATISTIC: "norm logsumexp",
        Result.EXTREME: "median",
        Result.RANKED: "sort topk kthvalue mode cummax cummin",
        Result.FACTORS: "qr symeig eig solve lstsq slogdet triangular_solve svd linalg.svd",
        Result.CONVERTED: "to type type_as",
        Result.FROM_SIZES: "rand randn new_zeros new_ones new_empty",
        Result.FROM_DATA: "tensor as_tensor from_numpy new_tensor",
        Result.LIKE: "rand_like randn_like",
        Result.NEW_FLOATS: "hann_window hamming_window",
        Result.NEW: "new new_full range normal bernoulli sparse_coo_tensor",
        Result.ARRAY: "addmm addmv addr addbmm baddbmm addcmul addcdiv lerp atan2 inverse pinverse "
        "det logdet cholesky cholesky_solve diag_embed cdist dist stft to_dense view_as_real "
        "view_as_complex "
        + " ".join(
            f"nn.functional.{name}"
            for name in words(
                "linear conv1d conv2d conv3d conv_transpose2d avg_pool2d adaptive_avg_pool2d "
                "interpolate grid_sample affine_grid embedding normalize batch_norm layer_norm "
                "leaky_relu gelu elu softplus sigmoid tanh cross_entropy nll_loss mse_loss l1_loss"
            )
        ),
        Result.INTEGER: "dim ndimension numel nelement element_size",
        Result.SIZE: "size stride",
    }
)
"""By name under `torch`, or as a method."""
NUMPY = _SHARED | _table(
    {
        Result.SAME: "copy",
        Result.FLOATING: "arcsin arccos arctan",
        Result.REARRANGED: "expand_dims pad delete",
        Result.JOINED: "column_stack dstack",
        Result.PIECES: "array_split",
        Result.ARITHMETIC: "power mod",
        Result.TRUTH: "equal not_equal less less_equal greater greater_equal isin in1d",
        Result.INDICES: "flatnonzero argwhere",
        Result.STATISTIC: "median nanmean",
        Result.CONVERTED: "astype",
        Result.FROM_DATA: "array asarray asanyarray ascontiguousarray asfortranarray",
        Result.NEW_FLOATS: "identity",
        Result.NEW: "ndarray frombuffer fromiter fromfile fromstring loadtxt genfromtxt indices "
        "random.permutation",
        Result.ARRAY: "append insert cov corrcoef convolve percentile nan_to_num view ptp",
    }
)
"""By name under `numpy` or `cupy`, or as a method."""

TENSOR_ONLY = words(
    """
    unsqueeze permute contiguous detach cuda cpu numel nelement ndimension view_as expand_as type_as
    masked_fill masked_select index_select new_zeros new_ones new_full new_tensor new_empty clamp
    clamp_min clamp_max requires_grad requires_grad_ grad_fn is_cuda is_contiguous data_ptr bmm mm
    long float double half byte topk addcmul_ addcdiv_ addmm_ add_ sub_ mul_ div_ zero_ fill_ copy_
    clamp_ normal_ uniform_ masked_fill_ scatter_ unsqueeze_ squeeze_ resize_ resize_as_ sqrt_
    """
)
"""Attributes that hardly anything but a tensor has."""
MODULES_TOO = words("cuda cpu float double half requires_grad_")
"""Those of them that a network has as well."""
ARRAY_ONLY = words("astype ravel strides byteswap itemset setflags")
"""Attributes that suggest an array rather than a tensor."""
RESHAPING = words(
    "resize resize_ resize_as_ squeeze_ unsqueeze_ t_ transpose_ swapaxes_ as_strided_ set_"
)
"""Methods that change their receiver's shape."""
