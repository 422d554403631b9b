"""Word accuracy and speed of speech and OCR.

    ./run benchmark media [FOLDER]

FOLDER holds recordings and scans, each with its true words in a .txt of the same name. With no folder it makes one
of each. Case and punctuation are ignored. Each time includes starting the process and loading the model.
"""

import re
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import jiwer
from django.conf import settings

from core.readers import read_isolated
from core.readers.formats import is_recording
from core.readers.media import containers
from core.readers.media.second_look import second_look
from core.readers.media.speech import heard_in
from core.readers.types import Limits
from tests.benchmarks import Figure
from tests.folders import media

SAID = (
    "Every Monday I export the stock list and remove the discontinued lines.",
    "Then I check the totals against the report from the week before.",
    "If they differ by much, the warehouse has usually counted a delivery twice.",
    "Large orders must be signed by two people before they are sent.",
    "The supplier closes early on Fridays, so I ring them in the morning.",
    "Anything that is still open at the end of the month goes to the manager.",
)


def words(text):
    return re.findall(r"[^\W_]+(?:'[^\W_]+)?", re.sub(r"(?<=\w)[-~]\s*\n", "", text).replace("’", "'").casefold())


def dictated(path, model):
    return "".join(cue.text for cue in heard_in(path, model, "", 60, is_dictation=True).cues)


def scanned(path):
    reading = second_look(read_isolated(path.name, path.read_bytes(), Limits()), path, Limits(), Path)
    return " ".join(block.text for block in reading.blocks)


def measure(folder):
    import django

    django.setup()
    from core.speech import model

    truths, results, seconds, sound = defaultdict(list), defaultdict(list), Counter(), 0
    for path in sorted(path.resolve() for path in folder.iterdir() if path.suffix != ".txt"):
        kind = "speech" if is_recording(path) else "ocr"
        whisper, started = kind == "speech" and model.fetched(), time.perf_counter()
        results[kind].append(" ".join(words(dictated(path, whisper) if whisper else scanned(path))))
        seconds[kind] += time.perf_counter() - started
        truths[kind].append(" ".join(words(path.with_suffix(".txt").read_text(errors="replace"))))
        if whisper:
            with containers.opened(str(path)) as container:
                sound += containers.seconds_of_sound(container)
    for kind, truth in truths.items():
        name = f"Whisper {settings.SPEECH_MODEL}" if kind == "speech" else "OCR"
        expected, found = (Counter(" ".join(texts).split()) for texts in (truth, results[kind]))
        accuracy = 100 - 100 * jiwer.wer(truth, results[kind])
        yield Figure(f"{name}: word accuracy over {expected.total():,} words", accuracy, "%")
        if kind == "speech":
            yield Figure(f"{name}: 30 seconds of speech", 30 * seconds[kind] / sound, "s", 15)
        else:
            yield Figure(f"{name}: words found, in any order", 100 * (expected & found).total() / expected.total(), "%")
            yield Figure(f"{name}: one page", seconds[kind] / len(truth), "s")


def run(arguments):
    if arguments:
        return list(measure(Path(arguments[0])))
    with tempfile.TemporaryDirectory() as folder:
        for name, data in (
            ("a.wav", media.speech(*SAID)),
            ("b.png", media.saved(media.page(*SAID, size=(1300, 420)), "PNG")),
        ):
            Path(folder, name).write_bytes(data)
            Path(folder, name).with_suffix(".txt").write_text(" ".join(SAID))
        return list(measure(Path(folder)))
