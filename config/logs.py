"""Log lines that carry ids and places in the code, never what a file or a person said."""

import logging
import traceback
from typing import Any

from django.conf import settings


class ContentFreeFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """An exception's message often quotes its input, so only its type and its frames are kept."""
        if settings.DEBUG or ei[0] is None:
            return super().formatException(ei)
        return "".join(traceback.format_tb(ei[2])) + ei[0].__name__
