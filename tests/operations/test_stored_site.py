import pytest

from tests.operations.stored_site import BUSY_SITE, MAPPED_SITE, STORED_SITE


@pytest.mark.services
@pytest.mark.parametrize(
    ("backup", "check"),
    [(STORED_SITE, "of_first_releases_example"), (BUSY_SITE, "of_restored_busy_site"), (MAPPED_SITE, "of_mapped_site")],
    ids=["done", "busy", "mapped"],
)
def test_a_stored_site_survives_every_migration_since(deploy, database, backup, check):
    """Restoring rebuilds its tables as they were, fills them, and only then migrates."""
    deployment = deploy(database)
    restored = deployment.handover("restore", backup)
    assert restored.returncode == 0, restored.stderr
    deployment.call(f"inspection.{check}")
