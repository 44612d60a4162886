"""Hypothesis profiles. `quick` is seeded and the default; `--hypothesis-profile=long` explores."""

from hypothesis import HealthCheck, settings

from spec_tests.helpers import few_cases, pytest_cmdline_main  # noqa: F401 (a fixture, a hook)

_common = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))
settings.register_profile("quick", _common, max_examples=100, derandomize=True)
settings.register_profile("long", _common, max_examples=5000, derandomize=False, print_blob=True)


def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "quick")
