"""Two small networks, trained by SGD with momentum on either library from the same weights."""

import numpy as np


def mlp(torch, x, w1, b1, w2, b2):
    functional = torch.nn.functional
    return functional.linear(functional.linear(x.flatten(1), w1, b1).tanh(), w2, b2)


def convnet(torch, x, k1, gain, shift, k2, w):
    functional = torch.nn.functional
    x = functional.conv2d(x, k1, padding=1)
    x = functional.batch_norm(x, None, None, gain, shift, training=True)
    x = functional.max_pool2d(functional.relu(x), 2)
    x = functional.avg_pool2d(functional.conv2d(x, k2, groups=2), 2)
    return x.flatten(1) @ w


SHAPES = {
    mlp: [(16, 64), (16,), (3, 16), (3,)],
    convnet: [(4, 1, 3, 3), (4,), (4,), (6, 2, 3, 3), (6, 3)],
}


def losses(torch, network):
    """Yield the loss of each step, without end."""
    random = np.random.default_rng(0)

    def draw(shape, scale):
        return torch.tensor((random.normal(size=shape) * scale).astype("float32"))

    images, labels = draw((24, 1, 8, 8), 1), torch.tensor(random.integers(3, size=24))
    weights = [draw(shape, 0.3).requires_grad_() for shape in SHAPES[network]]
    velocities = [torch.zeros_like(each) for each in weights]
    while True:
        loss = torch.nn.functional.cross_entropy(network(torch, images, *weights), labels)
        loss.backward()
        with torch.no_grad():
            for weight, velocity in zip(weights, velocities, strict=True):
                weight -= 0.05 * velocity.mul_(0.9).add_(weight.grad)
                weight.grad = None
        yield loss.item()
