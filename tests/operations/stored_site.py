"""Backups made by releases, on which every later migration is tried.

They stand for the sites that are already out there, so they are never made again to get a test to pass.
"""

from pathlib import Path

# From the first release: what `story.finished_example` made.
STORED_SITE = Path(__file__).with_name("stored_site.zip")
# Also from it: the seed desk of `tests.offboarding.package.story`, caught in the middle of things. Published with one
# entry removed ("walrus") and one corrected ("mice"). Then a file was removed ("narwhal"), a draft was edited ("ibex"),
# changes were requested, and six kinds of job were left waiting.
BUSY_SITE = Path(__file__).with_name("stored_busy_site.zip")
# The seed desk again, with a job map: a published duty that was shown on screen and has a new owner, a recording that
# is still private ("ocelot"), a scan, a transcript, a token, a sign-on identity, and a file that has yet to be read.
MAPPED_SITE = Path(__file__).with_name("stored_mapped_site.zip")
