"""Reply shapes: the limits that structured output sets on them, and reading a reply into one."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from core.llm.material import unescape
from core.llm.plain_text import plain_text, without_unstorable

Shape = TypeVar("Shape", bound=BaseModel)
Schema = dict[str, Any]

MOST_UNIONS = 16
# Code fences and reasoning, which some servers leave around the JSON.
WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>)?\s*(?:```(?:json)?)?\s*|```\s*\Z", re.DOTALL)


@cache
def schema_of(shape: type[BaseModel]) -> Schema:
    """The shape's JSON schema, closed and with every field required. Raises TypeError for one that cannot be sent."""
    schema = shape.model_json_schema()
    nodes = list(_nodes(schema, schema, shape.__name__))
    if sum("anyOf" in node or "oneOf" in node for node in nodes) > MOST_UNIONS:
        raise TypeError(f"{shape.__name__} has more than {MOST_UNIONS} unions or nullable fields.")
    for node in nodes:
        node.pop("default", None)
        node.pop("title", None)
        if node.get("type") != "object":
            continue
        if "properties" not in node:
            raise TypeError(f"{shape.__name__} has a dict field, which a model can only leave empty. Use a list.")
        # Optional fields are limited by one protocol and forbidden by the other.
        node.update(required=list(node["properties"]), additionalProperties=False)
    for node in nodes:
        # Strict mode allows nothing beside a reference, so a described field gets what it refers to in its place.
        if "$ref" in node and len(node) > 1:
            node.update(_resolved(node, schema) | node)
            del node["$ref"]
    return schema


def _nodes(node: Schema, root: Schema, name: str, within: tuple[str, ...] = ()) -> Iterator[Schema]:
    yield node
    if reference := node.get("$ref"):
        if reference in within:
            raise TypeError(f"{name} contains itself, and a recursive shape cannot be asked of a model.")
        yield from _nodes(_resolved(node, root), root, name, (*within, reference))
    children = [*node.get("properties", {}).values(), *node.get("anyOf", []), *node.get("oneOf", [])]
    for child in [*children, *([node["items"]] if "items" in node else [])]:
        yield from _nodes(child, root, name, within)


def _resolved(node: Schema, root: Schema) -> Schema:
    return root["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node


def parse(text: str, shape: type[Shape]) -> Shape:
    """Raises ValueError where the text is not JSON of that shape."""
    schema = schema_of(shape)
    return shape.model_validate(_tidied(json.loads(WRAPPING.sub("", text), strict=False), schema, schema))


def faults_of(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return "\n".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:10])


def _tidied(value: Any, node: Schema, root: Schema, field: str = "") -> Any:
    """The value with choices in their proper case, and without links. Quotes stay exact, to be checked."""
    variants = [_resolved(variant, root) for variant in node.get("anyOf", [node])]
    if isinstance(value, dict):
        fields = {name: child for variant in variants for name, child in variant.get("properties", {}).items()}
        return {name: _tidied(child, fields.get(name, {}), root, name) for name, child in value.items()}
    if isinstance(value, list):
        items: Schema = next((variant["items"] for variant in variants if "items" in variant), {})
        return [_tidied(child, items, root, field) for child in value]
    if not isinstance(value, str):
        return value
    choices = {str(choice).casefold(): choice for variant in variants for choice in variant.get("enum", [])}
    if value.casefold() in choices:
        return choices[value.casefold()]
    return without_unstorable(unescape(value)) if field in ("quote", "quotes") else plain_text(unescape(value))


def text_so_far(partial_json: str, field: str) -> str:
    """One text field of a reply that is still arriving."""
    try:
        value = from_json(WRAPPING.sub("", partial_json), allow_partial="trailing-strings")
    except ValueError:
        return ""
    text = value.get(field) if isinstance(value, dict) else None
    return plain_text(text) if isinstance(text, str) else ""
