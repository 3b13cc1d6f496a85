"""`--backend`: where the reference runtime computes."""

from migrate.errors import UserError


def backend_variables(backend: str) -> dict[str, str]:
    """The environment in which the runtime computes on `backend`, which must be usable here."""
    if backend == "numpy":
        return {}
    from reference_runtime.backends import global_context
    from reference_runtime.core.device import DEVICE_VARIABLE

    try:
        global_context().lazy_init_cuda()
    except RuntimeError as error:
        raise UserError(f"--backend {backend}: {error}") from error
    return {DEVICE_VARIABLE: "cuda"}
