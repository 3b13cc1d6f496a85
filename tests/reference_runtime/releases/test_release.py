"""How far a selected release reaches. Its values are held to recordings by the packs' proof."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest
import torch as real

from reference_runtime import numpy, release, torch


def half():
    return (torch.tensor(-5) / 2).item()


def test_releases_nest_and_end_even_after_an_error():
    with release(torch="1.4.0"):
        with pytest.raises(RuntimeError), release(torch="1.6"):
            half()
        with release(torch="1.7"):
            assert half() == -2.5
        with release(numpy="1.19"):
            assert half() == -2
    assert half() == -2.5


def test_each_thread_has_its_own_release():
    together = Barrier(2, timeout=30)

    def work(version):
        with release(torch=version):
            together.wait()
            result = half()
            together.wait()
        return result

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(work, ["1.4", "1.7"])) == [-2, -2.5]


def test_each_task_has_its_own_release():
    async def work(version):
        with release(torch=version):
            await asyncio.sleep(0)
            return half()

    async def both():
        return await asyncio.gather(work("1.4"), work("1.7"))

    assert asyncio.run(both()) == [-2, -2.5]


def test_names_come_and_go():
    def names():
        wanted = ("gesv", "rfft", "linalg", "special")
        return [name for name in wanted if hasattr(torch, name)], hasattr(torch.eye(2), "mT")

    with release(torch="1.0"):
        assert names() == (["gesv", "rfft"], False)
        with pytest.raises(AttributeError, match="linalg"):
            _ = torch.linalg
    with release(torch="1.7"):
        assert names() == (["rfft", "linalg"], False)
    assert names() == (["linalg", "special"], True)


def test_real_libraries_stay_as_they_are():
    names = dict(vars(np))
    with release(torch="1.4", numpy="1.19"):
        assert (real.tensor(-5) / 2).item() == -2.5
        assert not hasattr(np, "NINF")
        assert all(vars(np)[name] is value for name, value in names.items())


def test_without_a_release_numpy_is_numpy():
    assert (numpy.sum, numpy.linalg.solve) == (np.sum, np.linalg.solve)
    assert not hasattr(numpy, "NINF")


def test_ops_stay_current_inside_and_callbacks_see_the_release():
    seen = []
    x = torch.ones(2, 2, requires_grad=True)
    x.register_hook(lambda grad: seen.append(half()))
    with release(torch="1.4"):
        (x @ x).sum().backward()  # The derivative uses `mH`, which 1.4 lacks.
    assert (seen, x.grad.tolist()) == ([-2], [[4, 4], [4, 4]])


def test_a_switched_name_can_be_patched(monkeypatch):
    with release(torch="1.4"):
        pass
    monkeypatch.setattr(torch, "full", len)
    assert torch.full is len


@pytest.mark.parametrize("text", ["1", "old", "", 1.1])
def test_a_bad_release_is_named(text):
    with pytest.raises(ValueError, match="a release of torch"), release(torch=text):
        pass
