import pytest

from tests.security.world import build_world


@pytest.fixture
def world(cast, settings):
    settings.MAX_COSTLY_PER_MINUTE = 10_000
    return build_world(cast)
