import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests


@dataclass
class Provider:
    issuer: str

    def register(self, site_url):
        """The site's settings, without their HANDOVER_ prefix."""
        client = requests.post(urljoin(self.issuer, "/clients"), {"redirect": f"{site_url}/sign-on/return/"}).json()
        return client | {"OIDC_ISSUER": self.issuer, "OIDC_NAME": "Acme ID"}

    def answer(self, address, subject, **claims):
        """Sign in at the provider, and give the address that it sends the browser back to."""
        with requests.Session() as browser:
            form = {"sub": subject, "claims": json.dumps(claims)}
            browser.post(browser.get(address).url, form, allow_redirects=False)
            return browser.get(address, allow_redirects=False).headers["Location"]


@pytest.fixture(scope="session")
def provider(tmp_path_factory):
    command = [sys.executable, Path(__file__).with_name("provider_site.py"), tmp_path_factory.mktemp("provider")]
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        issuer = process.stdout.readline().strip()
        assert issuer, "The provider stopped as it started."
        yield Provider(issuer)
        process.terminate()
