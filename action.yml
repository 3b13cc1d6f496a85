name: tensor-migrate
description: Annotate the tensor code that is left to migrate, and fail while there is any.

inputs:
  args:
    description: Options and paths for `tensor-migrate check`. Quotes group words; nothing is expanded.
    default: ""
  python-version:
    description: The Python that runs the tool, 3.11 or newer. It must know the syntax of your code.
    default: "3.13"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv --clear "$RUNNER_TEMP/tensor-migrate"
        "$RUNNER_TEMP/tensor-migrate/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    # -I keeps the modules of the checked project from being imported.
    - id: check
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
      run: |
        "$RUNNER_TEMP/tensor-migrate/bin/python" -I -c '
        import os, shlex, sys

        try:
            words = shlex.split(os.environ["ARGS"])
        except ValueError as error:
            print(f"error: the input args: {error}", file=sys.stderr)
            sys.exit(2)
        tool = sys.argv[1]
        os.execv(tool, [tool, "check", "--format", "github", *words])
        ' "$RUNNER_TEMP/tensor-migrate/bin/tensor-migrate"
