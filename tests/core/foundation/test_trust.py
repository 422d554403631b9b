from hypothesis import given
from hypothesis import strategies as st

from core.citations import Citations
from core.evidence import Evidence, cite
from core.models import Audience, Passage, State
from core.trust import Claim, Label, relabel, strength
from core.words import words_publish, words_record, words_retire

FILE = Evidence(file="a.txt", locator="line 1", quote="a", passage=1)
SAID = Evidence(file="Interview", locator="answer 1", quote="b", passage=2, spoken=True)
labels = st.sampled_from(Label)
evidence = st.lists(st.sampled_from([FILE, SAID]))


@given(labels, labels, evidence, evidence)
def test_a_label_rises_only_on_new_evidence_and_to_said_only_on_a_persons_words(current, wanted, had, new):
    result = relabel(current, wanted, had=had, new=new)
    fresh = set(new) - set(had)
    if strength(result) > strength(current):
        assert fresh
        assert result != Label.USER_SAID or fresh == {SAID}
    assert strength(result) <= max(strength(current), strength(wanted))


def test_a_claim_keeps_the_weakest_label_of_its_sources():
    assert Claim.stated("x", [SAID]).label == Label.USER_SAID
    assert Claim.stated("x", [SAID, FILE]).label == Label.FILE_SAYS
    assert Claim.stated("x", []).unsupported
    assert Claim.stated("x", [FILE], failed_quotes=True).label == Label.ASSUMED


def test_interview_words_reach_a_successor_once_published_and_nobody_once_withdrawn(cast):
    passage = words_record(
        member=cast.leaver,
        origin=Passage.Origin.INTERVIEW,
        text="It covers late fees.",
        question="Why?",
        source="Interview",
        locator="answer 1",
        audience=Audience.TEAM,
    )
    proof = [cite(passage, "late fees")]
    assert cite(passage, "early fees") is None
    assert Citations(cast.reviewer).number(proof)
    assert not Citations(cast.successor).number(proof)
    words_publish(cast.workspace, passage.pk)
    assert Citations(cast.successor).number(proof)
    words_retire(passage, State.WITHDRAWN)
    assert not Citations(cast.manager).number(proof)
