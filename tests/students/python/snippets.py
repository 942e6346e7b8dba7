"""Lines of students' code on which Pythons might disagree."""

HELPERS = """
def ask(prompt):
    try:
        return input(prompt)
    except EOFError:
        return ""
def tidy(prompt):
    return input(prompt).strip().lower()
def in_steps(prompt):
    line = str(ask(prompt))
    line = line.strip()
    return line
def logged(function):
    def wrapper(*values):
        return function(*values)
    return wrapper
@logged
def wrapped(prompt):
    return input(prompt)
def checked(prompt):
    line = input(prompt)
    if line == "q":
        raise SystemExit
    return line
class Console:
    def read(self, prompt=""):
        return input(prompt)
    again = read
    line = property(read)
console = Console()
"""

# Each reads one line, at the top of a file or in a function, and does not use it.
PAUSES = [
    "input('Enter')",
    "_ = input()",
    "_ = input()\nrows = [0 for _ in range(3)]",
    "_ = input()\nrows = [str(_) for _ in range(3)]",
    "key: str = input()\ndef later(key): return key",
    "key = input()\ncopy = key.strip()",
    "input().strip()",
    "input(\n    'Enter'\n    + '...'\n)",
    "ask('Enter')",
    "key = tidy('Enter')",
    "in_steps('Enter')",
    "wrapped('Enter')",
    "console.read('Enter')",
    "console.again()",
    "wait = input\nwait()",
    "wait = lambda: input()\nwait()",
    "for step in [ask]:\n    step('Enter')",
    "True and input()",
    "input() if True else None",
    "print(len('a')); input()",
    "try:\n    input()\nfinally:\n    pass",
]
# Each uses its line, or may.
QUESTIONS = [
    "print(input())",
    "key = input()\nprint(f'{key}')",
    "key = input()\ncopy = key\nassert copy",
    "key = input()\nkey += '!'",
    "key = input()\ndef later(): return key",
    "key = input()\nlater = lambda key=key: key",
    "key = input()\nkeys = [key for key in key.split()]",
    "key = input()\nkeys = [key for _ in range(2)]",
    "def menu():\n    global choice\n    choice = input()\nmenu()",
    "class Menu:\n    choice = input()",
    "console.key = input()",
    "if input().strip(): pass",
    "input() or print('nothing')",
    "key = (line := input())\nprint(line)",
    "print(ask('?'))",
    "int(in_steps('?'))",
    "checked('?')",
    "print(console.line)",
    "print(*map(input, ['?']))",
    "exec('print(input())')",
]

# Each fails on Python 3.10, and runs on the newest.
NEWER = [
    "from typing import override",
    "import typing; typing.Self",
    "from itertools import batched",
    "from enum import StrEnum",
    "import tomllib",
    "ExceptionGroup",
    "try: from typing import override\nexcept ImportError: exit('Get a newer Python')",
    "class Square:\n    def next(self) -> Square: pass",
    "class Step:\n    def add(\n        self,\n        other: list[Step],\n    ) -> None: pass",
    "class Chain:\n    link: Chain | None = None",
    "def find(piece: 'Later' | None): pass",
    "def find(self) -> tuple(int, int): pass",
    "import typing\ndef find() -> typing.List[int, int]: pass",
    "class Row:\n    size: int.whole",
    "import enum; 'u' in enum.Enum('Direction', {'UP': 'u'})",
    "import math; math.cbrt",
    "import os; os.path.isjunction",
    "try: pass\nexcept* ValueError: pass",
    "x = {(1, 2): 3}[*(1, 2)]",
    "type Place = tuple[int, int]",
    "type Rows[T = int] = list[T]",
    "def first[T](items: list[T]) -> T: pass",
    "class Box[T]: pass",
    'x = f"{" ".join("ab")}"',
    "x = f'{\"\\n\".join([])}'",
    'x = f"{"\\n".join([])}"',
    'x = f"{"Boromir\'s" if 1 else ""}"',
    'x = f"{\n1}"',
    'print(f"{ {"a": 1}["a"] }",\n end="")',
    'x = t"Life {1}"',
    'x = t"""Life\n{1}"""',
    "try: pass\nexcept KeyError, ValueError: pass",
    "lazy import json",
    "x = [*row for row in ['ab']]",
]
# Each runs on Python 3.10, and fails on the newest.
OLDER = [
    "import distutils",
    "from typing import ByteString as Bytes, no_type_check_decorator",
    "import random; random.randint(0, 10 / 2)",
    "import random; random.sample({1, 2}, 1)",
]
# Each runs only on Windows.
FOR_WINDOWS = ["import ctypes; ctypes.windll", "import msvcrt", "from os import startfile"]
# Each fails on every Python. Its report has these words.
BROKEN = {
    'print(f"Life {1}"': "never closed",
    "x = 'of' {1}": "SyntaxError",
    "print('f', {1} 2)": "SyntaxError",
    "x = 'can't' + f'{1}'": "SyntaxError",
    ' x = f"{1}"': "IndentationError",
    "raise SyntaxError": "SyntaxError",
    "x = [1][2 * x] 3": "SyntaxError",
    "type = 1 2": "SyntaxError",
    "try: pass\nexcept KeyError, ValueError as error: pass": "SyntaxError",
    "x: int = nothing": "'nothing' is not defined",
    "def move(step: int = nothing): pass": "'nothing' is not defined",
    "x: list[int] | None = len(1)": "TypeError",
    "from java_random import nothing": "cannot import name 'nothing'",
    "import java_random; java_random.nothing": "no attribute 'nothing'",
    "import math; math.abs": "no attribute 'abs'",
    "import random; random.nextInt": "no attribute 'nextInt'",
    "from time import slep": "cannot import name 'slep'",
    "import collections.abcd": "No module named 'collections.abcd'",
    "import random; random.sample(1, 1)": "TypeError",
    "def find():\n    piece: Later = Later()\nfind()": "'Later' is not defined",
    "import random; random.Random().nothing": "no attribute 'nothing'",
}
