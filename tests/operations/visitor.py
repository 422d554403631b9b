"""A person's browser, without the browser: requests and a socket against a real server."""

import json
import re

import httpx2
from websockets.sync.client import connect

from tests.browser.site import PASSWORD


class Visitor:
    def __init__(self, url, cookies=None):
        self.url = url
        self.http = httpx2.Client(base_url=url, cookies=cookies, timeout=60, trust_env=False)

    def at(self, url):
        """The same person, sent by the load balancer to another web process."""
        return Visitor(url, dict(self.http.cookies))

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, data=None, *, htmx=True, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], **({"HX-Request": "true"} if htmx else {})}
        return self.http.post(path, data=data, headers=headers, **options)

    def join(self, link):
        """False if the link has been replaced by a later one."""
        path = re.search("/join/.*", link).group()
        account = {"name": "Maya Okafor", "email": "maya@example.com", "password": PASSWORD}
        return self.get(path).is_success and self.post(path, account, htmx=False).status_code == 302

    def sign_in(self):
        self.get("/sign-in/")
        assert self.post("/sign-in/", {"username": "maya@example.com", "password": PASSWORD}, htmx=False).is_redirect
        return self

    def start_handover(self):
        """Returns its address, such as /w/<id>/."""
        details = {"leaver_name": "Maya Okafor", "role_title": "Analyst", "last_day": "2099-01-01", "is_leaver": "on"}
        return re.search(r"/w/[^/]+/", self.post("/handovers/new/", details, htmx=False).headers["Location"]).group()

    def upload(self, workspace, name, data):
        return self.post(f"{workspace}documents/upload/", {"path": name}, files={"file": ("file", data)})

    @property
    def socket_options(self):
        cookie = f"sessionid={self.http.cookies['sessionid']}"
        return {"origin": self.url, "additional_headers": {"Cookie": cookie}, "proxy": None}

    def socket_address(self, workspace, after=""):
        return f"{self.url.replace('http', 'ws', 1)}/ws{workspace}?after={after}"

    def listen(self, workspace, after=""):
        return connect(self.socket_address(workspace, after), **self.socket_options)


def administrator(*sites):
    visitor = Visitor(sites[0].url)
    assert any(visitor.join(site.setup_link) for site in sites)
    return visitor


def events(socket, seconds=30):
    while True:
        yield from json.loads(socket.recv(seconds))["events"]
