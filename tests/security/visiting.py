"""Requests that leave no trace, and a crawler that follows every link."""

import copy
from collections import Counter, deque
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import lxml.html
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, resolve, reverse

from tests.fixtures import client_for
from tests.security.routes import all_routes

PAGES_OF_A_KIND = 6


def visitor(who=None):
    client = client_for(who) if who else Client()
    client.raise_request_exception = False
    return client


def attempt(client, method, url, **options):
    """The response, with its `body`. Whatever the request changed is put back."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(url, **options)
        response.body = response.getvalue()
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def is_page(response):
    return response.get("Content-Type", "").startswith("text/html") and bool(response.body.strip())


def crawl(world, role, *more, each=PAGES_OF_A_KIND):
    """Each (address, response) that the role can reach from any route, with a few pages of each kind."""
    client = visitor(world.members[role])
    waiting = deque([*more, *(route.url(world, role) for route in all_routes())])
    seen, kinds = set(waiting), Counter()
    while waiting:
        url = waiting.popleft()
        kinds[kind := _kind(url)] += 1
        if kind is None or kinds[kind] > each:
            continue
        response = attempt(client, "get", url)
        yield url, response
        if is_page(response):
            links = lxml.html.fromstring(response.body).xpath("//a/@href | //@hx-get | //@data-editor")
            fresh = [
                link for link in dict.fromkeys(urldefrag(urljoin(url, link)).url for link in links) if link not in seen
            ]
            seen.update(fresh)
            waiting += fresh


def _kind(url):
    """None for a link that leaves the site."""
    parts = urlsplit(url)
    try:
        match = resolve(parts.path)
    except Resolver404:
        return None
    if parts.scheme or parts.netloc or match.namespace == "admin":
        return None
    return match.view_name, match.kwargs.get("extension"), tuple(sorted(parse_qs(parts.query)))


def admin_pages(each=3):
    """Every model's list, and the pages of its latest few rows."""
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        for row in model._default_manager.order_by("-pk")[:each]:
            yield reverse(f"{name}_change", args=[row.pk])


def make_staff(user):
    user.is_staff = True
    user.save()
    return visitor(user)
