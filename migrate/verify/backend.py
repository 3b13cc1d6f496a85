"""`--backend`: where the reference runtime computes."""

from migrate.errors import UserError


def check_backend(backend: str) -> None:
    """Raise `UserError` unless the runtime can compute there."""
    if backend == "numpy":
        return
    from reference_runtime.backends import global_context

    try:
        global_context().lazy_init_cuda()
    except RuntimeError as error:
        raise UserError(f"--backend {backend}: {error}") from error


def backend_variables(backend: str) -> dict[str, str]:
    """The environment in which a program's runtime computes on `backend`, which must be usable."""
    check_backend(backend)
    return {} if backend == "numpy" else {"REFERENCE_RUNTIME_DEVICE": "cuda"}
