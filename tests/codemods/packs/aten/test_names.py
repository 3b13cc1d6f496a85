"""Names, headers and THC's state where several files or a target release decide the fix."""

import pytest

from tests.commands import report

TORCH = "#include <torch/extension.h>\n"
THC = "#include <THC/THC.h>\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Migrate some files. Gives their new texts, and the findings that are left."""
    monkeypatch.chdir(tmp_path)

    def migrate(files, *options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        result = report("run", tmp_path, *options)[1]
        assert not result["errors"]
        left = [(f["path"], f["rule"], f["fix"]) for f in result["findings"] if not f["applied"]]
        return {name: (tmp_path / name).read_text() for name in files}, left

    return migrate


@pytest.mark.parametrize(
    "files",
    [
        {
            "compat.h": "#ifndef AT_CHECK\n#define AT_CHECK TORCH_CHECK\n#endif\n",
            "check.h": "inline void g() { AT_CHECK(1); }\n",
            "a.cpp": TORCH + '#include "compat.h"\n#include "check.h"\nvoid f() { AT_CHECK(1); }\n',
        },
        {
            "log.h": "#define CHECK_EQ(a, b) assert(a == b)\n",
            "a.cpp": TORCH + '#include "log.h"\nvoid f() { CHECK_EQ(1, 1); }\n',
        },
        {"a.cpp": "#include <vector>\nvoid f() { CHECK_EQ(1, Reduction::Sum); }\n"},
        {
            "THC/THCAtomics.cuh": "__device__ void gpuAtomicAdd(float*, float);\n",
            "a.cu": '#include "THC/THCAtomics.cuh"\n',
        },
        {"a.cu": "#if TORCH_VERSION_MAJOR < 1\n" + THC + "extern THCState* state;\n#endif\n"},
        {"a.cu": "struct THCState {};\nTHCState* state;\nint THREADS, THCount, n_th_root;\n"},
        {"a.cpp": "namespace c10 { struct monostate {}; }\nc10::monostate none;\n"},
    ],
    ids=["shim", "own-check", "no-torch", "vendored", "old-branch", "namesakes", "backport"],
)
def test_what_the_project_supplies_is_left_alone(run, files):
    assert run(files) == (files, [])


def test_a_shim_that_only_old_releases_compile_protects_no_use(run):
    shim = "#ifndef TORCH_CHECK\n#define AT_CHECK(c) assert(c)\n#endif\n"
    after, left = run({"a.cpp": TORCH + shim + "void f() { AT_CHECK(1); }\n"})
    assert (after["a.cpp"], left) == (TORCH + shim + "void f() { TORCH_CHECK(1); }\n", [])


def test_a_header_that_is_not_found_may_define_the_comparisons(run):
    files = {"a.cpp": TORCH + '#include "vendor/common.h"\nvoid f() { CHECK_EQ(1, 1); }\n'}
    assert run(files) == (files, [("a.cpp", "aten/CHECK_EQ", "unsafe")])


def test_a_shared_header_keeps_supplying_its_includers(run):
    user = '#include "common.h"\nvoid f(at::Tensor x, cudaStream_t stream);\n'
    after, left = run({"common.h": THC, "a.cpp": user})
    assert after == {
        "common.h": "#include <ATen/ATen.h>\n#include <cuda_runtime.h>\n",
        "a.cpp": user,
    }
    assert not left


def test_cuda_headers_stay_under_the_condition_of_the_old_one(run):
    text = "#ifdef WITH_CUDA\n{}#endif\nvoid f() {{\n#ifdef WITH_CUDA\n  {}(g());\n#endif\n}}\n"
    after, _ = run({"a.cpp": text.format(THC, "THCudaCheck")})
    assert after["a.cpp"] == text.format("#include <c10/cuda/CUDAException.h>\n", "C10_CUDA_CHECK")


@pytest.mark.parametrize(
    ("use", "stays"),
    [
        ("void f() { g(THCState_getCurrentStream(state)); }", False),
        ("void f(int state) { g(state); }", False),
        ("void f() { g(state); }", True),
        ("#define G() g(state)", True),
    ],
)
def test_a_state_in_a_header_goes_with_its_last_use(run, use, stays):
    files = {"common.h": "extern THCState *state;\n", "a.cu": f'#include "common.h"\n{use}\n'}
    after, left = run(files)
    assert ("THCState *state" in after["common.h"]) is stays
    assert left == [("common.h", "aten/THCState", "manual")] * stays


def test_a_local_state_that_a_macro_uses_stays(run):
    text = "#define G() g(state)\nvoid f() { THCState *state = NULL; G(); }\n"
    assert run({"a.cu": text}) == ({"a.cu": text}, [("a.cu", "aten/THCState", "manual")])


def test_an_allocation_that_started_cuda_still_does(run):
    after, _ = run({"a.cu": "void* p = THCudaMalloc(at::globalContext().lazyInitCUDA(), 4);\n"})
    assert after["a.cu"].endswith(
        "void* p = (at::globalContext().lazyInitDevice(at::kCUDA), "
        "c10::cuda::CUDACachingAllocator::raw_alloc(4));\n"
    )


def test_only_a_group_that_starts_cuda_needs_a_recent_target(run):
    body = "void f() { THCState *s = at::globalContext().%s(); THCudaFree(s, p); }\n"
    files = {"a.cu": body % "getTHCState", "b.cu": body % "lazyInitCUDA"}
    after, left = run(files, "--target", "torch=1.13")
    assert "THC" not in after["a.cu"]
    assert after["b.cu"] == files["b.cu"]
    assert set(left) == {("b.cu", "aten/THCState", "manual")}
