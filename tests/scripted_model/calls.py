"""A request as the scripted server saw it, and the failures that it can act out."""

import json
import re
import time
from dataclasses import dataclass, field
from enum import Enum, auto


class Failure(Enum):
    TRUNCATED = auto()
    REFUSED = auto()
    ENDS_EARLY = auto()
    CONNECTION_LOST = auto()
    OVERLOADED = auto()
    OVERLOADED_IN_MID_STREAM = auto()
    RATE_LIMITED = auto()
    TOO_LONG = auto()
    CONTEXT_FILLED = auto()
    SCHEMA_NOT_ENFORCED = auto()
    WRONG_KEY = auto()
    WRONG_MODEL = auto()
    NO_CREDIT = auto()
    NO_EFFORT = auto()
    NO_TOOLS = auto()
    FORBIDDEN = auto()
    ONLY_THINKS = auto()


class Use:
    """A call of a tool."""

    def __init__(self, name, /, **arguments):
        self.name, self.arguments = name, json.dumps(arguments)


@dataclass
class Thinks:
    """Thinking that goes on for so long, or until the client hangs up."""

    seconds: float
    hung_up: bool = False


@dataclass
class Call:
    protocol: str
    step: str
    body: dict
    received: float = field(default_factory=time.monotonic)
    key: str = ""

    @property
    def schema(self):
        if self.protocol == "anthropic":
            return self.body["output_config"]["format"]["schema"]
        if "response_format" not in self.body:
            return json.loads(self.body["messages"][0]["content"].rpartition("JSON schema: ")[2])
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def text(self):
        """All that the model was told."""
        contents = [self.body.get("system", ""), *(message["content"] for message in self.body["messages"])]
        blocks = (block for c in contents for block in ([{"text": c}] if isinstance(c, str) else c))
        return "\n".join(block.get("text") or block.get("content", "") for block in blocks)

    @property
    def results(self):
        """What each tool gave, in order."""
        messages = self.body["messages"]
        blocks = [block for each in messages if isinstance(each["content"], list) for block in each["content"]]
        return [each["content"] for each in messages + blocks if "tool_call_id" in each or "tool_use_id" in each]

    @property
    def items(self):
        """The text of each item that has an id, by that id."""
        return dict(re.findall(r'<item id="([^"]+)"[^\n]*>\n(.*?)\n</item>', self.text, re.DOTALL))

    def cite(self, quote):
        """A true citation of these words."""
        return {"passage": next(name for name, text in self.items.items() if quote in text), "quote": quote}
