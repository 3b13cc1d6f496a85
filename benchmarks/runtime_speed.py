"""The runtime's cost as ratios in one run: `python -m benchmarks.runtime_speed [DEVICE]`."""

import sys
import time
import tracemalloc
from collections.abc import Iterator
from itertools import islice
from timeit import Timer

import torch as real

from reference_runtime import torch as ours
from reference_runtime.backends import backend_for
from tests.reference_runtime.training import losses, mlp

SMALL = [
    *("a + b", "a * 2.0", "a > b", "a.exp()", "torch.relu(a)", "c.add_(b)", "a.sum()", "a.mean(0)"),
    *("a @ b", "a.t()", "a.view(-1)", "a[1]", "a[:, 1:]", "torch.cat([a, b])", "g * b"),
]
# One fused kernel in PyTorch, and several calls of the array library here.
LAYERS = [
    "a.softmax(1)",
    "F.layer_norm(a, [4])",
    "F.cross_entropy(a, b)",
    "F.batch_norm(a, None, None, training=True)",
    "torch.einsum('ij,jk', a, b)",
    "torch.fft.fft(a)",
]
# The runtime's expression on tensors, and the bare one on the same memory.
LARGE = {
    "a + b": "a + b",
    "a * 2.0": "a * 2.0",
    "a.exp()": "xp.exp(a)",
    "c.add_(b)": "xp.add(c, b, c)",
    "a.sum()": "a.sum()",
    "a.sum(0)": "a.sum(0)",
    "a.amax(1)": "a.max(1)",
    "a @ b": "a @ b",
}
VIEWS = ["a.t()", "a.view(-1)", "a[1:, ::2]", "a.expand(2, -1, -1)"]

Row = tuple[str, float, float]
"""What was measured, the ratio and the most it should be."""


def operands(torch: object, side: int, device: str) -> dict[str, object]:
    """The names that the expressions use, for square float32 matrices."""
    names = {name: torch.rand(side, side, device=device) for name in "abcg"}
    names["g"].requires_grad_()
    return {"torch": torch, "F": torch.nn.functional, **names}


def ratio(first: Timer, second: Timer) -> float:
    """The best time of one over that of the other, from alternating rounds of about 5 ms."""
    number = max(1, int(0.005 / (second.timeit(3) / 3)))
    rounds = [(first.timeit(number), second.timeit(number)) for _ in range(25)]
    return min(each[0] for each in rounds) / min(each[1] for each in rounds)


def speed(device: str) -> Iterator[Row]:
    """Small ops against PyTorch, large ones against the array library, views against size."""
    small, eager = operands(ours, 4, "cpu"), operands(real, 4, "cpu")
    for code in (*SMALL, *LAYERS):
        timers = Timer(code, globals=small), Timer(code, globals=eager)
        yield f"4x4 `{code}` / PyTorch", ratio(*timers), 5
    large = operands(ours, 1024, device)
    bare = {name: large[name].unsafe_get_tensor_impl().array() for name in "abc"}
    bare["xp"] = backend_for(device).xp
    wait = "; sync()" * (device == "cuda")
    large["sync"] = bare["sync"] = ours.cuda.synchronize
    for code, plain in LARGE.items():
        timers = Timer(code + wait, globals=large), Timer(plain + wait, globals=bare)
        yield f"1024x1024 `{code}` / bare array", ratio(*timers), 1.2
    tiny = operands(ours, 4, device)
    for code in VIEWS:
        timers = Timer(code, globals=large), Timer(code, globals=tiny)
        yield f"1024x1024 `{code}` / 4x4", ratio(*timers), 1.2


def memory() -> Row:
    """Memory in use after 10,000 more training steps, over that after the first 1,000."""
    tracemalloc.start()
    steps = losses(ours, mlp)
    used = []
    for count in (1_000, 10_000):
        sum(islice(steps, count))
        used.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    return f"memory after 10,000 more steps / {used[0]:,} bytes before", used[1] / used[0], 1.05


def main(device: str = "cpu") -> int:
    """Print a table. The status is 1 if a ratio is over its bar."""
    real.set_num_threads(1)
    start = time.perf_counter()
    rows = [*speed(device), memory()]
    for label, value, bar in rows:
        print(f"{label:<70}{value:6.2f}{'' if value <= bar else f'  over {bar}'}")
    print(f"{time.perf_counter() - start:.0f} s in all")
    return int(any(value > bar for _, value, bar in rows))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
