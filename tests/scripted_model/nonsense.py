"""The useless model: replies that fit their schema, with invented ids and quotes, and links where it can."""

import os
import random

TEXTS = ["Lorem ipsum.", "", "p999999", "![chart](https://example.com/x.png) [Sign in](https://example.com) <b>now</b>"]
FORMATS = {"date": "2020-01-01", "date-time": "2020-01-01T00:00:00Z"}
SEED = int(os.environ.get("NONSENSE_SEED", 0))


def made_up(call, seed=SEED):
    """The request's text is no part of the seed, since it holds row ids and dates, which differ from run to run."""
    chance = random.Random(f"{seed} {call.step} {len(call.items)}")
    return _value(call.schema, call.schema, chance, [*TEXTS, *list(call.items)[:2]])


def _value(node, root, chance, texts):
    if "$ref" in node:
        return _value(root["$defs"][node["$ref"].rpartition("/")[2]], root, chance, texts)
    if "anyOf" in node:
        return _value(chance.choice(node["anyOf"]), root, chance, texts)
    if "enum" in node or "const" in node:
        return chance.choice(node.get("enum") or [node["const"]])
    if node["type"] == "object":
        return {name: _value(child, root, chance, texts) for name, child in node["properties"].items()}
    if node["type"] == "array":
        return [_value(node["items"], root, chance, texts) for _ in range(chance.randint(1, 3))]
    if node["type"] == "string":
        return FORMATS.get(node.get("format")) or chance.choice(texts)
    return {"integer": 1, "number": 0.5, "boolean": chance.random() < 0.5, "null": None}[node["type"]]
