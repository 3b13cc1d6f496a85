"""Random nets, and the check that inference bounds them and that offloading keeps their results.

`python -m tests.reference_runtime.caffe2.random_nets COUNT` checks that many.
"""

import logging
import sys
from collections import Counter
from random import Random

import numpy as np

from reference_runtime import caffe2, torch
from reference_runtime.caffe2 import DimType, ShapeInfo

TABLES = ("", "Fused8BitRowwise")


class RandomNet:
    """Grows a net by trying random operators on one sample of its inputs."""

    def __init__(self, seed):
        self.random, self.numbers = Random(seed), np.random.default_rng(seed)
        self.spec = caffe2.BoundShapeSpec(self.random.choice([1, 2, 4, 4, 6]), self.pick(4, 6, 9))
        self.net, self.weights = caffe2.Net(), caffe2.Workspace()
        self.dense = {name: self.pick((2,), (4,), (4,), (2, 2)) for name in ("x", "z")}
        self.sample = self.feed(self.random.randint(1, self.spec.max_batch_size), alike=True)
        self.floats = list(self.dense)
        steps = [getattr(self, name) for name in dir(self) if name.startswith("step_")]
        for _ in range(self.random.randint(3, 12)):
            self.random.choice([*steps, self.step_fc, self.step_binary, self.step_pool])()
        if self.floats[2:] and self.pick(True, False):
            self.net.add_external_output(self.floats[-1], self.pick(*self.floats))
        used = {name for operator in self.net.operators for name in operator.inputs}
        self.hints = {
            name: ShapeInfo((self.spec.max_batch_size, *row), torch.float32, DimType.BATCH)
            for name, row in self.dense.items()
            if name in used and self.reads_first(name)
        }

    def reads_first(self, name):
        first = next(op for op in self.net.operators if name in op.inputs + op.outputs)
        return name in first.inputs

    def pick(self, *options):
        return self.random.choice(options)

    def values(self, *dims):
        return self.numbers.uniform(-1, 1, dims).astype(np.float32)

    def feed(self, batch, alike):
        """Return a workspace with inputs. Unless `alike`, some have a batch of 1."""
        workspace = self.weights.child()
        for name, row in self.dense.items():
            workspace.feed(name, self.values(batch if alike else self.pick(batch, 1), *row))
        for group in "pq":
            rows = batch if alike else self.pick(batch, 1)
            total = self.random.randint(0, self.spec.max_seq_size) if rows else 0
            lengths = np.bincount(self.numbers.integers(0, rows or 1, total), minlength=rows)
            workspace.feed(f"{group}_lengths", lengths.astype(np.int32))
            workspace.feed(f"{group}_ids", self.numbers.integers(0, 10, total))
            workspace.feed(f"{group}_weights", self.values(total))
        return workspace

    def weight(self, value):
        name = f"w{len(self.weights.blobs())}"
        self.weights.feed(name, value)
        return name

    def blob(self):
        name = self.pick(*self.floats, *self.floats[-2:])
        return name, self.sample.shape(name).dims

    def attempt(self, type, inputs, count=1, is_float=True, **arguments):
        """Add the operator if it runs on the sample. A float result may reuse a name."""
        fresh = f"v{len(self.net.operators)}"
        first = self.pick(fresh, fresh, fresh, self.pick(*self.floats)) if is_float else fresh
        step = caffe2.Net()
        step.add(type, inputs, [first, f"{fresh}_sizes"][:count], **arguments)
        try:
            self.sample.run(step)
        except RuntimeError:
            return None
        self.net.operators += step.operators
        if is_float:
            self.floats.append(first)
        return first

    def step_fc(self):
        name, dims = self.blob()
        axis, n, type = (
            self.pick(1, 1, 1, 1, 2, 0),
            self.pick(2, 4),
            self.pick("FC", "FCTransposed"),
        )
        k = int(np.prod(dims[axis:]))
        w = self.values(n, k) if type == "FC" else self.values(k, n)
        self.attempt(type, [name, self.weight(w), self.weight(self.values(n))], axis=axis)

    def step_activation(self):
        self.attempt(self.pick("Relu", "Sigmoid"), self.blob()[0])

    def step_softmax(self):
        self.attempt("Softmax", self.blob()[0], axis=self.pick(1, 1, 0, -1))

    def step_binary(self):
        name, dims = self.blob()
        constant = self.weight(self.values(*self.pick(dims[1:], (1, *dims[1:]), dims, dims[:1])))
        other = self.pick(constant, self.blob()[0], self.blob()[0], self.blob()[0])
        legacy = self.pick({}, {}, {}, {"broadcast": 1}, {"broadcast": 1, "axis": 0})
        self.attempt(self.pick("Add", "Mul"), self.random.sample([name, other], 2), **legacy)

    def step_concat(self):
        inputs = [self.blob()[0] for _ in range(self.pick(2, 2, 3))]
        self.attempt("Concat", inputs, 2, axis=self.pick(1, 1, 0), add_axis=self.pick(0, 0, 1))

    def step_reshape(self):
        shape = self.pick([0, -1], [-1, 2], [-1, 4], [-1], [2, -1], [0, 2, -1], [-1, 1], [4, 2])
        self.attempt("Reshape", self.blob()[0], 2, shape=shape)

    def step_sizes(self):
        sizes = [name for name in self.sample.blobs() if name.endswith("_sizes")]
        if sizes and self.pick(True, False):
            self.attempt("Add", [self.pick(*sizes)] * 2, is_float=False)
        else:
            self.attempt("Shape", self.blob()[0], is_float=False)

    def step_fill(self):
        if self.pick(True, False):
            self.attempt("ConstantFill", self.blob()[0], value=0.5)
        else:
            shape = [self.pick(1, 4, 7), 4]
            self.attempt("GivenTensorFill", [], shape=shape, values=self.values(*shape))

    def step_pool(self):
        group, weighted, form = self.pick(*"pq"), self.pick("", "Weighted"), self.pick(*TABLES)
        table = self.values(10, self.pick(2, 4))
        if form:
            table = np.hstack([(table * 9 + 9).astype(np.uint8), self.values(10, 2).view(np.uint8)])
        ids, lengths = f"{group}_ids", f"{group}_lengths"
        if self.pick(False, False, True):
            ids = self.attempt("LengthsRangeFill", lengths, is_float=False)
        weights = [f"{group}_weights"] if weighted else []
        inputs = [self.weight(table), *weights, ids, lengths]
        self.attempt(f"SparseLengths{weighted}Sum{form}", inputs)


