# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from collections.abc import Callable
from collections.abc import Sequence
from reference_runtime.core.dtypes import DType
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.nn.conventions import PerAxis
from reference_runtime.ops.nn.interpolation import Factors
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
def affine_grid(theta: Tensor, size: Sequence[builtins.int], align_corners: builtins.bool | None = None) -> Tensor:
    """Return the grid for `grid_sample` that maps each pixel of shape `size` through `theta`."""
def alpha_dropout(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = False, inplace: builtins.bool = False) -> Tensor:
    """Drop elements so that the output of `selu` keeps its mean and variance."""
def avg_pool1d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, ceil_mode: builtins.bool = False, count_include_pad: builtins.bool = True, divisor_override: builtins.int | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the mean under a sliding window."""
def avg_pool2d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, ceil_mode: builtins.bool = False, count_include_pad: builtins.bool = True, divisor_override: builtins.int | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the mean under a sliding window."""
def avg_pool3d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, ceil_mode: builtins.bool = False, count_include_pad: builtins.bool = True, divisor_override: builtins.int | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the mean under a sliding window."""
def batch_norm(input: Tensor, running_mean: Tensor | None, running_var: Tensor | None, weight: Tensor | None = None, bias: Tensor | None = None, training: builtins.bool = False, momentum: builtins.float = 0.1, eps: builtins.float = 1e-05) -> Tensor:
    """Normalise each channel over the batch in training, or else by the running statistics."""
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Return `input1 @ weight[o] @ input2 + bias[o]` for each output feature `o`."""
def binary_cross_entropy(input: Tensor, target: Tensor, weight: Tensor | None = None, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return the cross entropy of the probabilities of independent events."""
def binary_cross_entropy_with_logits(input: Tensor, target: Tensor, weight: Tensor | None = None, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', pos_weight: Tensor | None = None) -> Tensor:
    """Return `binary_cross_entropy` of `sigmoid(input)`. `pos_weight` weights the events."""
def celu(input: Tensor, alpha: builtins.float = 1.0, inplace: builtins.bool = False) -> Tensor:
    """Return `elu`, stretched so that its slope is continuous."""
def celu_(input: Tensor, alpha: builtins.float = 1.0) -> Tensor:
    """Return `elu`, stretched so that its slope is continuous."""
def channel_shuffle(input: Tensor, groups: builtins.int) -> Tensor:
    """Interleave the channels of `groups` equal groups."""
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
def cosine_embedding_loss(input1: Tensor, input2: Tensor, target: Tensor, margin: builtins.float = 0.0, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return `1 - cosine` where `target` is 1, and the cosine above `margin` where it is -1."""
def cosine_similarity(x1: Tensor, x2: Tensor, dim: builtins.int = 1, eps: builtins.float = 1e-08) -> Tensor:
    """Return the cosine of the angle between vectors along `dim`, each at least `eps` long."""
def cross_entropy(input: Tensor, target: Tensor, weight: Tensor | None = None, size_average: builtins.bool | None = None, ignore_index: builtins.int = -100, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', label_smoothing: builtins.float = 0.0) -> Tensor:
    """Return the cross entropy of logits against class indices or class probabilities."""
def ctc_loss(log_probs: Tensor, targets: Tensor, input_lengths: Tensor | PerAxis, target_lengths: Tensor | PerAxis, blank: builtins.int = 0, reduction: builtins.str = 'mean', zero_infinity: builtins.bool = False) -> Tensor:
    """Return minus the log-probability that the frames spell `targets`, in any alignment."""
def dropout(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Zero each element with probability `p`, and scale the rest to keep the mean."""
def dropout1d(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Like `dropout`, for whole channels of a (C, L) or (N, C, L) tensor."""
def dropout2d(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Like `dropout`, for whole channels of an (N, C, ...) tensor."""
def dropout3d(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = True, inplace: builtins.bool = False) -> Tensor:
    """Like `dropout`, for whole channels of a (C, D, H, W) or (N, C, D, H, W) tensor."""
def elu(input: Tensor, alpha: builtins.float = 1.0, inplace: builtins.bool = False) -> Tensor:
    """Keep the positive elements, and let the others decay exponentially to `-alpha`."""
def elu_(input: Tensor | Number, alpha: builtins.float = 1.0, scale: builtins.float = 1.0, input_scale: builtins.float = 1.0) -> Tensor:
    """Keep the positive elements, and let the others decay exponentially to `-alpha`."""
def embedding(input: Tensor, weight: Tensor, padding_idx: builtins.int | None = None, max_norm: builtins.float | None = None, norm_type: builtins.float = 2.0, scale_grad_by_freq: builtins.bool = False, sparse: builtins.bool = False) -> Tensor:
    """Return the rows of `weight` at `input`, after shortening them to `max_norm` in place."""
def embedding_bag(input: Tensor, weight: Tensor, offsets: Tensor | None = None, max_norm: builtins.float | None = None, norm_type: builtins.float = 2.0, scale_grad_by_freq: builtins.bool = False, mode: builtins.str = 'mean', sparse: builtins.bool = False, per_sample_weights: Tensor | None = None, include_last_offset: builtins.bool = False, padding_idx: builtins.int | None = None) -> Tensor:
    """Return the 'sum', 'mean' or 'max' of the embeddings in each bag. Empty bags give zeros."""
def feature_alpha_dropout(input: Tensor, p: builtins.float = 0.5, training: builtins.bool = False, inplace: builtins.bool = False) -> Tensor:
    """Like `alpha_dropout`, for whole channels of an (N, C, ...) tensor."""
def fold(input: Tensor, output_size: PerAxis, kernel_size: PerAxis, dilation: PerAxis = 1, padding: PerAxis = 0, stride: PerAxis = 1) -> Tensor:
    """Add up columns at the places in an image that `unfold` would take them from."""
def gaussian_nll_loss(input: Tensor, target: Tensor, var: Tensor | builtins.float, full: builtins.bool = False, eps: builtins.float = 1e-06, reduction: builtins.str = 'mean') -> Tensor:
    """Return minus the log-likelihood under normal distributions. `full` adds the constant."""
def gelu(input: Tensor | Number, *, approximate: builtins.str = 'none', out: Tensor | None = None) -> Tensor:
    """Scale each element by the probability that a standard normal variable is below it."""
def glu(input: Tensor, dim: builtins.int = -1) -> Tensor:
    """Return the first half along `dim`, times the sigmoid of the second half."""
def grid_sample(input: Tensor, grid: Tensor, mode: builtins.str = 'bilinear', padding_mode: builtins.str = 'zeros', align_corners: builtins.bool | None = None) -> Tensor:
    """Interpolate `input` at the points of `grid`, whose coordinates start with the last axis."""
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
def hinge_embedding_loss(input: Tensor, target: Tensor, margin: builtins.float = 1.0, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return the distance where `target` is 1, and its shortfall from `margin` where it is -1."""
def huber_loss(input: Tensor, target: Tensor, reduction: builtins.str = 'mean', delta: builtins.float = 1.0, weight: Tensor | None = None) -> Tensor:
    """Return half the squared error, which grows only linearly beyond `delta`."""
def instance_norm(input: Tensor, running_mean: Tensor | None = None, running_var: Tensor | None = None, weight: Tensor | None = None, bias: Tensor | None = None, use_input_stats: builtins.bool = True, momentum: builtins.float = 0.1, eps: builtins.float = 1e-05) -> Tensor:
    """Normalise each channel of each sample by its own statistics, or by the running ones."""
def interpolate(input: Tensor, size: PerAxis | None = None, scale_factor: Factors | None = None, mode: builtins.str = 'nearest', align_corners: builtins.bool | None = None, recompute_scale_factor: builtins.bool | None = None, antialias: builtins.bool = False) -> Tensor:
    """Resize all axes after the batch and the channels, to a size or by a factor."""
def kl_div(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', log_target: builtins.bool = False) -> Tensor:
    """Return the Kullback-Leibler divergence of log-probabilities from a target distribution."""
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
def local_response_norm(input: Tensor, size: builtins.int, alpha: builtins.float = 0.0001, beta: builtins.float = 0.75, k: builtins.float = 1.0) -> Tensor:
    """Divide by `(k + alpha * m) ** beta`, with `m` the mean square of `size` adjacent channels."""
def log_softmax(input: Tensor, dim: builtins.int | None = None, _stacklevel: builtins.int = 3, dtype: DType | None = None) -> Tensor:
    """Return the logarithm of `softmax`, without its underflow."""
def logsigmoid(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of `sigmoid`, without its underflow."""
def lp_pool1d(input: Tensor, norm_type: builtins.float, kernel_size: PerAxis, stride: PerAxis | None = None, ceil_mode: builtins.bool = False) -> Tensor:
    """Return the root of order `norm_type` of the sum of such powers under a sliding window."""
def lp_pool2d(input: Tensor, norm_type: builtins.float, kernel_size: PerAxis, stride: PerAxis | None = None, ceil_mode: builtins.bool = False) -> Tensor:
    """Return the root of order `norm_type` of the sum of such powers under a sliding window."""
def lp_pool3d(input: Tensor, norm_type: builtins.float, kernel_size: PerAxis, stride: PerAxis | None = None, ceil_mode: builtins.bool = False) -> Tensor:
    """Return the root of order `norm_type` of the sum of such powers under a sliding window."""
def margin_ranking_loss(input1: Tensor, input2: Tensor, target: Tensor, margin: builtins.float = 0.0, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return by how much `target * (input1 - input2)` falls short of `margin`."""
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
def max_unpool1d(input: Tensor, indices: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, output_size: Sequence[builtins.int] | None = None) -> Tensor:
    """Put pooled maxima back at their `indices`, among zeros."""
def max_unpool2d(input: Tensor, indices: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, output_size: Sequence[builtins.int] | None = None) -> Tensor:
    """Put pooled maxima back at their `indices`, among zeros."""
def max_unpool3d(input: Tensor, indices: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, output_size: Sequence[builtins.int] | None = None) -> Tensor:
    """Put pooled maxima back at their `indices`, among zeros."""
def mish(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Return `input * tanh(softplus(input))`."""
def mse_loss(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', weight: Tensor | None = None) -> Tensor:
    """Return the squared error."""
def multi_margin_loss(input: Tensor, target: Tensor, p: builtins.int = 1, margin: builtins.float = 1.0, weight: Tensor | None = None, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return by how much the target's score fails to lead each other one by `margin`."""
def multilabel_margin_loss(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Like `multi_margin_loss`, for all the classes that `target` lists before its first -1."""
def multilabel_soft_margin_loss(input: Tensor, target: Tensor, weight: Tensor | None = None, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return the binary cross entropy of logits, averaged over the labels on the last axis."""
def nll_loss(input: Tensor, target: Tensor, weight: Tensor | None = None, size_average: builtins.bool | None = None, ignore_index: builtins.int = -100, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return minus the log-probability that `input` gives to the class in `target`."""
def normalize(input: Tensor, p: builtins.float = 2.0, dim: Dims = 1, eps: builtins.float = 1e-12, *, out: Tensor | None = None) -> Tensor:
    """Divide by the norm of order `p` along `dim`, or by `eps` if that is larger."""
def one_hot(input: Tensor, num_classes: builtins.int = -1) -> Tensor:
    """Add a last axis that is 1 at each class index. By default the largest index is the last."""
def pad(input: Tensor, pad: Sequence[builtins.int], mode: builtins.str = 'constant', value: builtins.float | None = None) -> Tensor:
    """Pad with a 'constant', or with the input's elements: 'reflect', 'replicate' or 'circular'."""
def pairwise_distance(x1: Tensor, x2: Tensor, p: builtins.float = 2.0, eps: builtins.float = 1e-06, keepdim: builtins.bool = False) -> Tensor:
    """Return the norm of order `p` of `x1 - x2 + eps` along the last axis."""
def pdist(input: Tensor, p: builtins.float = 2.0) -> Tensor:
    """Return the distance of order `p` from each row to each later row."""
def pixel_shuffle(input: Tensor, upscale_factor: builtins.int) -> Tensor:
    """Turn each `upscale_factor ** 2` channels into one with that many times the pixels."""
def pixel_unshuffle(input: Tensor, downscale_factor: builtins.int) -> Tensor:
    """Undo `pixel_shuffle`."""
def poisson_nll_loss(input: Tensor, target: Tensor, log_input: builtins.bool = True, full: builtins.bool = False, size_average: builtins.bool | None = None, eps: builtins.float = 1e-08, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return minus the log-likelihood of counts. `full` adds Stirling's `log(target!)`."""
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """Scale the negative elements by one `weight`, or by that of their channel."""
def relu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Return `max(input, 0)`."""
def relu6(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Clamp to the range from 0 to 6."""
def relu_(input: Tensor | Number) -> Tensor:
    """Return `max(input, 0)`."""
def rms_norm(input: Tensor, normalized_shape: PerAxis, weight: Tensor | None = None, eps: builtins.float | None = None) -> Tensor:
    """Divide by the root of the mean square over the last axes, which have `normalized_shape`."""
def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, dropout_p: builtins.float = 0.0, is_causal: builtins.bool = False, *, scale: builtins.float | None = None, enable_gqa: builtins.bool = False) -> Tensor:
    """Average the values for each query, weighted by the softmax of its products with the keys."""
def selu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Return `elu`, scaled so that it preserves a mean of 0 and a variance of 1."""
def selu_(input: Tensor) -> Tensor:
    """Return `elu`, scaled so that it preserves a mean of 0 and a variance of 1."""
def sigmoid(input: Tensor) -> Tensor:
    """Return `1 / (1 + exp(-input))`."""
def silu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Return `input * sigmoid(input)`."""
def smooth_l1_loss(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean', beta: builtins.float = 1.0) -> Tensor:
    """Return the absolute error, rounded off to a parabola within `beta` of zero."""
def soft_margin_loss(input: Tensor, target: Tensor, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return `log(1 + exp(-target * input))`, for targets of 1 and -1."""
def softmax(input: Tensor, dim: builtins.int | None = None, _stacklevel: builtins.int = 3, dtype: DType | None = None) -> Tensor:
    """Return `exp(input)`, scaled to sum to 1 along `dim`."""
def softmin(input: Tensor, dim: builtins.int | None = None, _stacklevel: builtins.int = 3, dtype: DType | None = None) -> Tensor:
    """Return `softmax(-input)`."""
def softplus(input: Tensor | Number, beta: builtins.float = 1.0, threshold: builtins.float = 20.0, *, out: Tensor | None = None) -> Tensor:
    """Return `log(1 + exp(beta * input)) / beta`, taken to be `input` above `threshold`."""
def softshrink(input: Tensor | Number, lambd: builtins.float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """Move each element by `lambd` towards zero, and no further."""
def softsign(input: Tensor) -> Tensor:
    """Return `input / (1 + abs(input))`."""
def tanh(input: Tensor) -> Tensor:
    """Return the hyperbolic tangent."""
def tanhshrink(input: Tensor) -> Tensor:
    """Return `input - tanh(input)`."""
def threshold(input: Tensor, threshold: builtins.float, value: builtins.float, inplace: builtins.bool = False) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
def threshold_(input: Tensor | Number, threshold: builtins.float, value: builtins.float) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
def triplet_margin_loss(anchor: Tensor, positive: Tensor, negative: Tensor, margin: builtins.float = 1.0, p: builtins.float = 2.0, eps: builtins.float = 1e-06, swap: builtins.bool = False, size_average: builtins.bool | None = None, reduce: builtins.bool | None = None, reduction: builtins.str = 'mean') -> Tensor:
    """Return `triplet_margin_with_distance_loss` for the distance of order `p`."""
def triplet_margin_with_distance_loss(anchor: Tensor, positive: Tensor, negative: Tensor, *, distance_function: Callable[[Tensor, Tensor], Tensor] | None = None, margin: builtins.float = 1.0, swap: builtins.bool = False, reduction: builtins.str = 'mean') -> Tensor:
    """Return by how much `negative` fails to be `margin` further from `anchor` than `positive`."""
def unfold(input: Tensor, kernel_size: PerAxis, dilation: PerAxis = 1, padding: PerAxis = 0, stride: PerAxis = 1) -> Tensor:
    """Return a column for each patch of an image that a sliding window covers."""
def upsample(input: Tensor, size: PerAxis | None = None, scale_factor: Factors | None = None, mode: builtins.str = 'nearest', align_corners: builtins.bool | None = None) -> Tensor:
    """The deprecated name of `interpolate`."""
def upsample_bilinear(input: Tensor, size: PerAxis | None = None, scale_factor: Factors | None = None) -> Tensor:
    """The deprecated name of `interpolate` in mode 'bilinear', with aligned corners."""
def upsample_nearest(input: Tensor, size: PerAxis | None = None, scale_factor: Factors | None = None) -> Tensor:
    """The deprecated name of `interpolate` in mode 'nearest'."""
