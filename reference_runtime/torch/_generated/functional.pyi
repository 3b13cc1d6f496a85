# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.dtypes import DType
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.nn.conventions import PerAxis
from reference_runtime.ops.nn.regions import OutputSize
from typing import Any
def adaptive_avg_pool1d(input: Tensor, output_size: OutputSize) -> Tensor:
    """Return the means of evenly spaced regions."""
def adaptive_avg_pool2d(input: Tensor, output_size: OutputSize) -> Tensor:
    """Return the means of evenly spaced regions."""
def adaptive_avg_pool3d(input: Tensor, output_size: OutputSize) -> Tensor:
    """Return the means of evenly spaced regions."""
def adaptive_max_pool1d(input: Tensor, output_size: OutputSize, return_indices: builtins.bool = False) -> Any:
    """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
def adaptive_max_pool1d_with_indices(input: Tensor, output_size: OutputSize, return_indices: builtins.bool = False) -> Any:
    """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
def adaptive_max_pool2d(input: Tensor, output_size: OutputSize, return_indices: builtins.bool = False) -> Any:
    """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
def adaptive_max_pool2d_with_indices(input: Tensor, output_size: OutputSize, return_indices: builtins.bool = False) -> Any:
    """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
def adaptive_max_pool3d(input: Tensor, output_size: OutputSize, return_indices: builtins.bool = False) -> Any:
    """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
def adaptive_max_pool3d_with_indices(input: Tensor, output_size: OutputSize, return_indices: builtins.bool = False) -> Any:
    """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
def alpha_dropout(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = False, inplace: builtins.bool = False) -> Tensor:
    """Drop elements so that the output of `selu` keeps its mean and variance."""
def avg_pool1d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, ceil_mode: builtins.bool = False, count_include_pad: builtins.bool = True, divisor_override: builtins.int | None = None) -> Tensor:
    """Return the mean under a sliding window."""
def avg_pool2d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, ceil_mode: builtins.bool = False, count_include_pad: builtins.bool = True, divisor_override: builtins.int | None = None) -> Tensor:
    """Return the mean under a sliding window."""
def avg_pool3d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, ceil_mode: builtins.bool = False, count_include_pad: builtins.bool = True, divisor_override: builtins.int | None = None) -> Tensor:
    """Return the mean under a sliding window."""
