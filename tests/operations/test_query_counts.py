from tests.operations import story, tour


def test_no_page_makes_more_queries_when_there_are_more_rows(db):
    workspace = story.finished_example()
    story.grow(workspace, handovers=2, questions=3, files=1)
    pages = tour.pages(workspace)
    assert {"home", "qa:table", "interview:page", "package:page", "debate:page", "viewer:passage"} <= set(pages)
    before = tour.query_counts(pages)

    story.grow(workspace, handovers=60, questions=300, files=4)
    after = tour.query_counts(pages)
    assert all(name.startswith("admin:") for name in set(pages) - set(after))
    assert {name: (before[name], after[name]) for name in after if after[name] > before[name]} == {}
