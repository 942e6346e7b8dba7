"""`python -m middleearth` names the four commands, or runs the one that it is given."""

import os
import sys
from importlib import import_module

_HELP = """\
python -m middleearth.lotr        play The Breaking of the Fellowship
python -m middleearth.troll       play the Troll Game
python -m middleearth.transcript  check a program against recorded transcripts
python -m middleearth.grader      hand out and grade both games as assignments

Each of them takes --help."""

if not __package__:  # Started as a file, perhaps by an editor's Run button.
    sys.path.insert(0, os.path.abspath(os.path.join(__file__, "..", "..")))

name, *arguments = sys.argv[1:] or ["--help"]
if name in ("lotr", "troll", "transcript", "grader"):
    sys.exit(import_module(f"middleearth.{name}").main(arguments))
if name not in ("-h", "--help", "help"):
    print(f"middleearth: {name!r} is not one of the commands:\n{_HELP}", file=sys.stderr)
    sys.exit(2)
print(_HELP)
