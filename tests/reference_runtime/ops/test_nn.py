"""What `op_db` leaves out of `torch.nn.functional`: other spellings, layouts and edge cases."""

import math

import numpy as np
import pytest

from tests.reference_runtime.oracle import agree


def normal(torch, *shape):
    values = np.random.default_rng(sum(shape)).normal(size=shape)
    return torch.tensor(values, dtype=torch.float64)


def with_gradient(layer, shape=(2, 4, 5, 6), prepare=lambda torch, x: x):
    """Return a program that gives a layer's result and the gradient of its input."""

    def program(torch):
        x = prepare(torch, normal(torch, *shape)).requires_grad_()
        result = layer(torch, torch.nn.functional, x)
        (result * normal(torch, *result.shape)).sum().backward()
        # Copies, since PyTorch's losses keep more storage than their one element.
        return result.detach().clone(), x.grad.clone()

    return program


LAYOUT_KEEPING = {
    "conv": lambda t, F, x: F.conv2d(x, normal(t, 6, 2, 2, 3), None, 1, "same", (3, 1), 2),
    "conv_transpose": lambda t, F, x: F.conv_transpose2d(
        x, normal(t, 4, 3, 2, 2), None, 1, 0, 2, 2, 3
    ),
    "max_pool": lambda t, F, x: t.max_pool2d(x.round(), 3, 2, 1, ceil_mode=True),
    "avg_pool": lambda t, F, x: F.avg_pool2d(x, 3, 2, 1, True, False),
    "lp_pool": lambda t, F, x: F.lp_pool2d(x.relu(), 2, 2, ceil_mode=True),
    "adaptive_avg_pool": lambda t, F, x: F.adaptive_avg_pool2d(x, (3, None)),
    "batch_norm": lambda t, F, x: F.batch_norm(x, None, None, training=True),
    "group_norm": lambda t, F, x: t.group_norm(x, 2),
    "constant_pad": lambda t, F, x: F.pad(x, (2, -1, -2, 1), value=3),
    "reflect": lambda t, F, x: F.pad(x, (2, -1, -2, 1), "reflect"),
    "bicubic": lambda t, F, x: F.interpolate(x, scale_factor=(1.7, 0.6), mode="bicubic"),
    "antialias": lambda t, F, x: F.interpolate(x, (2, 9), mode="bilinear", antialias=True),
    "lanczos": lambda t, F, x: F.interpolate(x, (2, 9), mode="lanczos", antialias=True),
    "pixel_shuffle": lambda t, F, x: t.pixel_shuffle(x, 2),
}


@pytest.mark.parametrize("layout", ["contiguous_format", "channels_last"])
@pytest.mark.parametrize("name", LAYOUT_KEEPING)
def test_image_layers_keep_the_memory_format(name, layout):
    def prepare(torch, x):
        return x.contiguous(memory_format=getattr(torch, layout))

    agree(with_gradient(LAYOUT_KEEPING[name], prepare=prepare))


@pytest.mark.parametrize(
    "name",
    ["relu", "relu6", "leaky_relu", "elu", "selu", "celu", "silu", "mish", "hardtanh", "hardswish"],
)
def test_activations_in_place_at_their_kinks(name):
    def layer(torch, F, x):
        hidden = (x * 3).round().detach() + (x - x.detach())
        assert getattr(F, name)(hidden, inplace=True) is hidden
        return hidden

    agree(with_gradient(layer, (40,)))


def labels(torch):
    return torch.tensor([[0, 3, 2], [1, 1, 3]])


OTHER_FORMS = {
    "relu_": lambda t, F, x: F.relu_(x * 2).relu_(),
    "threshold_": lambda t, F, x: t.threshold_(x * 2, 0.5, -4),
    "special.softmax": lambda t, F, x: t.special.softmax(x, 1) + x.log_softmax(-1),
    "implicit dim": lambda t, F, x: F.softmax(x) + F.log_softmax(x[0]),
    "size_average": lambda t, F, x: F.mse_loss(x, x.detach() / 2, size_average=False),
    "reduce": lambda t, F, x: F.l1_loss(x, x.detach() / 2, reduce=False),
    "sample weights": lambda t, F, x: F.mse_loss(x, x.flip(0), weight=x.detach().abs()),
    "smoothed labels": lambda t, F, x: F.cross_entropy(
        x, labels(t), normal(t, 4).abs(), ignore_index=1, label_smoothing=0.25
    ),
    "smoothed probabilities": lambda t, F, x: F.cross_entropy(
        x, x.softmax(1), normal(t, 4).abs(), label_smoothing=0.25
    ),
    "all ignored": lambda t, F, x: F.nll_loss(x, labels(t) * 0, ignore_index=0),
    "label out of range": lambda t, F, x: F.cross_entropy(x, labels(t) + 1),
    "unknown reduction": lambda t, F, x: F.cross_entropy(x, labels(t), reduction="max"),
    "distance function": lambda t, F, x: F.triplet_margin_with_distance_loss(
        x, x.flip(0), x.flip(1), distance_function=F.cosine_similarity, swap=True
    ),
    "causal attention": lambda t, F, x: F.scaled_dot_product_attention(x, x, x, is_causal=True),
    "masked attention": lambda t, F, x: F.scaled_dot_product_attention(
        x, x, x, t.ones(4, 4, dtype=t.bool).tril(-1), scale=0.7
    ),
    "shared heads": lambda t, F, x: F.scaled_dot_product_attention(
        x, x[:1], x[1:], enable_gqa=True
    ),
}


@pytest.mark.parametrize("name", OTHER_FORMS)
def test_other_forms(name):
    agree(with_gradient(OTHER_FORMS[name], (2, 4, 3)))


@pytest.mark.parametrize("name", ["batch_norm", "instance_norm"])
def test_running_statistics_may_change_before_backward(name):
    def program(torch):
        normalize = getattr(torch.nn.functional, name)
        x, mean, var = normal(torch, 3, 2, 4).requires_grad_(), normal(torch, 2), normal(torch, 2)
        twice = normalize(
            normalize(x, mean, var, None, None, True).exp(), mean, var, None, None, True
        )
        (twice * x).sum().backward()
        return mean, var, x.grad, normalize(x, mean, var.abs(), None, None, False).detach()

    agree(program)


@pytest.mark.parametrize("zero_infinity", [False, True])
def test_ctc_loss_of_repeated_empty_and_impossible_labels(zero_infinity):
    def layer(torch, F, x):
        targets = torch.tensor([1, 1, 2, 2, 2, 2, 1])
        return F.ctc_loss(
            x.log_softmax(2), targets, (6, 3, 4, 1), (3, 0, 3, 1), 0, "none", zero_infinity
        )

    agree(with_gradient(layer, (6, 4, 3)))


def test_max_pooling_prefers_the_first_maximum_and_the_last_nan():
    rows = [[1, 1, 0, math.nan, 2, math.nan], [-math.inf] * 6]
    agree(lambda t: t.nn.functional.max_pool1d(t.tensor(rows), 3, 1, 1, return_indices=True))
