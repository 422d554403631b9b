pytest_plugins = [
    "tests.fixtures",
    "tests.core.search.shelf",
    "tests.browser.fixtures",
    "tests.scripted_model.fixtures",
]
