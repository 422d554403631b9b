import pytest

from core.models import Workspace


@pytest.fixture
def workspace(db):
    return Workspace.objects.create(name="Rates")


@pytest.fixture(params=["anthropic", "openai"])
def either(request, model):
    model.speak(request.param)
    return model
