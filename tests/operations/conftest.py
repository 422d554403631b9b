from contextlib import ExitStack
from itertools import count

import pytest

from tests.operations.deployment import NO_SERVICES, POSTGRESQL, REDIS, Deployment


@pytest.fixture
def deploy(tmp_path):
    """Makes deployments, and stops them afterwards."""
    numbers = count()
    with ExitStack() as stack:

        def make(database="sqlite", **environment):
            if database == "postgresql" and not (POSTGRESQL and REDIS):
                pytest.skip(NO_SERVICES)
            return stack.enter_context(Deployment(tmp_path / f"site-{next(numbers)}", database, **environment))

        yield make


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return request.param
