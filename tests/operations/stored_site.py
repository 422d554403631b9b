"""Backups made by the first release, on which every later migration is tried.

They stand for the sites that are already out there, so they are never made again to get a test to pass.
"""

from pathlib import Path

# What `story.finished_example` made.
STORED_SITE = Path(__file__).with_name("stored_site.zip")
# The seed desk of `tests.offboarding.package.story`, caught in the middle of things. It was published with one entry
# removed ("walrus") and one corrected ("mice"). Then a file was removed ("narwhal"), a draft was edited ("ibex"),
# changes were requested, and six kinds of job were left waiting.
BUSY_SITE = Path(__file__).with_name("stored_busy_site.zip")
