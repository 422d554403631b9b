pytest_plugins = ["tests.fixtures", "tests.browser.fixtures", "tests.scripted_model.fixtures"]
