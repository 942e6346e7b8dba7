"""`python -m middleearth` names the four commands."""

print("""\
python -m middleearth.lotr        play The Breaking of the Fellowship
python -m middleearth.troll       play the Troll Game
python -m middleearth.transcript  check a program against recorded transcripts
python -m middleearth.grader      grade students' Troll Games

Each of them takes --help.""")
