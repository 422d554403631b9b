import shutil
from collections import namedtuple

import pytest

from config.operations import doctor
from config.operations.doctor import FAULT, OK, WARNING
from core.jobs import sweeper
from tests.scripted_model import Failure


@pytest.mark.services
def test_it_fails_a_site_that_is_not_running_and_passes_one_that_is(deploy, database):
    deployment = deploy(database)
    new = deployment.handover("doctor")
    assert new.returncode == 1
    assert "migrations have not been applied" in new.stdout
    deployment.serve()
    running = deployment.handover("doctor")
    assert running.returncode == 0, running.stdout
    assert all(f"ok       {name}" in running.stdout for name in ("Database", "Workers", "Files", "Engine"))


def test_it_says_how_to_start_workers(db):
    assert "handover serve" in doctor.check_workers().remedy
    sweeper.beat(sweeper.QUEUES)
    assert doctor.check_workers().level == OK


def test_it_notices_a_file_store_that_is_not_the_sites(cast, settings, tmp_path):
    cast.add({"notes.txt": "Ring the depot first."})
    assert doctor.check_files().level == OK
    settings.MEDIA_ROOT = tmp_path / "another"
    assert "lacks 1 of the latest 1" in doctor.check_files().finding


@pytest.mark.parametrize(("free", "level"), [(10**6, FAULT), (10**9, WARNING), (10**11, OK)])
def test_it_weighs_the_free_space(monkeypatch, free, level):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(free))
    assert doctor.check_disk().level == level


def test_it_says_how_to_get_the_models(settings, tmp_path):
    settings.ENCODERS, settings.MODEL_CACHE = True, tmp_path
    assert "handover models" in doctor.check_models().remedy


@pytest.mark.encoders
def test_it_loads_the_models():
    assert doctor.check_models().level == OK


def test_it_calls_the_engine_and_names_the_settings_when_that_fails(db, model):
    assert doctor.check_the_engine().level == OK
    model.on("check", Failure.WRONG_KEY)
    verdict = doctor.check_the_engine()
    assert verdict.level == FAULT
    assert "API_KEY" in verdict.remedy
