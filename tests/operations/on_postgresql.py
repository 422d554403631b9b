"""A pytest plugin (`-p tests.operations.on_postgresql`) that keeps only the tests in which the database matters.

Those are the tests of queries, locks, jobs, search and migrations, and whole flows that between them run every write.
The rest test judgement about words, or the shape of a prompt, and run on SQLite alone.
"""

WHERE_IT_MATTERS = (
    "tests/core/foundation/",
    "tests/core/search/test_retrieval.py",
    "tests/debate/test_running.py",
    "tests/integrations/",
    "tests/offboarding/analysis/test_pages.py",
    "tests/offboarding/dry_run/",
    "tests/offboarding/interview/test_decisions.py",
    "tests/offboarding/overview/",
    "tests/offboarding/review/",
    "tests/offboarding/test_whole_handover_on_a_model.py",
    "tests/operations/",
    "tests/qa/ask/test_page.py",
    "tests/qa/table/",
    "tests/security/test_plain_text.py",
    "tests/security/test_routes.py",
    "tests/security/test_sockets.py",
)


def pytest_collection_modifyitems(config, items):
    assert all((config.rootpath / path).exists() for path in WHERE_IT_MATTERS)
    config.hook.pytest_deselected(items=[item for item in items if not _uses_it(item)])
    items[:] = filter(_uses_it, items)


def _uses_it(item):
    if "deploy" in item.fixturenames:
        return hasattr(item, "callspec") and item.callspec.params.get("database") == "postgresql"
    uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
    return bool(uses_database) and item.nodeid.startswith(WHERE_IT_MATTERS)
