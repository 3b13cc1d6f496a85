"""The output of `reference_runtime.backends.codegen`."""
