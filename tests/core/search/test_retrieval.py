import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.evidence.spoken import words_retire
from core.jobs import drain
from core.language.terms import stem
from core.models import Audience, State
from core.search.fulltext import holders
from core.search.hints import hints_replace
from core.search.retrieval import search
from core.workspaces.services import workspace_delete
from offboarding.analysis.jobs import catch_up_with_encoders

NOTES = (
    "The boiler is serviced in May.\n\nThe van is parked behind the chapel.\n\nThe boiler room key hangs in reception."
)


def found(member, query, **options):
    return [passage.text for passage in search(member, query, **options)]


def test_the_passage_with_most_of_the_rare_words_comes_first(shelf):
    shelf.add({"notes.txt": NOTES})
    assert found(shelf.member, "servicing the boiler?") == [NOTES.split("\n\n")[0], NOTES.split("\n\n")[2]]
    assert found(shelf.member, "vehicle") == ["The van is parked behind the chapel."]


def test_no_query_is_syntax(shelf):
    shelf.add({"notes.txt": NOTES})

    @given(st.text(st.sampled_from("\"'*()-:&|!^\\\0 NEARO%")))
    def check(noise):
        assert "chapel" in found(shelf.member, f"{noise} chapel {noise}")[0]

    check()


def test_only_what_the_member_may_see_is_found(shelf, new_shelf):
    new_shelf().add({"theirs.txt": "The safe is behind the portrait."})
    said = shelf.say("Lee", "Where is the safe?", "Under the stairs.", audience=Audience.TEAM)
    hints_replace(shelf.workspace, "summary", [("The safe", [said.pk])])
    assert found(shelf.member, "safe") == ["Under the stairs."]
    assert found(shelf.successor, "safe") == []
    words_retire(said, State.WITHDRAWN)
    assert found(shelf.member, "safe") == []


def test_a_new_version_takes_the_place_of_the_old(shelf):
    shelf.add({"notes.txt": NOTES}).add({"notes.txt": "The van was sold."})
    assert found(shelf.member, "van") == ["The van was sold."]


def test_a_search_can_be_held_to_one_file(shelf):
    shelf.add({"a.txt": "The van is red.", "b.txt": "The van is slow."})
    assert found(shelf.member, "van", within=shelf.workspace.passages.filter(file="b.txt")) == ["The van is slow."]


def test_a_hint_leads_to_its_passage_and_is_never_found_itself(shelf):
    shelf.add({"notes.txt": NOTES})
    passage = shelf.workspace.passages.get(text__contains="chapel")
    hints_replace(shelf.workspace, "package", [("Transport arrangements", [passage.pk])])
    assert found(shelf.member, "transport arrangements") == [passage.text]
    hints_replace(shelf.workspace, "package", [])
    assert found(shelf.member, "transport arrangements") == []


def test_deleting_a_workspace_empties_its_part_of_the_index(shelf):
    workspace_id = shelf.add({"notes.txt": NOTES}).workspace.pk
    assert len(holders(workspace_id, stem("boiler"))) == 2
    workspace_delete(member=shelf.member)
    assert len(holders(workspace_id, stem("boiler"))) == 0


@pytest.mark.encoders
def test_embedding_catches_up_when_the_models_arrive_and_passes_over_bulk_rows(shelf, settings):
    settings.ENCODERS = False
    shelf.add({"notes.txt": NOTES, "log.csv": "ref,kg\n" + "".join(f"R{n},{n}\n" for n in range(300))})
    assert found(shelf.member, "heating upkeep") == []
    settings.ENCODERS = True
    catch_up_with_encoders()
    drain(strict=True)
    assert "serviced" in found(shelf.member, "heating upkeep")[0]
    assert "R217" in found(shelf.member, "weight of R217")[0]
    assert not shelf.workspace.passages.filter(bulk=True, embedding__isnull=False).exists()
