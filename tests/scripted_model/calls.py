"""A request as the scripted server saw it, and the failures that it can act out."""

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


@dataclass
class Call:
    protocol: str
    step: str
    body: dict
    received: float = field(default_factory=time.monotonic)

    @property
    def schema(self):
        if self.protocol == "anthropic":
            return self.body["output_config"]["format"]["schema"]
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def text(self):
        """All that the model was told."""
        contents = [self.body.get("system", ""), *(message["content"] for message in self.body["messages"])]
        return "\n".join(c if isinstance(c, str) else "\n".join(block["text"] for block in c) for c in contents)

    @property
    def items(self):
        """The text of each item that has an id, by that id."""
        return dict(re.findall(r'<item id="([^"]+)"[^\n]*>\n(.*?)\n</item>', self.text, re.DOTALL))

    def cite(self, quote):
        """A true citation of these words."""
        return {"passage": next(name for name, text in self.items.items() if quote in text), "quote": quote}
