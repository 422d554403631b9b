"""Python imports this as each process of a test's deployment starts, so that its workers know the test's own jobs."""

from config import jobs

jobs.MODULES.append("tests.operations.errands")
