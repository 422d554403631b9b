import pytest

from tests.offboarding.interview.talk import Talk


@pytest.fixture
def talk(cast):
    return Talk(cast)
