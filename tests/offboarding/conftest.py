import pytest

from tests.offboarding.package.story import Story


@pytest.fixture
def story(cast):
    return Story(cast).interviewed()
