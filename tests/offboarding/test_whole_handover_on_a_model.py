"""The whole handover through the real SDKs, against a model whose replies have the right shape and no worth."""

import pytest

from core.jobs import drain
from core.language.quotes import is_quoted
from core.llm import usage_of
from core.models import Job
from offboarding.exports import entries_of
from tests.offboarding.interview.talk import Talk

FILES = {
    "prices.py": 'PASSWORD = "Tr0ub4dor&3x"\n\n\ndef price(cost):\n    return cost * 1.0725\n',
    "notes.txt": "Only Ivo Brandt knows how to load the prices.\n\nThe kiln is serviced every March.",
}
ANSWERS = [
    "Every Monday I send the stock report.",
    "The kiln trips the fuse in cold weather.",
    "It pays for breakage in the kiln.",
]


def hand_over(cast):
    cast.add(FILES)
    talk = Talk(cast)
    talk.start()
    for words in ANSWERS:
        if talk.prompt.mode == "checkpoint":
            talk.choose("Go on")
        talk.say(words, is_meant=True)  # This model's idea of a reply's intent is random.
    talk.end()
    drain(strict=True)
    return entries_of(cast.manager, talk.handover.revisions.first())


@pytest.mark.parametrize("protocol", ["anthropic", "openai"])
def test_every_step_goes_to_the_model_and_nothing_is_lost_or_invented(cast, model, protocol):
    model.speak(protocol)
    entries = hand_over(cast)
    assert not Job.objects.exists()
    steps = " ".join(step.step for step in usage_of(cast.workspace).steps)
    for step in (
        "deep_dive",
        "cross_file",
        "reconcile",
        "survey",
        "job_map",
        "interview.summary",
        "package",
    ):
        assert step in steps
    assert not any("Tr0ub4dor" in call.text for call in model.calls)

    passages = list(cast.workspace.passages.all())
    citations = [citation for entry in entries for citation in entry["citations"]]
    for citation in citations:
        assert any(
            passage.file == citation["file"] and is_quoted(citation["quote"], passage.text) for passage in passages
        )
    assert {citation["quote"].rstrip(".") for citation in citations} >= {words.rstrip(".") for words in ANSWERS}


def test_a_handover_held_to_local_sends_nothing_on_a_site_with_a_key(cast, model):
    cast.workspace.local_only = True
    cast.workspace.save()
    assert hand_over(cast)
    assert model.calls == []
