"""Every fitted classifier. Its examples are in the TOML file that has its weights' name."""

import json
import tomllib
from hashlib import sha256
from pathlib import Path

from core.search.model_cache import EMBEDDER
from debate.local.yes_no import FORCE
from offboarding.findings.across.roles import PATHS
from offboarding.findings.code.figures import FIGURES
from offboarding.findings.names import NAMES
from offboarding.findings.prose.gaps import GAP_KINDS
from offboarding.interview.language import judges
from offboarding.job.judges import LINES
from qa.ask.answering.asked import INTENTS
from qa.ask.answering.tables.what_if import CHANGES

# Each with its inverse penalty. The thresholds that use a classifier suit probabilities that are this sharp.
CLASSIFIERS = {
    GAP_KINDS: 18,
    PATHS: 10,
    FIGURES: 10,
    LINES: 10,
    NAMES: 10,
    judges.REPLIES: 30,
    judges.STANCES: 30,
    judges.VAGUENESS: 20,
    judges.SIDES: 30,
    judges.REMARKS: 10,
    INTENTS: 30,
    CHANGES: 30,
    FORCE: 10,
}


def examples_of(classifier):
    text = Path(__file__).with_name(f"{classifier.weights.stem}.toml").read_text(encoding="utf-8")
    return [(line, name) for name, lines in tomllib.loads(text).items() for line in lines.strip().splitlines()]


def fingerprint_of(classifier):
    """Changes with the examples, and with whatever turns them into features."""
    seen = [(text, name, classifier.grams_of(text)) for text, name in examples_of(classifier)]
    settings = [EMBEDDER.revision, classifier.meaning_weight, CLASSIFIERS[classifier]]
    return sha256(json.dumps([seen, settings]).encode()).hexdigest()
