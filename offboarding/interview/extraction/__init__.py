"""Drawing facts from an answer."""

from offboarding.interview.extraction import local, prompted
from offboarding.interview.extraction.types import Exchange, Extraction, Extractor


def extract(exchange: Exchange) -> Extraction:
    extractor: Extractor = local.extract if exchange.workspace.engine == "local" else prompted.extract
    return extractor(exchange)
