"""Drawing facts from an answer."""

from core.engines import steps_of
from offboarding.interview.extraction.types import Exchange, Extraction, Extractor


def extract(exchange: Exchange) -> Extraction:
    extractor: Extractor = steps_of(exchange.workspace).extract_facts
    return extractor(exchange)
