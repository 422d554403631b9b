"""Someone going through an interview by HTTP. Like a person, they try again when the server does not answer."""

import re
from itertools import count
from pathlib import Path

import httpx2

from tests.browser.site import ROOT
from tests.operations.deployment import eventually

EXAMPLE = {path.name: path.read_bytes() for path in sorted(Path(ROOT, "offboarding/example/files").glob("*.*"))}
ANSWERS = (
    "I set it that way in {year} because the night shift ran short twice. Check it with Dana Holt every quarter.",
    "Every Monday I send the totals to Femi Adler, as we agreed in {year}. If the export fails, run it again by noon.",
    "That was a one-off deal in {year} to keep the account. Put it back to the usual rate when the contract ends.",
    "Ask Noor Castell in finance, who has approved it since {year}. Never change it in the last week of the month.",
)
AS_HTMX = {"HX-Request": "true"}


def insist(request):
    """The reply, once there is one. Only a dead server is forgiven: an error page fails the test."""

    def attempt():
        try:
            return request()
        except httpx2.TransportError:
            return None

    response = eventually(attempt)
    assert response.status_code < 400, f"{response.status_code} from {response.url}: {response.text[:300]}"
    return response


class Leaver:
    def __init__(self, visitor, workspace):
        self.visitor = visitor
        self.workspace = workspace
        self.acknowledged = []
        self._numbers = count()

    def upload(self, files):
        for name, data in files.items():
            insist(lambda name=name, data=data: self.visitor.upload(self.workspace, name, data))

    def start(self):
        return self._post("start/")

    def look(self, part="stage"):
        return insist(lambda: self.visitor.get(f"{self.workspace}interview/?part={part}", headers=AS_HTMX)).text

    def next_prompt(self):
        """The stage once it asks something, or None once the sitting is over."""
        stage = eventually(lambda: is_at_rest(seen := self.look()) and seen, 180)
        return stage if prompt_in(stage) else None

    def respond(self, stage):
        turn = prompt_in(stage)
        if 'name="keep"' in stage:
            rows = re.findall(r'name="keep" value="(\d+)"', stage)
            return self._post(
                f"turns/{turn}/", {"reviewed": "yes", "row": rows, "title": [""] * len(rows), "keep": rows}
            )
        if f'id="answer-{turn}"' not in stage:
            return self._post(f"turns/{turn}/", {"option": "0"})
        number = next(self._numbers)
        words = ANSWERS[number % len(ANSWERS)].format(year=1990 + number)
        stage = self._post(f"turns/{turn}/", {"text": words})
        self.acknowledged.append(words)
        return stage

    def _post(self, path, data=None):
        return insist(lambda: self.visitor.post(f"{self.workspace}interview/{path}", data)).text


def prompt_in(stage):
    return (found := re.search(r'id="prompt-(\d+)"', stage)) and found.group(1)


def is_at_rest(stage):
    return bool(prompt_in(stage)) or "Thank you" in stage
