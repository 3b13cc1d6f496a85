import os

from hypothesis import HealthCheck, settings

os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # Tests compare the files of the projects they run.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
