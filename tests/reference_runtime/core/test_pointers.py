import copy
import gc
import weakref

import pytest

from reference_runtime import IntrusiveTarget, intrusive_ptr, make_intrusive, weak_intrusive_ptr


class Node(IntrusiveTarget):
    def __init__(self, label=""):
        self.label = label
        self.releases = 0

    def release_resources(self):
        self.releases += 1


def counts(owner):
    return owner.use_count(), owner.weak_use_count()


def test_copies_count_and_names_do_not():
    assert counts(Node()) == (0, 0)
    first = make_intrusive(Node)
    name = first
    assert counts(name) == (1, 1)
    second, third = intrusive_ptr(first), copy.copy(first)
    assert counts(first) == (3, 1)
    assert len({first, second, third}) == 1
    del second
    third.reset()
    assert first.unique()
    assert (bool(third), counts(third)) == (False, (0, 0))


def test_attributes_go_to_the_target():
    pointer = make_intrusive(Node, label="a")
    pointer.label += "b"
    assert pointer.get().label == "ab"
    with pytest.raises(AttributeError, match="null pointer"):
        _ = intrusive_ptr().label


def test_move_and_assign():
    source, other = make_intrusive(Node), make_intrusive(Node)
    moved, replaced = source.move(), other.get()
    moved.assign(moved)
    assert (source.defined(), counts(moved), moved.releases) == (False, (1, 1), 0)
    other.assign(moved)
    assert (counts(moved), replaced.releases) == ((2, 1), 1)


def test_release_owes_one_reclaim():
    raw = make_intrusive(Node).release()
    assert counts(raw) == (1, 1)
    intrusive_ptr.reclaim(raw)
    assert (counts(raw), raw.releases) == ((0, 0), 1)
    assert not intrusive_ptr.reclaim(None)
    for revive in (intrusive_ptr.reclaim, intrusive_ptr, weak_intrusive_ptr.reclaim):
        with pytest.raises(RuntimeError):
            revive(raw)


def test_a_weak_pointer_keeps_the_object_but_not_its_resources():
    strong = make_intrusive(Node)
    alive = weakref.ref(strong.get())
    weak = weak_intrusive_ptr.reclaim(weak_intrusive_ptr(strong).release())
    assert counts(weak) == (1, 2)
    assert weak.lock() == strong
    del strong
    assert (counts(weak), alive().releases, weak.lock().defined()) == ((0, 1), 1, False)
    weak.reset()
    assert alive() is None


def test_an_owner_in_a_cycle_releases_once():
    node = Node()
    cycle = [intrusive_ptr(node)]
    cycle.append(cycle)
    del cycle
    gc.collect(0)
    assert node.releases == 1
