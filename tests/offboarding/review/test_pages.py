"""The package's pages."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from offboarding.review.amendments import entry_edit
from offboarding.review.threads import thread_start
from tests.fixtures import client_for


def test_before_there_is_a_package_each_role_is_told_what_to_do(cast):
    assert "Write a draft now" in client_for(cast.manager).get(cast.url("package:page")).text
    assert "not been published yet" in client_for(cast.successor).get(cast.url("package:page")).text
    assert client_for(cast.manager, htmx=True).post(cast.url("package:generate")).status_code == 204
    assert "Writing the package" in client_for(cast.manager).get(cast.url("package:page")).text


def test_search_narrows_the_package_and_leaves_no_empty_heading(story):
    page = client_for(story.cast.reviewer).get(story.cast.url("package:page"), {"q": "spoiling dam"}).text
    assert "2 entries match" in page
    assert all(heading in page for heading in ("Decisions and their reasons", "FAQ"))
    assert "How to do the work" not in page


def test_a_successor_sees_neither_comments_nor_the_means_of_review(story):
    thread_start(member=story.cast.reviewer, key=story.entry("spoils").key, text="Between ourselves")
    story.publish()
    page = client_for(story.cast.successor).get(story.cast.url("package:page")).text
    assert "spoils" in page
    assert not any(words in page for words in ("Between ourselves", "review-mark", "Generate again", "Dry run"))


def test_a_clashing_edit_keeps_what_was_typed_and_shows_the_other(story):
    cast, entry = story.cast, story.entry("two people")
    entry_edit(member=cast.reviewer, key=entry.key, text="Ravi’s words.", seen=entry.digest)
    form = {"text": "Maya’s words.", "seen": entry.digest}
    page = client_for(cast.manager, htmx=True).post(cast.url("package:edit", entry.key), form).text
    assert all(words in page for words in ("Ravi Nair changed this entry", "Ravi’s words.", "Maya’s words."))
    history = client_for(cast.manager).get(cast.url("package:history")).text
    assert "<ins>Ravi’s words.</ins>" in history


def test_bad_input_names_its_cause(story):
    cast, entry = story.cast, story.entry("two people")
    client = client_for(cast.manager, htmx=True)
    posts = {
        "cannot be empty": (cast.url("package:edit", entry.key), {"text": " ", "seen": entry.digest}),
        "not a date": (cast.url("package:edit", entry.key), {"text": "a", "seen": entry.digest, "check_by": "soon"}),
        "no longer in the package": (cast.url("package:comment", "gone"), {"text": "Hello"}),
        "Write something": (cast.url("package:comment", entry.key), {"text": ""}),
        "from 1 to": (cast.url("package:approvals"), {"needed": "²"}),
        "newer revision": (cast.url("package:publish", 7), {}),
    }
    for cause, (url, form) in posts.items():
        response = client.post(url, form)
        assert (response.status_code, cause in response.text) == (422, True), cause
    assert client.get(cast.url("package:history"), {"from": 1, "to": 9}).status_code == 404


def test_the_page_takes_no_more_queries_as_comments_grow(story):
    client, counts = client_for(story.cast.manager), []
    for words in ("spoils", "two people", "portal locks"):
        thread_start(member=story.cast.reviewer, key=story.entry(words).key, text="A thought")
        with CaptureQueriesContext(connection) as queries:
            client.get(story.cast.url("package:page"))
        counts.append(len(queries))
    assert len(set(counts)) == 1
