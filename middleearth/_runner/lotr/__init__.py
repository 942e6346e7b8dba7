"""What only the Fellowship's tests need."""

import os
import sys

FOLDER = os.path.abspath(os.path.join(__file__, "..", "..", "..")) + os.sep  # The game's.

# The tests need Python's own random.py, even if you have a file of that name.
sys.path.sort(key=lambda path: os.path.abspath(path) + os.sep == FOLDER)