def batch_norm(input: Tensor, running_mean: Tensor | None, running_var: Tensor | None, weight: Tensor | None = None, bias: Tensor | None = None, training: builtins.bool = False, momentum: builtins.float = 0.1, eps: builtins.float = 1e-05) -> Tensor:
    """Normalise each channel over the batch in training, or else by the running statistics."""
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Return `input1 @ weight[o] @ input2 + bias[o]` for each output feature `o`."""
def conv1d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis | builtins.str = 0, dilation: PerAxis = 1, groups: builtins.int = 1) -> Tensor:
    """Return the cross-correlation of `input` with each filter in `weight`, plus `bias`."""
def conv2d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis | builtins.str = 0, dilation: PerAxis = 1, groups: builtins.int = 1) -> Tensor:
    """Return the cross-correlation of `input` with each filter in `weight`, plus `bias`."""
def conv3d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis | builtins.str = 0, dilation: PerAxis = 1, groups: builtins.int = 1) -> Tensor:
    """Return the cross-correlation of `input` with each filter in `weight`, plus `bias`."""
def conv_transpose1d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis = 0, output_padding: PerAxis = 0, groups: builtins.int = 1, dilation: PerAxis = 1) -> Tensor:
    """Add up a copy of the filters in `weight` for each element of `input`, plus `bias`."""
def conv_transpose2d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis = 0, output_padding: PerAxis = 0, groups: builtins.int = 1, dilation: PerAxis = 1) -> Tensor:
    """Add up a copy of the filters in `weight` for each element of `input`, plus `bias`."""
def conv_transpose3d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis = 0, output_padding: PerAxis = 0, groups: builtins.int = 1, dilation: PerAxis = 1) -> Tensor:
    """Add up a copy of the filters in `weight` for each element of `input`, plus `bias`."""
def cross_entropy(input: Tensor, target: Tensor, weight: Tensor | None = None, size_average: builtins.bool | None = None, ignore_index: builtins.int = -100, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', label_smoothing: builtins.float = 0.0) -> Tensor:
    """Return the cross entropy of logits against class indices or class probabilities."""
def dropout(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Zero each element with probability `p`, and scale the rest to keep the mean."""
def dropout1d(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Like `dropout`, for whole channels of a (C, L) or (N, C, L) tensor."""
def dropout2d(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Like `dropout`, for whole channels of an (N, C, ...) tensor."""
def dropout3d(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Like `dropout`, for whole channels of a (C, D, H, W) or (N, C, D, H, W) tensor."""
def feature_alpha_dropout(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = False, inplace: builtins.bool = False) -> Tensor:
    """Like `alpha_dropout`, for whole channels of an (N, C, ...) tensor."""
def group_norm(input: Tensor, num_groups: builtins.int, weight: Tensor | None = None, bias: Tensor | None = None, eps: builtins.float = 1e-05) -> Tensor:
    """Normalise each group of channels of each sample."""
def hardshrink(input: Tensor | Number, lambd: builtins.float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """Zero the elements within `lambd` of zero."""
def hardsigmoid(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Return `relu6(input + 3) / 6`."""
def hardswish(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Return `input * hardsigmoid(input)`."""
def hardtanh(input: Tensor, min_val: builtins.float = -1.0, max_val: builtins.float = 1.0, inplace: builtins.bool = False) -> Tensor:
    """Clamp to the range from `min_val` to `max_val`."""
def hardtanh_(input: Tensor | Number, min_val: builtins.float = -1.0, max_val: builtins.float = 1.0) -> Tensor:
    """Clamp to the range from `min_val` to `max_val`."""
def huber_loss(input: Tensor, target: Tensor, reduction: builtins.str = 'mean', delta: builtins.float = 1.0, weight: Tensor | None = None) -> Tensor:
    """Return half the squared error, which grows only linearly beyond `delta`."""
def instance_norm(input: Tensor, running_mean: Tensor | None = None, running_var: Tensor | None = None, weight: Tensor | None = None, bias: Tensor | None = None, use_input_stats: builtins.bool = True, momentum: builtins.float = 0.1, eps: builtins.float = 1e-05) -> Tensor:
    """Normalise each channel of each sample by its own statistics, or by the running ones."""
def l1_loss(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', weight: Tensor | None = None) -> Tensor:
    """Return the absolute error."""
def layer_norm(input: Tensor, normalized_shape: PerAxis, weight: Tensor | None = None, bias: Tensor | None = None, eps: builtins.float = 1e-05, cudnn_enable: builtins.bool = True) -> Tensor:
    """Normalise over the last axes, which have `normalized_shape`."""
def leaky_relu(input: Tensor, negative_slope: builtins.float = 0.01, inplace: builtins.bool = False) -> Tensor:
    """Scale the negative elements by `negative_slope`."""
def leaky_relu_(input: Tensor | Number, negative_slope: builtins.float = 0.01) -> Tensor:
    """Scale the negative elements by `negative_slope`."""
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return `input @ weight.T + bias`."""
def log_softmax(input: Tensor, dim: builtins.int | None = None, _stacklevel: builtins.int = 3, dtype: DType | None = None) -> Tensor:
    """Return the logarithm of `softmax`, without its underflow."""
def max_pool1d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool1d_with_indices(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool2d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool2d_with_indices(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool3d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool3d_with_indices(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def mse_loss(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', weight: Tensor | None = None) -> Tensor:
    """Return the squared error."""
def nll_loss(input: Tensor, target: Tensor, weight: Tensor | None = None, size_average: builtins.bool | None = None, ignore_index: builtins.int = -100, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return minus the log-probability that `input` gives to the class in `target`."""
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """Scale the negative elements by one `weight`, or by that of their channel."""
def relu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Return `max(input, 0)`."""
def relu6(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Clamp to the range from 0 to 6."""
def relu_(input: Tensor | Number) -> Tensor:
    """Return `max(input, 0)`."""
def smooth_l1_loss(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', beta: builtins.float = 1.0) -> Tensor:
    """Return the absolute error, rounded off to a parabola within `beta` of zero."""
def softmax(input: Tensor, dim: builtins.int | None = None, _stacklevel: builtins.int = 3, dtype: DType | None = None) -> Tensor:
    """Return `exp(input)`, scaled to sum to 1 along `dim`."""
def softmin(input: Tensor, dim: builtins.int | None = None, _stacklevel: builtins.int = 3, dtype: DType | None = None) -> Tensor:
    """Return `softmax(-input)`."""
def softshrink(input: Tensor | Number, lambd: builtins.float = 0.5) -> Tensor:
    """Move each element by `lambd` towards zero, and no further."""
def threshold(input: Tensor, threshold: builtins.float, value: builtins.float, inplace: builtins.bool = False) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
def threshold_(input: Tensor | Number, threshold: builtins.float, value: builtins.float) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
