import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.search import encoders, model_cache
from core.search.model_cache import CHECKPOINTS, EncodersUnavailableError, Status


@pytest.fixture
def empty_cache(settings, tmp_path):
    settings.ENCODERS, settings.MODEL_CACHE = True, tmp_path / "cache"
    return settings.MODEL_CACHE


def test_switched_off_they_say_so():
    assert encoders.status().state == "off"
    with pytest.raises(EncodersUnavailableError):
        encoders.embed(["text"])


def test_a_download_reports_progress_to_every_process(empty_cache, monkeypatch):
    seen, reported = [], []

    def fetch(repository, name, *, tqdm_class, **_):
        tqdm_class(total=1).update(60_000_000)
        seen.append(encoders.status())

    monkeypatch.setattr("huggingface_hub.hf_hub_download", fetch)
    monkeypatch.setattr("core.search.conversion.convert", lambda source, target: target.mkdir())
    assert encoders.status().state == "absent"
    encoders.download(reported.append)
    assert seen[0] == Status("downloading", 8)
    assert reported == sorted(reported) and reported[-1] == 100
    assert encoders.available()


def test_a_failed_download_keeps_its_cause(empty_cache, monkeypatch):
    def refuse(*_, **__):
        raise OSError("No route to the hub")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    with pytest.raises(EncodersUnavailableError):
        encoders.download()
    assert encoders.status().state == "failed" and "No route to the hub" in encoders.status().cause


def test_a_download_that_was_killed_is_not_shown_as_running(empty_cache):
    empty_cache.mkdir()
    (empty_cache / "status.json").write_text(json.dumps({"state": "downloading", "percent": 40}))
    assert encoders.status().state == "absent"


def test_installing_from_a_folder_names_what_is_lacking(empty_cache, tmp_path):
    with pytest.raises(EncodersUnavailableError, match=r"lacks config\.json"):
        model_cache.install(tmp_path)


def test_a_copied_cache_installs_and_a_damaged_model_is_named(empty_cache, tmp_path):
    for checkpoint in CHECKPOINTS:
        (tmp_path / checkpoint.folder.name).mkdir()
        (tmp_path / checkpoint.folder.name / "model.bin").write_bytes(b"not a model")
    model_cache.install(tmp_path)
    with pytest.raises(EncodersUnavailableError, match="damaged"):
        encoders.embed(["text"])


@pytest.mark.encoders
def test_embeddings_are_unit_rows_and_the_same_on_any_thread():
    texts = ["The boiler is serviced in May.", "", "\ud800 " + "long " * 2000]
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(encoders.embed, [texts, texts])
    assert np.allclose(np.linalg.norm(first, axis=1), 1, atol=1e-4) and np.allclose(first, second)


@pytest.mark.encoders
def test_the_reader_finds_an_answer_beyond_its_first_window_or_says_there_is_none():
    texts = ["The weather was mild. " * 70 + "The boiler is serviced by Ann Lee.", "It is raining.", ""]
    found, nothing, empty = encoders.read("Who services the boiler?", texts)
    assert found.text == texts[0][found.start : found.end] == "Ann Lee"
    assert found.margin > 0 > max(nothing.margin, empty.margin)
    near, far = encoders.rerank("Who services the boiler?", ["The boiler is serviced by Ann Lee.", texts[1]])
    assert near > 0 > far
