import pytest

from tests.fixtures import make_cast
from tests.security.world import build_world
from tests.snapshots import built_once


@pytest.fixture
def world(db, settings, tmp_path_factory):
    settings.MAX_COSTLY_PER_MINUTE = 10_000
    return built_once("world", lambda: build_world(make_cast()), tmp_path_factory)
