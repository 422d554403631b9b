import sys
from pathlib import Path

from tests.folders import FOLDERS, write_folder

if len(sys.argv) != 2:
    sys.exit("Usage: python -m tests.folders DIR")
for name in FOLDERS:
    print(write_folder(name, Path(sys.argv[1])))
