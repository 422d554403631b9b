"""A program with a token, calling the API and MCP through Django's test client."""

import secrets

from django.test import Client

from core.credentials.tokens import token_create


def secret_for(who, **options):
    return token_create(user=getattr(who, "user", who), name=secrets.token_hex(6), **{"days": 30, **options})


class Program:
    def __init__(self, who=None, *, secret=None, **options):
        secret = secret or (who and secret_for(who, **options))
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"} if secret else {})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, /, **body):
        if "file" in body:
            return self.client.post(f"/api/v1/{path}", body)
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def rpc(self, method, params, **headers):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        headers = {"Accept": "application/json, text/event-stream", **headers}
        return self.client.post("/mcp", message, content_type="application/json", headers=headers)

    def tool(self, name, **arguments):
        """Its data, or the words of its refusal."""
        result = self.rpc("tools/call", {"name": name, "arguments": arguments}).json()["result"]
        return result["content"][0]["text"] if result["isError"] else result["structuredContent"]


def refused(response):
    return response.status_code, response.json()["error"]


def items_of(result):
    return [item for section in result["sections"] for item in section["items"]]
