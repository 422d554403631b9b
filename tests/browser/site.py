"""The real server and workers, as `handover serve` starts them, on a port and in a home of their own."""

import os
import re
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "correct horse battery"
DATABASE = "handover.sqlite3"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@cache
def _empty_database():
    with TemporaryDirectory() as home:
        environment = {**os.environ, "HANDOVER_HOME": home, "DATABASE_URL": ""}
        command = [sys.executable, "-m", "config.cli", "manage", "migrate"]
        subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
        return Path(home, DATABASE).read_bytes()


def migrated(home):
    """The home, with its tables made already: migrating is most of a site's first start."""
    if not (home / DATABASE).exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / DATABASE).write_bytes(_empty_database())
    return home


class Site:
    def __init__(self, home, *arguments, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = arguments
        self.environment = {**os.environ, "HANDOVER_HOME": str(home), "HANDOVER_URL": self.url}
        self.environment.pop("DATABASE_URL", None)
        self.environment |= {"DJANGO_SETTINGS_MODULE": "config.settings", **environment}
        self.setup_link = None
        self.process = None

    def start(self):
        command = [sys.executable, "-m", "config.cli", "serve", "--port", str(self.port), *self.arguments]
        self.process = subprocess.Popen(command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, text=True)
        for line in self.process.stdout:
            if link := re.search(r"http\S+/join/\S+", line):
                self.setup_link = link.group()
            if line.startswith("Its data is in"):
                return self
        raise RuntimeError("The server stopped as it started.")

    def stop(self):
        self.process.terminate()
        self.process.wait(20)
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


def join(page, link, name):
    """Follow an invitation as a new person."""
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email").fill(f"{name.split()[0].lower()}@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()


def sign_in(page, site, name):
    page.goto(f"{site.url}/sign-in/")
    page.get_by_label("Email").fill(f"{name.split()[0].lower()}@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def open_tab(page, name):
    sidebar = page.get_by_role("navigation", name="Main")
    if sidebar.locator(".more:not([open]) a", has_text=name).count():
        sidebar.get_by_text("More", exact=True).click()
    sidebar.get_by_role("link", name=name, exact=True).click()


def start_handover(page, site, *, leaver="Lee Varga", role="Analyst", as_leaver=False):
    """Leaves the page on the new handover's files."""
    page.goto(site.url)
    page.get_by_role("link", name="Start a handover").click()
    page.get_by_label("Who is leaving?").fill(leaver)
    page.get_by_label("Their role").fill(role)
    page.get_by_label("I am the one leaving").set_checked(as_leaver)
    page.get_by_role("button", name="Continue to the files").click()


def invitation(page, role):
    open_tab(page, "People")
    page.locator(f"input[name=role][value={role}]").check()
    page.get_by_role("button", name="Make an invitation link").click()
    return page.get_by_label("Invitation link").input_value()


def upload(page, files):
    """Send {name: text or bytes} through the page's drop zone."""
    payloads = [
        {
            "name": name,
            "mimeType": "application/octet-stream",
            "buffer": data.encode() if isinstance(data, str) else data,
        }
        for name, data in files.items()
    ]
    page.evaluate("() => { window.sent = new Promise((done) => addEventListener('uploads-done', () => done())) }")
    page.locator("[data-upload] input[multiple]").first.set_input_files(payloads)
    page.evaluate("() => window.sent")
