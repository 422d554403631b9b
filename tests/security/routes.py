"""Who may use each route. A new route needs its name here, and each new parameter a value in `world.py`."""

from typing import NamedTuple

from django.urls import URLResolver, get_resolver, reverse

ANYONE, SIGNED_IN = "anyone", "signed in"
TOKEN = "a token"  # Whose token will do is in `test_tokens.py`.
ADMINISTRATOR = "administrator"
MEMBERS = "manager leaver reviewer successor"
TEAM = "manager leaver reviewer"

# A line is a namespace, then the names in it.
TABLE = {
    ANYONE: """
        : login join health password_reset password_reset_done password_reset_confirm password_reset_complete
        : admin-login admin-duties admin-contacts sign-in-link sign-on sign-on-join sign-on-return
        api: openapi-json
    """,
    TOKEN: """
        : mcp
        api: api-root list_handovers start_handover read_handover invite list_files upload_file read_readiness
        api: search ask read_answer read_package add_question
    """,
    SIGNED_IN: """
        : home logout inbox password_change password_change_done account revoke-token sign-on-connect
        debate: begin
        example: start
        handovers: new
        workspaces: new-collection
    """,
    ADMINISTRATOR: """
        connecting: page disconnect
    """,
    MEMBERS: """
        ask: home conversation delete judge retry rework
        debate: list new choices page change download start stop reset delete
        documents: list
        example: view-as
        handovers: overview
        package: page history print download did-it
        transfer: page tick
        pipeline: files file
        qa: table question edit raise suggestion export
        speech: readiness dictate
        viewer: passage document page download recording screenshot clip
        workspaces: people status
    """,
    TEAM: """
        documents: upload retry
        interview: page contradictions
        job: page card
        package: generate request-review entry edit move confirm remove restore comment reply resolve
        package: dry-run dry-run-start dry-run-ask
        pipeline: analysis backlog retry retry-file
        qa: bulk merge-choices import import-preview import-apply
        workspaces: retry-job
    """,
    "manager leaver": """
        documents: remove
        job: change review
        transfer: assign assign-rest
        pipeline: remove role
    """,
    "manager reviewer": """
        package: verdict close-request
    """,
    "manager": """
        connecting: offer
        handovers: edit
        interview: reclassify place insert
        package: approvals publish
        pipeline: overrule restart
        workspaces: invite revoke remove-member settings archive delete trail
    """,
    "leaver": """
        example: sample step
        interview: start end volunteer respond revise-answer revise-item undo move
        showing: start page piece change discard recording screenshot
    """,
}
ROWS = {
    f"{namespace}{name}".removeprefix(":"): who
    for who, lines in TABLE.items()
    for namespace, *names in map(str.split, lines.strip().splitlines())
    for name in names
}


class Route(NamedTuple):
    name: str
    parameters: tuple
    view: object

    def url(self, world, role, **instead):
        values = world.arguments(self.name, role) | instead
        missing = set(self.parameters) - set(values)
        assert not missing, f"{self.name} needs a value for {missing} in tests/security/world.py"
        return reverse(self.name, kwargs={name: values[name] for name in self.parameters})


def all_routes(patterns=None, namespace="", inherited=()):
    """All but the admin's, which have a test of their own."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if not isinstance(entry, URLResolver):
            yield Route(f"{namespace}{entry.name}", parameters, entry.callback)
        elif entry.namespace != "admin":
            yield from all_routes(
                entry.url_patterns, f"{entry.namespace}:" if entry.namespace else namespace, parameters
            )
