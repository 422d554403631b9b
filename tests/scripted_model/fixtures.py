import pytest

from tests.scripted_model.server import ScriptedModel


@pytest.fixture
def model(settings, monkeypatch):
    """Puts the site on a scripted model, and fails the test if any request would have been refused by a real one."""
    monkeypatch.setattr("core.llm.exchange.FIRST_WAIT_SECONDS", 0.001)
    with ScriptedModel(settings=settings) as scripted:
        scripted.speak("anthropic")
        yield scripted
    assert scripted.faults == []
