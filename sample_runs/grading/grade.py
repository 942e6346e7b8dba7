"""Grade a Java Troll Game: the same as `python -m middleearth.grader grade --strict`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from middleearth.grader import main

sys.exit(main(["grade", "--strict", *sys.argv[1:]]))
