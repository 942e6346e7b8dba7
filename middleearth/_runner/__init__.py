"""Runs a student's game for the tests and for the grader. Students need not read it.

It is copied as a folder, so it imports nothing from the package around it. A starter gets the
subfolder for its own game.
"""

import sys

if sys.version_info < (3, 10):
    sys.exit(f"This needs Python 3.10 or later, not {sys.version.split()[0]}.")
