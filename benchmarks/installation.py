"""Install the tool outside the checkout as users do, and run the main job with verification.

Each given Python installs the wheel, which is built from the sdist, and the git URL of a clone.
Then pre-commit, the GitHub Action's scripts and actionlint get a turn. All of it tests `HEAD`, not
uncommitted changes. The status is 1 if anything fails.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import yaml
from markdown_it import MarkdownIt

from benchmarks.packages import HERE, environment, execute

GIT = "git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"
OLD_AND_NEW = {
    "spread.py": ("import numpy as np\nx = np.NaN\n", "np.nan"),
    "op.cpp": ("#include <torch/extension.h>\nvoid f(int n) { AT_CHECK(n, 1); }\n", "TORCH_CHECK("),
    "op.cu": ("#include <ATen/ATen.h>\nvoid g(int n) { AT_CHECK(n, 1); }\n", "TORCH_CHECK("),
    "CMakeLists.txt": ("find_package(Torch)\nset(CMAKE_CXX_STANDARD 14)\n", "CXX_STANDARD 20"),
}


def require(holds: object, what: str) -> None:
    """Print what was shown, or stop."""
    if not holds:
        sys.exit(f"  FAILED: {what}")
    print(f"  ok: {what}", flush=True)


def committed(folder: Path) -> Path:
    """Make the folder a git repository that holds its files."""
    for arguments in (["init"], ["add", "--all"], ["commit", "--no-gpg-sign", "--message=Start"]):
        execute([*GIT, *arguments], folder)
    return folder


def old_project(folder: Path) -> Path:
    """A repository with one old site in each language."""
    folder.mkdir(parents=True)
    for name, (old, _) in OLD_AND_NEW.items():
        (folder / name).write_text(old)
    return committed(folder)


def is_migrated(folder: Path) -> bool:
    """Whether each file of an `old_project` has its new form."""
    return all(new in (folder / name).read_text() for name, (_, new) in OLD_AND_NEW.items())


def main_job(python: Path, source: str, clone: Path, work: Path) -> None:
    """Install `source` into a new environment, and use it."""
    work.mkdir()
    scripts = work / "environment" / "bin"
    execute([python, "-m", "venv", "--without-pip", scripts.parent], work)
    execute([sys.executable, "-m", "pip", "--python", scripts / "python", "install", source], work)

    def tool(folder: Path, *arguments: str, status: int = 0) -> str:
        path = f"{scripts}{os.pathsep}{os.environ['PATH']}"
        return execute([scripts / "tensor-migrate", *arguments], folder, [status], PATH=path)

    library = committed(shutil.copytree(clone / "fixtures" / "tinytensor", work / "library"))
    tool(library, "apply", "plan.toml", "--format=json", "--output=../plan.json")
    steps = json.loads((work / "plan.json").read_text())["steps"]
    require({step["state"] for step in steps} == {"written"}, f"a plan of {len(steps)} steps")
    tool(library, "check", "--plan", "plan.toml")
    verdict = tool(library, "verify", "--reference", "tinytensor", "--", "python", "-m", "clients")
    require("Verified" in verdict, "the library against the runtime")

    script = shutil.copytree(clone / "fixtures" / "first_run", work / "script")
    tool(script, "check", "--format=html", "--output=../report.html", status=1)
    require("numpy/product" in (work / "report.html").read_text(), "an HTML report")
    verdict = tool(script, "run", "--verify", "python spread.py")
    require("Line checks: 2 verified." in verdict, "line checks")

    project = old_project(work / "project")
    tool(project, "run")
    require(is_migrated(project), "fixes in Python, C++, CUDA and CMake")


def hooks(clone: Path, work: Path) -> None:
    """Let pre-commit install the hooks from the clone, and run them."""
    pre_commit = environment(["pre-commit"], inherit=False) / "pre-commit"
    project = old_project(work / "project")
    head = execute(["git", "rev-parse", "HEAD"], clone).strip()
    ids = [{"id": "tensor-migrate-check"}, {"id": "tensor-migrate-fix"}]
    config = {"repos": [{"repo": str(clone), "rev": head, "hooks": ids}]}
    (project / ".pre-commit-config.yaml").write_text(yaml.safe_dump(config))

    def run(hook: str, status: int) -> str:
        command = pre_commit, "run", f"tensor-migrate-{hook}", "--all-files"
        return execute(command, project, [status], PRE_COMMIT_HOME=str(work / "home"))

    report = run("check", 1)
    require(all(f"{name}:" in report for name in OLD_AND_NEW), "the checking hook finds each site")
    require("files were modified" in run("fix", 1) and is_migrated(project), "the fixing hook")
    require("Passed" in run("check", 0), "the checking hook then passes")


def action(clone: Path, work: Path) -> None:
    """Run the action's scripts as a runner would, with this Python for that of setup-python."""
    project = old_project(work / "project")
    steps = yaml.safe_load((clone / "action.yml").read_text())["runs"]["steps"]
    given = {"GITHUB_ACTION_PATH": str(clone), "RUNNER_TEMP": str(work), "PYTHON": sys.executable}
    install, check = (["bash", "-ec", step["run"]] for step in steps if "run" in step)
    execute(install, project, **given)
    report = execute(check, project, [1], ARGS="", **given)
    require(all(f"file={name}," in report for name in OLD_AND_NEW), "the action annotates")


def lint_workflow(clone: Path) -> None:
    """Check the manual's workflow, and through it the action's metadata, with actionlint."""
    tokens = MarkdownIt().parse((clone / "docs" / "ci.md").read_text())
    (workflow,) = (each.content for each in tokens if "runs-on:" in each.content)
    file = clone / ".github" / "workflows" / "example.yml"
    file.parent.mkdir(parents=True)
    file.write_text(workflow.replace("OWNER/tensor-migrate@REVISION", "./"))
    require(shutil.which("actionlint"), "actionlint is on PATH")
    require(not execute(["actionlint", file], clone), "actionlint has no complaint")


def main() -> None:
    """Build, install and run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", type=Path, default=[Path(sys.executable)])
    pythons = parser.parse_args().pythons
    os.environ.pop("PYTHONPATH", None)  # It could lead back to the checkout.
    with tempfile.TemporaryDirectory() as name:
        work, clone = Path(name), Path(name, "clone")
        execute(["git", "clone", HERE.parent, clone], work)
        execute([sys.executable, "-m", "build", "--outdir", work, clone], work)
        (wheel,) = work.glob("*.whl")
        for number, python in enumerate(pythons):
            for kind, source in {"wheel": str(wheel), "git": f"git+{clone.as_uri()}"}.items():
                print(f"{execute([python, '--version'], Path.cwd()).strip()}, {kind}", flush=True)
                main_job(python.absolute(), source, clone, work / f"{kind}-{number}")
        print("Integrations", flush=True)
        hooks(clone, work / "hooks")
        action(clone, work / "action")
        lint_workflow(clone)


if __name__ == "__main__":
    main()
