"""Every route, by GET and by POST, as every role, as an outsider and signed out."""

import uuid

from django.db import transaction
from django.test import Client

from core.models import Role, Workspace
from core.workspaces.services import member_add
from offboarding.handovers.services import handover_create
from tests.security.routes import ADMINISTRATOR, ANYONE, ROWS, SIGNED_IN, TOKEN, all_routes
from tests.security.visiting import admin_pages, attempt, make_staff, visitor

ROUTES = list(all_routes())
IN_A_WORKSPACE = [route for route in ROUTES if "workspace_id" in route.parameters]


def outcome(client, url):
    """What comes of GET and POST together. A method that the route does not take says nothing either way."""
    responses = [attempt(client, method, url) for method in ("get", "post")]
    statuses = {response.status_code for response in responses} - {405}
    if all(response.get("Location", "").startswith("/sign-in/?next=") for response in responses):
        return "asked to sign in"
    if statuses == {401}:
        return "asked for a token"
    if max(statuses) >= 500:
        return "crashed"
    if statuses <= {403, 404}:
        return "refused" if 403 in statuses else "not found"
    return "let in"


def expected(row, who):
    if row == TOKEN:
        return "asked for a token"
    if row == ANYONE or (row == SIGNED_IN and who != "signed out") or who in row.split():
        return "let in"
    if row == ADMINISTRATOR and who == "outsider":  # Who is staff, and that is not enough.
        return "refused"
    return {"signed out": "asked to sign in", "outsider": "not found"}.get(who, "refused")


def test_every_route_has_a_row_and_every_row_a_route():
    assert {route.name for route in ROUTES} == set(ROWS), "Say who may use it in tests/security/routes.py."


def test_every_route_lets_in_exactly_whom_its_row_says(world):
    visitors = {role: visitor(member) for role, member in world.members.items()}
    visitors |= {"outsider": make_staff(world.cast.outsider), "signed out": visitor()}
    faults = []
    for route in ROUTES:
        with transaction.atomic():
            Workspace.objects.update(is_example=route.name.startswith("example:"))
            for who, client in visitors.items():
                wanted, got = expected(ROWS.get(route.name, ""), who), outcome(client, route.url(world, who))
                faults += [f"{route.name}: {who} should be {wanted}, but was {got}"] * (wanted != got)
            transaction.set_rollback(True)
    assert not faults, "\n".join(faults)


def test_no_workspace_gives_a_way_into_another_or_shows_that_it_exists(world):
    handover = world.cast.workspace.handover
    own = handover_create(user=world.cast.outsider, leaver_name="Olga", role_title="Clerk", last_day=handover.last_day)
    member_add(member=own, user=own.user, role=Role.LEAVER)
    client, faults = visitor(own), []
    for route in IN_A_WORKSPACE:
        real, unreal = (route.url(world, "manager", **more) for more in ({}, {"workspace_id": uuid.uuid4()}))
        borrowed = route.url(world, "manager", workspace_id=own.workspace.pk)
        for method in ("get", "post"):
            if attempt(client, method, real).status_code != attempt(client, method, unreal).status_code:
                faults.append(f"{method} {route.name} tells a real workspace from none")
            response = attempt(client, method, borrowed)
            if b"planted" in response.body or response.status_code >= 500:
                faults.append(f"{method} {route.name} gave {response.status_code} for another workspace's row")
    assert not faults, "\n".join(faults)


def test_the_admin_is_for_staff_and_shows_them_only_their_own_workspaces(world):
    pages = list(admin_pages(each=1))
    turned_away = [visitor(), visitor(world.cast.manager)]
    assert {attempt(client, "get", url).status_code for client in turned_away for url in pages} == {302}

    for user in (world.cast.outsider, world.cast.successor.user):
        client = make_staff(user)
        responses = {url: attempt(client, "get", url) for url in pages}
        assert [url for url, response in responses.items() if response.status_code >= 500] == []
        assert [url for url, response in responses.items() if b"rebate" in response.body] == []


def test_no_post_is_taken_without_its_token(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.manager.user, backend="django.contrib.auth.backends.ModelBackend")

    assert client.post(cast.url("qa:raise"), {"text": "Why?"}).status_code == 403
    exempt = {route.name for route in ROUTES if getattr(route.view, "csrf_exempt", False)}
    assert exempt == {"api:openapi-json", *(name for name, row in ROWS.items() if row == TOKEN)}
