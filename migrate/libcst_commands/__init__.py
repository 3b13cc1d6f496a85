"""The Python codemods as commands of `python -m libcst.tool codemod`."""
