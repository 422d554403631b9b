"""A site as an operator runs it: real processes, on SQLite or on the PostgreSQL and Redis that .ci/services starts."""

import json
import os
import secrets
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from uuid import UUID

import psutil

from tests.browser.site import ROOT, Site, migrated

POSTGRESQL = os.environ.get("TEST_DATABASE_URL", "")
REDIS = os.environ.get("TEST_REDIS_URL", "")
NO_SERVICES = "PostgreSQL and Redis are not running. Install them, then run: .ci/services ./run test"


def eventually(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s"
        time.sleep(0.05)
    return result


def within(workspace):
    """SQL for the rows of the workspace at this address."""
    return f"workspace_id = '{UUID(workspace.split('/')[2]).hex}'"


def administer(statement):
    import psycopg

    with psycopg.connect(POSTGRESQL, autocommit=True) as connection:
        connection.execute(statement)


class Deployment:
    def __init__(self, home, database="sqlite", **environment):
        self.home = home
        self.sites = []
        self.database_name = f"handover_{secrets.token_hex(6)}" if database == "postgresql" else ""
        self.settings = {"HANDOVER_ENGINE": "local", "HANDOVER_ENCODERS": "off", "HANDOVER_FILES": str(home / "files")}
        self.settings |= {"DATABASE_URL": "", "REDIS_URL": "", "MAX_COSTLY_PER_MINUTE": "100000"}
        self.settings["PYTHONPATH"] = f"{Path(__file__).with_name('startup')}{os.pathsep}{ROOT}"
        if self.database_name:
            administer(f"CREATE DATABASE {self.database_name}")
            url = urlsplit(POSTGRESQL)._replace(path=self.database_name).geturl()
            self.settings |= {"DATABASE_URL": url, "REDIS_URL": REDIS, "HANDOVER_SECRET_KEY": secrets.token_hex(32)}
        self.settings |= environment

    def __str__(self):
        return "PostgreSQL" if self.database_name else "SQLite"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        if self.database_name:
            administer(f"DROP DATABASE {self.database_name} WITH (FORCE)")

    def serve(self, *arguments, kind=Site, from_nothing=False):
        if not (self.database_name or from_nothing):
            migrated(self.home)
        # On PostgreSQL each has a home of its own, as on another machine.
        home = self.home / secrets.token_hex(4) if self.database_name else self.home
        self.sites.append(site := kind(home, *arguments, **self.settings))
        return site.start()

    def serve_twice(self):
        """Two web processes and two pairs of workers, all started at the same moment."""
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda _: self.serve(from_nothing=True), range(2)))

    def stop(self):
        while self.sites:
            self.sites.pop().stop()

    def handover(self, *arguments, **environment):
        return self._python("-m", "config.cli", *map(str, arguments), **environment)

    def call(self, function, **arguments):
        """Run one of this package's functions on the site's database, in a process of its own."""
        done = self._python("-m", "tests.operations.inside", function, json.dumps(arguments))
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def _python(self, *arguments, **environment):
        environment = {**os.environ, "HANDOVER_HOME": str(self.home), **self.settings, **environment}
        return subprocess.run([sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)

    def rows(self, query):
        if self.database_name:
            import psycopg

            connection = psycopg.connect(self.settings["DATABASE_URL"], autocommit=True)
        else:
            connection = sqlite3.connect(self.home / "handover.sqlite3", timeout=30)
        with closing(connection):
            return connection.execute(query).fetchall()

    def count(self, rows):
        return self.rows(f"SELECT count(*) FROM {rows}")[0][0]

    def settle(self, seconds=480):
        eventually(lambda: not self.count("core_job WHERE status != 'failed'"), seconds)

    def await_analysis(self, workspace):
        eventually(lambda: self.count(f"offboarding_analysis WHERE {within(workspace)} AND stage = 'done'"), 180)

    def gigabytes(self):
        """Resident sizes added up, so pages that processes share count more than once."""
        total = 0
        for process in self.processes():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 2**30

    def processes(self, *words):
        """The sites' own processes whose command has one of these words in it, or all of them."""
        found = []
        for site in self.sites:
            with suppress(psutil.Error):
                supervisor = psutil.Process(site.process.pid)
                for process in [supervisor, *supervisor.children(recursive=True)]:
                    with suppress(psutil.Error):
                        command = process.cmdline()
                        if not words or (command[:1] != ["/bin/sh"] and set(words) & set(command)):
                            found.append(process)
        return found


@contextmanager
def temporary_deployment(**environment):
    """For benchmarks: on PostgreSQL and Redis under .ci/services, otherwise on SQLite."""
    with (
        TemporaryDirectory(prefix="handover-") as home,
        Deployment(Path(home), "postgresql" if POSTGRESQL else "sqlite", **environment) as deployment,
    ):
        yield deployment


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
