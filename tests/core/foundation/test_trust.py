import re

from hypothesis import given
from hypothesis import strategies as st

from core.evidence import Evidence, cite
from core.evidence.citations import Citations
from core.evidence.excerpts import excerpt_of, excerpts_set
from core.evidence.sight import Sight
from core.evidence.spoken import words_record, words_retire
from core.evidence.trust import Claim, Label, relabel, strength
from core.models import Audience, Passage, State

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
    assert Citations(Sight(cast.reviewer)).number(proof)
    assert not Citations(Sight(cast.successor)).number(proof)
    excerpts_set(cast.workspace, {excerpt_of(passage, "Why?", proof): State.CURRENT})
    [citation] = Citations(Sight(cast.successor)).number([*proof, cite(passage, "It covers")])
    assert Passage.objects.get(pk=citation.evidence.passage).text == "late fees."
    words_retire(passage, State.WITHDRAWN)
    assert not Citations(Sight(cast.manager)).number(proof)


@given(st.lists(st.tuples(st.sampled_from([" ", ". ", ",\n", "  "]), st.booleans()), min_size=1, max_size=12))
def test_an_excerpt_holds_each_quoted_word_in_order_and_no_other(choices):
    whole = Passage(pk=1, text="".join(f"w{n}x{gap}" for n, (gap, _) in enumerate(choices)), origin="interview")
    quoted = [f"w{n}x" for n, (_, is_quoted) in enumerate(choices) if is_quoted]
    excerpt = excerpt_of(whole, "", [cite(whole, word) for word in reversed(quoted)])
    assert re.findall(r"\w+", excerpt.text) == quoted
