"""An installed copy, far from this checkout. .ci/install makes one from a wheel and one from a clone."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.browser.site import ROOT, Site
from tests.folders import lab
from tests.operations.visitor import administrator, events

ENVIRONMENT = Path(os.environ.get("TEST_INSTALLED", ""))
pytestmark = [
    pytest.mark.services,
    pytest.mark.skipif(not ENVIRONMENT.name, reason="There is no installed copy to try. Run: .ci/install"),
]


class InstalledSite(Site):
    def start(self):
        environment = {name: value for name, value in self.environment.items() if not name.startswith("PYTHON")}
        command = [ENVIRONMENT / "bin/handover", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, cwd="/", env=environment, stdout=subprocess.PIPE, text=True)
        self.setup_link = next(line.strip() for line in self.process.stdout if "/join/" in line)
        return self


def test_it_carries_every_file_of_the_product():
    [packages] = ENVIRONMENT.glob("lib/python*/site-packages")
    folders = ["config", "core", "qa", "offboarding", "debate", "templates", "static"]
    listing = subprocess.check_output(["git", "ls-tree", "-rz", "--name-only", "HEAD", *folders], cwd=ROOT, text=True)
    wanted = [re.sub("^(templates|static)/", r"config/\1/", name) for name in listing.split("\0") if name]
    assert [name for name in wanted if not (packages / name).is_file()] == []


def test_it_serves_a_handover_with_its_pages_files_workers_and_sockets(deploy):
    deployment = deploy()
    visitor = administrator(deployment.serve(kind=InstalledSite, from_nothing=True))
    workspace = visitor.start_handover()
    with visitor.listen(workspace) as listening:
        for name, data in lab.files().items():
            assert visitor.upload(workspace, name, data).is_success
        assert any(event["kind"] == "questions" for event in events(listening, 120))
    deployment.settle()
    assert deployment.rows("SELECT error FROM core_job") == []
    assert deployment.rows("SELECT path, notes FROM core_document WHERE stage = 'failed'") == []

    def links(address):
        page = visitor.get(address, follow_redirects=True)
        assert page.status_code == 200, address
        return set(re.findall(r'(?:href|src)="(/(?:static|w)/[^"#?]*)', page.text)) if "/static/" not in address else ()

    tabs = links(workspace) | links("/admin/")
    further = {link for tab in tabs for link in links(tab)} - tabs
    assert any(link.endswith(".js") for link in tabs)
    assert any("/source/" in link for link in further)
    for link in further:
        links(link)
