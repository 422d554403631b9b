import pytest

from tests.operations.stored_site import STORED_SITE


@pytest.mark.services
@pytest.mark.skipif(not STORED_SITE.exists(), reason="No stored site. Run: python -m tests.operations.stored_site")
def test_a_site_from_the_first_release_survives_every_migration_since(deploy, database):
    """Restoring rebuilds its tables as they were, fills them, and only then migrates."""
    deployment = deploy(database)
    restored = deployment.handover("restore", STORED_SITE)
    assert restored.returncode == 0, restored.stderr
    deployment.call("inspection.of_restored_example")
