"""Two classic console games, a checker for transcripts, and a grader."""

import sys

if sys.version_info < (3, 10):
    print(f"middleearth needs Python 3.10 or later, not {sys.version.split()[0]}.", file=sys.stderr)
    sys.exit(2)
