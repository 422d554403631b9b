from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from offboarding.analysis.layout import grid_places
from offboarding.analysis.reconcile.interface import Backlog
from offboarding.analysis.reconcile.rules import capped, kept, with_sound_merges
from offboarding.analysis.types import Draft
from qa.models import Status

NAMES = st.sampled_from("abcdefgh")


@given(st.dictionaries(NAMES, st.floats(0, 1), min_size=1), st.dictionaries(NAMES, NAMES), st.integers(1, 5))
def test_whatever_is_proposed_no_question_is_lost_and_the_cap_holds(stakes, merges, most):
    drafts = [Draft(fingerprint=n, text=n, kind="k", subject=n, stake=s, evidence=[]) for n, s in stakes.items()]
    proposed = {name: replace(kept(drafts[0]), status=Status.MERGED, into=into) for name, into in merges.items()}
    verdicts = capped(drafts, with_sound_merges(Backlog(None, drafts, [], {}), proposed), most)
    unmerged = [name for name, verdict in verdicts.items() if verdict.status != Status.MERGED]
    assert verdicts.keys() == stakes.keys()
    assert all(verdict.into in unmerged for verdict in verdicts.values() if verdict.status == Status.MERGED)
    assert sum(verdict.status == Status.OPEN for verdict in verdicts.values()) == min(most, len(unmerged))


@given(st.lists(st.tuples(NAMES, NAMES).filter(lambda edge: edge[0] != edge[1])))
def test_every_box_has_a_place_of_its_own_even_in_a_circle(edges):
    places = grid_places(edges, 60)
    assert places.keys() == {node for edge in edges for node in edge}
    assert len(set(places.values())) == len(places)


@given(st.lists(st.tuples(NAMES, NAMES).filter(lambda edge: edge[0] < edge[1])))
def test_arrows_run_from_left_to_right(edges):
    places = grid_places(edges, 60)
    assert all(places[source][0] < places[target][0] for source, target in edges)
