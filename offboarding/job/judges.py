"""What a line is. The examples that this is fitted to are in `tests/fitting`."""

from pathlib import Path

from core.search.fitted import Classifier

# duty, step, open_item, duty_heading, open_heading or other.
LINES = Classifier(Path(__file__).with_name("lines.npz"), meaning_weight=1.5)
