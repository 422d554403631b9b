import pytest

from tests.fixtures import make_cast
from tests.offboarding.package.story import Story
from tests.snapshots import built_once


@pytest.fixture
def story(db, tmp_path_factory):
    return built_once("story", lambda: Story(make_cast()).interviewed(), tmp_path_factory)
