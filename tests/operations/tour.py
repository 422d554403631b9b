"""Finding every page by following links, so that a new page is measured without being listed anywhere."""

import html
import re
from collections import deque
from urllib.parse import parse_qs, urljoin, urlsplit

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import Resolver404, resolve

from tests.operations.story import MANAGER

LINK = re.compile(r'\b(href|hx-get)="([/?][^"#]*)')
# A query's values change what a page shows, but these say which page it is.
VIEWS = ("part", "view", "tab")


def manager():
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(username=MANAGER), backend="django.contrib.auth.backends.ModelBackend")
    return client


def pages(workspace):
    """One address for each route, and whether htmx is what asks for it: {name: (address, is_fragment)}."""
    client, found, seen = manager(), {}, set()
    waiting = deque([("/", False), (workspace, False), ("/admin/", False)])
    while waiting:
        address, is_fragment = waiting.popleft()
        if (name := _name(address, is_fragment)) in seen or (address.startswith("/w/") and workspace not in address):
            continue
        seen.add(name)
        response = name and fetch(client, address, is_fragment)
        assert not response or response.status_code < 500, address
        if response and response.status_code == 200 and _is_shown(response):
            found[name] = (address, is_fragment)
            links = LINK.findall(response.text)
            waiting += [(urljoin(address, html.unescape(link)), kind == "hx-get") for kind, link in links]
    return found


def query_counts(pages):
    """Leaves out a page whose row has gone since, as a finding's does when files are analysed again."""
    client, counts = manager(), {}
    for name, (address, is_fragment) in pages.items():
        with CaptureQueriesContext(connection) as queries:
            response = fetch(client, address, is_fragment)
        if response.status_code == 200:
            counts[name] = len(queries)
    return counts


def fetch(client, address, is_fragment):
    return client.get(address, headers={"HX-Request": "true"} if is_fragment else {})


def _is_shown(response):
    return "text/html" in response["Content-Type"] and "attachment" not in response.get("Content-Disposition", "")


def _name(address, is_fragment):
    parts = urlsplit(address)
    try:
        route = resolve(parts.path).view_name
    except Resolver404:
        return ""
    if re.search(r"^admin:.*_(add|delete|history)$", route):
        return ""
    views = [values[0] for key, values in parse_qs(parts.query).items() if key in VIEWS]
    return " ".join([route, *views, *(["(fragment)"] if is_fragment else [])])
