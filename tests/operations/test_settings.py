import re
import subprocess
import sys

import pytest

from tests.browser.site import ROOT


def test_the_production_settings_pass_djangos_deployment_checks(deploy):
    production = deploy(HANDOVER_URL="https://handover.example.com")
    checked = production.handover("manage", "check", "--deploy", "--fail-level=DEBUG")
    assert checked.stdout.strip() == "System check identified no issues (0 silenced).", checked.stderr


def test_every_change_to_a_model_has_its_migration(deploy):
    checked = deploy().handover("manage", "makemigrations", "--check", "--dry-run")
    assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://somewhere/handover"),
        ("DATABASE_URL", "postgres://somewhere:port/handover"),
        ("REDIS_URL", "somewhere:6379"),
        ("HANDOVER_URL", "handover.example.com"),
        ("HANDOVER_TIME_ZONE", "Europe/Londres"),
        ("HANDOVER_ENGINE", "clod"),
        ("HANDOVER_HOME", f"{__file__}/home"),
        ("HANDOVER_MAIL_URL", "smtp://somewhere:port"),
        ("MAX_FILE_MB", "lots"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(deploy, name, value):
    started = deploy().handover("doctor", **{name: value})
    assert started.returncode == 1
    assert name in started.stderr
    assert "Traceback" not in started.stderr


def test_every_setting_is_in_the_manual():
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', (ROOT / "config/settings.py").read_text()))
    assert read == set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE))


def test_help_does_not_load_django():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "config.cli", "--help"], cwd=ROOT, capture_output=True, text=True
    )
    assert "doctor" in shown.stdout
    assert "django" not in shown.stderr
