"""Make Gradescope's autograder: the same as `python -m middleearth.grader zip --strict`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from middleearth.grader import main

sys.exit(main(["zip", "--strict", *sys.argv[1:]]))
