import os

import pytest
from hypothesis import HealthCheck, Phase, settings

pytest.register_assert_rewrite("libraries", "cases")

from libraries import LIBRARIES  # noqa: E402

# Most examples compile a kernel. For more: --hypothesis-profile=thorough
settings.register_profile(
    "thorough", max_examples=200, deadline=None, suppress_health_check=HealthCheck
)
settings.register_profile(
    "quick",
    settings.get_profile("thorough"),
    max_examples=10,
    derandomize=True,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def private_kernel_cache(tmp_path_factory):
    os.environ["ELEMOPS_CACHE_DIR"] = str(tmp_path_factory.mktemp("kernels"))


@pytest.fixture(params=LIBRARIES)
def library(request):
    return LIBRARIES[request.param]()


@pytest.fixture
def mutable_library(library):
    if not library.mutable:
        pytest.skip("immutable arrays")
    return library
