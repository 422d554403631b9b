"""A pytest plugin (`-p tests.operations.on_postgresql`) that keeps only the tests which PostgreSQL can tell on."""


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _uses_it(item)])
    items[:] = filter(_uses_it, items)


def _uses_it(item):
    if "deploy" in item.fixturenames:
        return hasattr(item, "callspec") and item.callspec.params.get("database") == "postgresql"
    return bool(item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames))