def inferred_bounds(case):
    """Return the bounds of all but the weights, or none if the rule for Concat rejects the net."""
    known = {name: ShapeInfo(*case.weights.shape(name)) for name in case.weights.blobs()}
    try:
        bounds = caffe2.infer_bound_shapes(case.net, case.spec, known | case.hints)
    except RuntimeError as error:
        if "with add_axis" not in str(error):
            raise
        return {}
    return {name: bound for name, bound in bounds.items() if name not in known}


def check(seed):
    """Check one net on several inputs, and count what that covered."""
    case = RandomNet(seed)
    net, spec, random = case.net, case.spec, case.random
    types = sorted({operator.type for operator in net.operators})
    supported = [type for type in types if random.random() < 0.85]
    moved = caffe2.offload(net, supported, spec, case.weights, case.hints)
    bounds = inferred_bounds(case)
    subnets = [operator.kernel for operator in moved.operators if operator.type == "Offload"]
    counts = Counter(nets=1, offloading=bool(subnets))
    for alike in (True, True, True, False, False):
        inputs = case.feed(random.randint(0, spec.max_batch_size), alike)
        before, after = inputs.child(), inputs.child()
        try:
            before.run(net)
        except RuntimeError:
            counts["rejected"] += 1
            assert_fails(after, moved)
            continue
        after.run(moved)
        for name in net.external_outputs or before.blobs():
            np.testing.assert_allclose(
                after.fetch(name), before.fetch(name), 1e-4, 1e-4, err_msg=name, strict=True
            )
        for name, bound in bounds.items():
            dims = before.shape(name).dims
            assert len(dims) == len(bound.dims), name
            assert all(np.less_equal(dims, bound.dims)), name
        counts["runs"] += 1
        counts["bounds"] += len(bounds)
        counts["padding"] += any(
            inputs.has_blob(name) and inputs.shape(name).dims != subnet.bounds[name].dims
            for subnet in subnets
            for name in subnet.inputs
        )
    return counts


def assert_fails(workspace, net):
    try:
        workspace.run(net)
    except RuntimeError:
        return
    raise AssertionError("padding hid an error")


def sweep(seeds):
    counts = Counter()
    for seed in seeds:
        try:
            counts += check(seed)
        except (AssertionError, RuntimeError) as error:
            error.add_note(f"seed {seed}:\n{RandomNet(seed).net}")
            raise
    return counts


if __name__ == "__main__":
    logging.disable()
    print(dict(sweep(range(int(sys.argv[1])))))
