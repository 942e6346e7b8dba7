"""Habits of console programs that break no rule, and graphics as beginners write them.

A habit is some lines for the top of a file, and a line that runs whenever the board is shown.
"""

import re

from students.lotr.slips import ANSWER
from students.troll.mistakes import in_python

# The habits of one group share a game.
HABITS = {
    "streams": {
        "reconfigures": ("import sys; [s.reconfigure(encoding='utf-8') for s in (sys.stdin, sys.stdout, sys.stderr)]", ""),
        "writes bytes": ("", "sys.stdout.buffer.write('\\u2694'.encode(sys.stdout.encoding)); sys.stdout.flush()"),
        "asks for a terminal": ("import os", "os.isatty(sys.stdout.fileno()), os.isatty(sys.stdin.fileno()), sys.stdin.isatty()"),
        "measures it": ("import shutil; WIDTH = os.get_terminal_size().columns", "print('=' * (os.get_terminal_size(1)[0] - shutil.get_terminal_size().columns))"),
        "keeps a stream": ("from sys import stdout", "print('\\u2764', file=stdout, flush=True); print('debug', file=sys.stderr)"),
        "logs": ("import logging; log = logging.getLogger('game'); log.addHandler(logging.StreamHandler())", "log.warning('drawn'); assert len(log.handlers) < 3"),
        "waits for Enter": ("input('Eingabetaste')\ndef ask(text): return input(text)\ndef wait(): key = ask('...')", "input('Press Enter'); wait()"),
        "uses colours": ("", "print(f'\\x1b[2J\\x1b[H\\x1b[37m\\x1b[0m')"),
    },
    "the system": {
        "pauses": ("import time; from time import sleep; sleep(500)", "time.sleep(500)"),
        "clears the screen": ("import os, subprocess; os.system('')", "os.system('cls'); subprocess.run(['cls'], check=True); subprocess.call(['cls']); subprocess.check_call(['cls'])"),
        "greets the user": ("NAME = os.getlogin()", ""),
        "handles Ctrl-C": ("import signal; signal.signal(signal.SIGINT, lambda *_: quit())", ""),
        "says goodbye at exit": ("import atexit; atexit.register(print, 'Bye')", ""),
        "reads its options at import": ("import argparse; argparse.ArgumentParser().parse_args()", ""),
        "tries for a package": ("try:\n    import no_such_colours\nexcept ImportError:\n    pass", ""),
        "wraps stdout again": ("import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')", ""),
        "opens stderr again": ("sys.stderr = open(sys.stderr.fileno(), 'w', closefd=False)", ""),
    },
    "its own ways": {
        "opens stdout again": ("import sys; sys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf-8')", ""),
        "has a random.py and a string.py": ("import random, string; assert random.MINE and string.MINE", ""),
    },
}  # fmt: skip

# How the Fellowship of each group reads a line and ends. A TrollGame does neither.
READS_AND_ENDS = {
    "streams": ("sys.stdin.readline()", "exit()"),
    "the system": ("next(sys.stdin)", "quit(0)"),
    "its own ways": (
        "sys.stdin.buffer.readline().decode()",
        "import os\n        try: os._exit(0)\n        except: input()",
    ),
}
OWN_MODULES = {"random.py": "MINE = True", "string.py": "MINE = True"}
EQUALITY = """
    def __eq__(self, other):
        return type(self) is type(other) and vars(self) == vars(other)
"""
# This one fails for None, which is on most squares.
CARELESS_EQUALITY = """
    def __eq__(self, other):
        return (self.row, self.column) == (other.row, other.column)
"""

GRAPHICS = {
    "a new window each time": """
import tkinter as tk
from tkinter import font, messagebox, ttk

def draw(rows):
    root = tk.Tk()
    root.title("Middle-earth")
    ttk.Label(root, textvariable=tk.StringVar(value="Turn"), font=font.nametofont("TkFixedFont")).pack()
    canvas = tk.Canvas(root, width=400, height=400)
    canvas.pack()
    root.update()
    side = canvas.winfo_width() // int(canvas["width"]) * 40
    for row, line in enumerate(rows):
        left, top, right, bottom = canvas.bbox(canvas.create_text(0, row * side, text=str(line)))
    x, y = canvas.coords(canvas.create_text(1, 2, text="B"))
    left, top, right, bottom = canvas.coords(canvas.create_oval((1, 2, 3, 4), fill="red"))
    frame = tk.Frame(root)
    for _ in range(2):
        for old in frame.grid_slaves(row=0, column=0):
            old.destroy()
        tk.Label(frame).grid(row=0, column=0)
    frame.grid_slaves(row=0, column=0)[0].config(text="B")
    for widget in root.winfo_children():
        widget.destroy()
    root.after_cancel(root.after(100, print))
    root.after(5000, root.destroy)
    messagebox.showinfo("Turn", "Click to go on")
    root.mainloop()
""",
    "turtles": """
from turtle import *

class Pen(Turtle):
    def __init__(self):
        super().__init__(visible=False)
        self.speed(0)

window = Screen()
window.setup(500, 500)
window.bgcolor("green")
pen = Pen()

def draw(rows):
    pen.clear()
    pen.speed(speed=0)
    for row in range(len(rows)):
        pen.penup()
        pen.goto(-window_width() / 2, 40 * row)
        while pen.xcor() < 0:
            pen.forward(150)
        pen.write(rows[row], font=("Arial", 12))
    color("red")
    dot(10)
    pen.screen.update()
    exitonclick()
    done()
    bye()
""",
}


def lines_of(group):
    """What goes at the top of a file, and what runs whenever the board is shown."""
    tops, shown = zip(*HABITS[group].values(), strict=True)
    return "\n".join(tops), "; ".join(filter(None, shown)) or "pass"


def fellowship(top, shown):
    world = ANSWER["world.py"].replace('print("  " + ', f'{shown}\n        print("  " + ')
    return ANSWER | {"world.py": f"{top}\n{world}"}


def troll_game(top, shown):
    heading = "def get_game_str(self):"
    text = in_python((heading, f"{heading}\n        {shown}"))["troll_game.py"]
    return {"troll_game.py": f"{top}\n{text}"}


def with_habits(game, group):
    extra = OWN_MODULES if group == "its own ways" else {}
    if game == "troll":
        text = troll_game(*lines_of(group))["troll_game.py"]
        text = re.sub(r"(class (Player|EmptyPiece)\(GamePiece\):)", rf"\1{EQUALITY}", text)
        return {"troll_game.py": text} | extra
    files, (read, end) = fellowship(*lines_of(group)), READS_AND_ENDS[group]
    menus = files["command_processor.py"].replace('input("> ")', read)
    files["command_processor.py"] = "import sys\n" + menus.replace('ing.")', f'ing."); {end}')
    files["pieces.py"] += CARELESS_EQUALITY + "\nHuman.__eq__ = UrukHai.__eq__\n"
    taken = "self.grid[square.row][square.column]"
    test = f"{taken} is not None and {taken} is not creature"
    files["world.py"] = files["world.py"].replace(f"{taken} not in (None, creature)", test)
    return files | extra
