"""The answer in tests/lotr/answer, its marking sheet, and edits as pairs of old and new text."""

import re
from pathlib import Path

ANSWER = {
    path.name: path.read_text() for path in Path(__file__).parents[2].glob("lotr/answer/*.py")
}
# This one passes just the first line of the sheet, and every other test fails at once.
QUICK = {"pieces.py": ANSWER["pieces.py"]}

SHEET = (Path(__file__).parents[3] / "middleearth/_starters/lotr/MARKING.md").read_text()
LAUNCHES = re.findall(r"Run `python lotr.py(.*?)`, and type `(.+?)`.*\n\n((?:\|.*\n)+)", SHEET)


def solve(edits=(), folder=Path(), answer=ANSWER):
    """Write the answer's files. Each old text must stand just once in them."""
    files = dict(answer)
    for old, new in edits:
        [name] = [name for name, text in files.items() for _ in range(text.count(old))]
        files[name] = files[name].replace(old, new)
    for name, text in files.items():
        (folder / name).write_text(text)


IN_RANGE = "<= attacker.attack_range"
ROW_IN_BOUNDS = "self.MIN <= square.row <= self.MAX"
ORC_TRIES = "for _ in range(self.MAX_TRIES):"
ORC_MOVE = "if self.try_move(orc, orc.move()):"
EACH_ORC_MOVES = "def move_orcs(self):\n        for orc in self.orcs():"
ORC_ATTACK = "self.attack_one(orc, self.heroes())"
MENUS = "[self.move_menu, self.attack_menu]"
HOBBITS = "[self.world.move_hobbits, self.world.hobbits_attack]"
ORCS = "[self.world.move_orcs, self.world.orcs_attack]"
ASK_AGAIN = "while not self.done and not self.world.move_boromir(self.main_selection):"
HIDE = "if self.roll(1, 100) > self.HIDE_TERRAIN:"
STRIKE = "target.deduct_damage(damage)"
ROLL = "damage = attacker.attack()"
IS_DEAD = "if not target.is_alive:"
PLACE = "self.grid[square.row][square.column] = creature"
UPDATE = "creature.update_location(square.row, square.column)"
PASS = "if self.done or self.main_selection == STAY:"
HOBBITS_MOVE = """self.column < LAST_COLUMN:
            return self.position_to_location(self.EAST)
        return self.position_to_location(self.SOUTH)"""
ATTACK_MENU_ONLY_BESIDE_AN_ORC = """def attack_menu(self):
        here = self.world.find(Human).location
        if all(orc.location.distance_to(here) > 1 for orc in self.world.orcs()):
            return"""

# Each makes all the choices that the handout leaves open in another way.
OTHER_RIGHT_WAYS = {
    "two tries, the last target, no second chance, and a bare except": [
        ("MAX_TRIES = 20", "MAX_TRIES = 2"),
        ("for target in targets:", "for target in reversed(targets):"),
        (ASK_AGAIN, ASK_AGAIN.replace("while", "if")),
        ('there.")\n            self.ask_direction("Move Boromir")', 'there.")'),
        ("except ValueError:", "except:"),
        (ROLL, "damage = type(attacker).attack(attacker)"),
    ],
    "a random target, an attack menu only beside an orc, pauses and sys.exit": [
        ("from humanoid import Humanoid\nfrom java", "import random\nfrom humanoid import Humanoid\nfrom java"),
        ("for target in targets:", "for target in random.sample(targets, len(targets)):"),
        ("def attack_menu(self):", ATTACK_MENU_ONLY_BESIDE_AN_ORC),
        ('print("No orc is there.")', "self.attack_menu()"),
        ("def attack(self):\n        return self.roll(1, 8)", "@staticmethod\n    def attack():\n        return __import__('random').randint(1, 8)"),
        ("STAY = 5", "import os, sys\nfrom time import sleep\nSTAY = 5"),
        ("turn += 1", "turn += 1; sleep(1); os.system('echo clear')"),
        ('playing.")', 'playing."); sys.stdin.readline(); sys.exit()'),
        ("turn = 0", 'turn = 0; input("Press Enter to begin")'),
        ("self.play_turn()", "self.play_turn(); _ = input()"),
    ],
    "state in the classes, and a grid with wide cells, lines between rows and a legend": [
        ("MAX_TRIES = 20", "MAX_TRIES = 20\n    all_orcs = []"),
        ("creature.world = self", "creature.world = self\n                self.all_orcs += [creature] * creature.IS_ORC"),
        ("[creature for creature in self.creatures() if creature.IS_ORC]", "sorted((o for o in self.all_orcs if o.is_alive), key=lambda o: o.location)"),
        ("    SOUTH = 2\n", "    SOUTH = 2\n    direction = EAST\n"),
        (HOBBITS_MOVE, "self.column == LAST_COLUMN:\n            Hobbit.direction = self.SOUTH\n        return self.position_to_location(Hobbit.direction)"),
        ('else " ") + "|"', 'else ".").center(5)'),
        ("print(line)", "print(line, '-' * 52, sep='\\n')"),
        ('print(f"Hit points', 'print(*self.orcs(), sep="\\n")\n        print(f"Hit points'),
    ],
}  # fmt: skip

# What is left out of the answer until each part of the work.
UNWRITTEN_BEFORE = {
    5: [(ASK_AGAIN, "while False:"), ("self.cheat_menu()", "pass")],
    6: [(MENUS, "[self.move_menu]")],
    7: [(HOBBITS, "[]")],
    8: [("self.world.move_orcs, ", "")],
    9: [("self.world.orcs_attack]", "]"), ("if self.world.find(Human):", "if True:")],
}

# Each step of a turn left out, and the rules that need it.
WITHOUT_A_STEP = {
    "Boromir's move": ("move edge occupied ask-again", (ASK_AGAIN, "while False:")),
    "Boromir's attack": ("attack attack-cheats goblin-dies uruk-dies", ("self.strike(boromir, orc)", "pass")),
    "the hobbits' move": ("route blocked win", ("self.world.move_hobbits, ", "")),
    "the hobbits' attack": ("hobbit-attack", (", self.world.hobbits_attack", "")),
    "the orcs' moves": ("orc-move orc-edge orc-order orc-retry", ("self.world.move_orcs, ", "")),
    "the orcs' attacks": ("goblin-attack uruk-attack orc-attack hide cheat hobbits-die lose boromir-dies", (ORC_ATTACK, "pass")),
}  # fmt: skip

# A wrong range of damage, and the rules that name that range.
WRONG_RANGES = {
    "Boromir rolls 4 to 14": ("classes attack", ("roll(4, 13)", "roll(4, 14)")),
    "Boromir rolls 0 to 3": ("classes attack", ("roll(4, 13)", "roll(0, 3)")),
    "the hobbits roll 0 to 5": ("classes hobbit-attack", ("roll(1, 6)", "roll(0, 5)")),
    "the orcs roll too little and too much": ("classes goblin-attack uruk-attack", ("roll(1, 8)", "roll(1, 80)"), ("roll(3, 9)", "roll(0, 4)")),
    "the world adds 1 to each roll": ("attack hobbit-attack goblin-attack uruk-attack", (ROLL, f"{ROLL} + 1")),
}  # fmt: skip

# The number of the test that must fail, and the edits.
SLIPS = {
    "the display swaps rows and columns": (6, ("for piece in self.grid[row]:", "for piece in [line[row] for line in self.grid]:")),
    "the display shows the most hit points": (6, ("hero.hit_points if hero", "hero.MAX_HIT_POINTS if hero")),
    "the display shows the hobbits' most hit points": (6, ("{self.hit_points(Hobbit)}", "{Hobbit.MAX_HIT_POINTS}")),
    "-1 crashes the attack menu": (14, (PASS, "if self.main_selection == STAY:")),
    "only -1 quits": (7, ("main_selection < 0", "main_selection == -1")),
    "a move leaves a copy behind": (9, ("self.grid[creature.row][creature.column] = None", "pass")),
    "a move makes a new piece": (9, (PLACE, f"{PLACE}.__class__(self.random, *square)")),
    "a piece does not learn its new square": (9, (UPDATE, "pass")),
    "row -1 is on the grid": (10, (ROW_IN_BOUNDS, "square.row <= self.MAX")),
    "row 10 is on the grid": (10, (ROW_IN_BOUNDS, "self.MIN <= square.row <= self.SIZE")),
    "anyone may take the exit": (11, ("not in (None, creature)", "not in (None, creature, self.grid[9][9])")),
    "the cheat menu closes after one choice": (13, ("Mode.debug = not Mode.debug", "Mode.debug = not Mode.debug; return")),
    "cheat mode cannot be turned off": (13, ("Mode.cheat = not Mode.cheat", "Mode.cheat = True")),
    "Boromir attacks before he moves": (14, (MENUS, "[self.attack_menu, self.move_menu]")),
    "Boromir hits any orc beside him": (15, ("orc.location == boromir.position_to_location(key)", "orc.location.distance_to(boromir.location) == 1")),
    "Boromir can hit the hobbits": (16, ("for orc in self.orcs():\n            if orc.l", "for orc in self.creatures():\n            if orc.l")),
    "0 hit points is alive": (18, (IS_DEAD, "if target.hit_points < 0:")),
    "Boromir cannot hit the first column": (16, ("if orc.location == boromir", "if orc.column > 0 and orc.location == boromir")),
    "the hobbits cannot hit the last row": (24, ("self.find(Hobbit), self.orcs())", "self.find(Hobbit), [orc for orc in self.orcs() if orc.row < 9])")),
    "an orc cannot hit the last column": (33, (ORC_ATTACK, "self.attack_one(orc, [hero for hero in self.heroes() if hero.column < 9])")),
    "the hobbits turn south too soon": (20, ("LAST_COLUMN = 9", "LAST_COLUMN = 8")),
    "the hobbits walk over others": (21, ("self.try_move(hobbits, square)", "self.place(hobbits, square)")),
    "the turn goes on after a win": (23, ("self.done = True\n                return\n\n    def move_menu", "self.done = step == steps[-1]\n\n    def move_menu")),
    "the hobbits attack before they move": (24, (HOBBITS, "[self.world.hobbits_attack, self.world.move_hobbits]")),
    "an attacker hits all in range": (25, ("self.strike(attacker, target)\n                return", "self.strike(attacker, target)")),
    "an orc moves three times": (27, (EACH_ORC_MOVES, EACH_ORC_MOVES.replace("orcs():", "orcs() * 3:"))),
    "an orc never stays": (27, (ORC_MOVE, "if (to := orc.move()) != orc.location and self.try_move(orc, to):")),
    "an orc moves only in the first turn": (28, (ORC_TRIES, "for _ in range(0 if orc.has_moved else 20):\n                orc.has_moved = True")),
    "the orcs move from the bottom": (31, (EACH_ORC_MOVES, EACH_ORC_MOVES.replace("orcs():", "orcs()[::-1]:"))),
    "an orc tries once": (32, ("MAX_TRIES = 20", "MAX_TRIES = 1")),
    "the orcs attack before they move": (33, (ORCS, "[self.world.orcs_attack, self.world.move_orcs]")),
    "the bow reaches four squares": (34, (IN_RANGE, "<= attacker.attack_range**2")),
    "the bow reaches one square": (34, (IN_RANGE, "<= 1")),
    "only the first orc attacks": (35, (ORC_ATTACK, f"{ORC_ATTACK}; break")),
    "an orc attacks both heroes": (36, (ORC_ATTACK, "[self.attack_one(orc, [hero]) for hero in self.heroes()]")),
    "the world does not let the hobbits hide": (37, (STRIKE, "target.hit_points -= damage")),
    "cheat mode shields the hobbits": (38, (HIDE, HIDE.replace(":", " and not Mode.cheat:"))),
    "any hit removes Boromir": (41, (IS_DEAD, "if not target.is_alive or isinstance(target, Human):")),
    "losing Boromir loses the game": (41, ("if self.find(Hobbit) is None:", "if len(self.heroes()) < 2:")),
    "menus after Boromir's death": (42, ("if self.world.find(Human):", "if True:")),
    "the orcs rest without Boromir": (42, (f"steps += {ORCS}", f"steps += {ORCS} * len(steps[2:3])")),
    "the world rolls Boromir's damage": (15, (ROLL, "damage = attacker.roll(4, 13) if isinstance(attacker, Human) else attacker.attack()")),
    "the world rolls the hobbits' damage": (24, (ROLL, "damage = attacker.roll(1, 6) if isinstance(attacker, Hobbit) else attacker.attack()")),
    "the world rolls a goblin's damage": (33, (ROLL, "damage = attacker.roll(1, 8) if isinstance(attacker, Goblin) else attacker.attack()")),
    "the world drops what an Uruk-hai rolls": (34, (ROLL, f"{ROLL}; damage = attacker.roll(3, 9) if isinstance(attacker, UrukHai) else damage")),
    "an endless recursion with a high limit": (27, ("def move_orcs(self):", "def move_orcs(self):\n        import sys; sys.setrecursionlimit(10**6); self.move_orcs()")),
    "an endless loop that catches Ctrl-C": (9, (UPDATE, "while True:\n            try: self.orcs()\n            except BaseException: continue")),
    "an endless loop that prints": (9, (UPDATE, "while True: print('Farewell')")),
    "an endless loop that catches everything": (9, (UPDATE, "while True:\n            try: self.grid[10]\n            except: pass")),
}  # fmt: skip

THAT_END = {name: slip for name, slip in SLIPS.items() if "endless" not in name}

ASKS_AGAIN_AFTER_5 = [(PASS, "if self.done:"), ('print("No orc is there.")', "self.attack_menu()")]

# The first test that fails, words of its sentence, and the edits.
BROKEN_PROMISES = {
    "5 does not pass": (9, "5 to pass at the attack menu", ASKS_AGAIN_AFTER_5),
    "5 does not pass beside an orc": (14, "5 to pass at the attack menu", [*ASKS_AGAIN_AFTER_5, ("def attack_menu(self):", ATTACK_MENU_ONLY_BESIDE_AN_ORC)]),
    "the cheat menu closes early": (13, "to stay open until 3, but found it closed early", SLIPS["the cheat menu closes after one choice"][1:]),
    "a piece does not learn its new square": (9, "call the piece's update_location()", SLIPS["a piece does not learn its new square"][1:]),
    "an orc never stays": (27, "expected a g to stay in about 60", SLIPS["an orc never stays"][1:]),
    "a wrong range": (3, "AssertionError: Part 1: Human.attack() should", [("roll(4, 13)", "roll(4, 14)")]),
    "a loop that only pauses": (7, "a loop that never ends at line", [("turn = 0", "while True: input('Enter')")]),
    "quitting only exits": (7, "quitting to set `done`", [("< 0:\n                self.done = True", "< 0:\n                raise SystemExit")]),
    "the heroes are taken from their usual squares": (6, "find them on `grid`", [
        ("\n    def _starting_rows", "        self.both = self.grid[0][:2]\n\n    def _starting_rows"),
        ("hero = self.find(kind)\n        return hero.hit_points if hero else 0", "return self.both[kind is Hobbit].hit_points"),
    ]),
    "Boromir is taken from the corner": (9, "find them on `grid`", [
        ("\n    def _starting_rows", "        self.boromir = self.grid[0][0]\n\n    def _starting_rows"),
        ('there."""\n        boromir = self.find(Human)\n        return', 'there."""\n        boromir = self.boromir\n        return'),
    ]),
    "the hobbits count their steps": (20, "find them on `grid`", [
        ("    SOUTH = 2\n", "    SOUTH = 2\n    steps = 0\n"),
        ("if self.column < LAST_COLUMN:", "self.steps += 1\n        if self.steps < LAST_COLUMN:"),
    ]),
}  # fmt: skip

# An extra question, with EXTRA in its line; and what it does in the first test that fails.
EXTRA_QUESTIONS = {
    "a name": ("took -1", "turn = 0", "turn = 0; print(input('EXTRA'))"),
    "a title menu": ("took -1, and was left waiting", "turn = 0", "turn = 0\n        while input('EXTRA') != '1': pass"),
    "play again": ("was left waiting", 'playing.")', 'playing.")\n        if input("EXTRA") == "y": self.start()'),
    "after each turn": ("took 3", "self.play_turn()", "self.play_turn()\n            self.done = self.done or input('EXTRA') == 'n'"),
    "at Boromir's death": ("was left waiting", "steps = []", "steps = []\n        if not self.world.find(Human): print(input('EXTRA'))"),
    "in the driver": ("", "CommandProcessor(world).start()", "print(input('EXTRA')); CommandProcessor(world).start()"),
}  # fmt: skip

SHOW = 'print("  " + '
SEARCH = """hobbits = self.find(Hobbit)
        for row in range(self.SIZE):
            for orc in self.grid[row]:
                if orc in self.orcs() and orc.location.distance_to(hobbits.location) == 1:
                    self.strike(hobbits, orc)
                    break"""
REMOVAL = "self.grid[target.row][target.column] = None"
MENU_ONCE = ('self.cheat_selection = ""\n        while', "while")

# The rules that a fair marker would take, and the edits.
FAIR = {
    "display() finds Boromir for the turn": ("", (SHOW, f"self.boromir = self.find(Human)\n        {SHOW}"), ("if self.world.find(Human):", "if self.world.boromir:")),
    "display() removes the dead": ("", (REMOVAL, "pass"), ("in self.heroes():\n            if isinstance(hero, kind):", "in self.heroes():\n            if isinstance(hero, kind) and hero.is_alive:"), (SHOW, f"self.grid = [[p if p and p.is_alive else None for p in row] for row in self.grid]\n        {SHOW}")),
    "a bar shows the hit points": ("", (SHOW, f"[print('-=#'[2 * c.hit_points // c.MAX_HIT_POINTS]) for c in self.creatures()]\n        {SHOW}")),
    "display() crashes without the hobbits": ("lose", ("{self.hit_points(Hobbit)}", "{self.find(Hobbit).hit_points}")),
    "time.slep follows the losing message": ("lose", ('fought well.")', 'fought well."); import time; time.slep(1)')),
    "the hobbits hit an orc in each row": ("hobbit-attack", ("self.attack_one(self.find(Hobbit), self.orcs())", SEARCH)),
    "the cheat menu opens only once": ("cheat-menu", MENU_ONCE),
    "every orc has a range of 1": ("uruk-attack", (IN_RANGE, "<= 1")),
    "int(input()) has no try": ("ask-again", ("except ValueError:", "except KeyError:"), ('= input("> ").strip()', '= str(int(input("> ")))')),
    "5 is taken for an occupied square": ("move", ("return self.try_move(boromir,", "return key != 5 and self.try_move(boromir,")),
    "an orc may step off the grid": ("orc-edge", ("if not (self.MIN <= square.row", "if not creature.IS_ORC and not (self.MIN <= square.row")),
    "an orc walks over others": ("orc-order", ("not in (None, creature):", "not in (None, creature) and not creature.IS_ORC:")),
    "the hobbits never enter the exit": ("win", ("if square == (self.MAX, self.MAX):", "if False:")),
    "the orcs' attacks are not written yet": ("goblin-attack uruk-attack orc-attack hide cheat hobbits-die lose boromir-dies", ("def orcs_attack(self):", 'def orcs_attack(self):\n        raise NotImplementedError("Part 9")')),
}  # fmt: skip

# All the tests take some seconds, so several slips share a game. The benchmark tries each alone.
TOGETHER = [
    ("display() finds Boromir for the turn", "display() removes the dead", "a bar shows the hit points"),
    ("the hobbits hit an orc in each row", "the cheat menu opens only once", "an orc walks over others", "time.slep follows the losing message"),
    ("display() crashes without the hobbits", "int(input()) has no try", "an orc may step off the grid"),
    ("5 is taken for an occupied square", "the hobbits never enter the exit", "every orc has a range of 1"),
]  # fmt: skip

# Some right ways to keep the pieces in lists, on which the next slips are built.
END_OF_INIT = "\n    def _starting_rows"
ORCS_ONCE = (END_OF_INIT, f"        self.first_orcs = self.orcs()\n{END_OF_INIT}")
KEEPS_BOROMIR = (END_OF_INIT, f"        self.boromir = self.find(Human)\n{END_OF_INIT}")
EACH_ORC_ATTACKS = "def orcs_attack(self):\n        for orc in self.orcs():"
READ = 'self.main_selection = int(input("> "))'
IS_FREE = "if self.grid[square.row][square.column] not in (None, creature):"


def removes_the_first(symbols):
    first = "next(c for c in self.creatures() if c.appearance == target.appearance)"
    return REMOVAL, f"target = {first} if target.appearance in {symbols!r} else target; {REMOVAL}"


# These show only in a later turn, with a second piece of a kind, or after a death.
# The test that must fail, the rules that a fair marker would take, and the edits.
LATER = {
    "the orcs keep the order of turn 1": (31, "orc-order", ORCS_ONCE, (EACH_ORC_MOVES, EACH_ORC_MOVES.replace("self.orcs()", "[o for o in self.first_orcs if o.is_alive]"))),
    "the orcs attack a dead Boromir": (41, "boromir-dies", KEEPS_BOROMIR, (ORC_ATTACK, "self.attack_one(orc, [h for h in (self.boromir, self.find(Hobbit)) if h])")),
    "a second orc crashes on a Boromir who has just died": (41, "boromir-dies", (EACH_ORC_ATTACKS, EACH_ORC_ATTACKS.replace(":", ":\n        was_there = self.find(Human)", 1)), (ORC_ATTACK, f"was_there and self.find(Human).row; {ORC_ATTACK}")),
    "line[0] crashes on Enter": (12, "ask-again", (READ, 'line = input("> "); self.main_selection = -1 if line[0] == "-" else int(line)')),
    "Enter is in the string of the keys": (12, "ask-again", ("except ValueError:", "except KeyError:"), (READ, 'line = input("> "); self.main_selection = int(line) if line in "0123456789" or line[0] == "-" else 10')),
    "line[0] crashes the cheat menu": (12, "ask-again", ('= input("> ").strip()', '= input("> ")[0]')),
    "the first goblin is removed": (18, "goblin-dies", removes_the_first("g")),
    "the first orc of its kind is removed": (19, "goblin-dies uruk-dies", removes_the_first("gU")),
    "every goblin is removed": (18, "goblin-dies", (REMOVAL, "self.grid = [[None if p is target or type(p) is type(target) is Goblin else p for p in row] for row in self.grid]")),
    "a dead orc is removed from its starting square": (18, "goblin-dies uruk-dies", ("creature.world = self", "creature.world = self; creature.home = row, column"), (REMOVAL, "row, column = target.home if target.IS_ORC else target.location; self.grid[row][column] = None")),
    "only the first dead goblin is removed": (18, "goblin-dies", ("MAX_TRIES = 20", "MAX_TRIES = 20\n    is_goblin_dead = False"), (IS_DEAD, "if not target.is_alive and not (type(target) is Goblin and self.is_goblin_dead):\n            self.is_goblin_dead |= type(target) is Goblin")),
    "no orc moves after a dead one": (28, "orc-move", ORCS_ONCE, (EACH_ORC_MOVES, "def move_orcs(self):\n        for orc in sorted(self.first_orcs, key=lambda o: o.location):\n            if not orc.is_alive: break")),
    "no orc attacks after a dead one": (35, "orc-attack", ORCS_ONCE, (EACH_ORC_ATTACKS, "def orcs_attack(self):\n        for orc in self.first_orcs:\n            if not orc.is_alive: break")),
    "the orcs keep only off Boromir's first square": (30, "orc-order", (END_OF_INIT, f"        self.start = self.find(Human) and self.find(Human).location\n{END_OF_INIT}"), (IS_FREE, "there = self.grid[square.row][square.column]\n        if there not in (None, creature) and not (creature.IS_ORC and type(there) is Human and square != self.start):")),
    "no orc attacks once Boromir has died": (42, "boromir-dies", KEEPS_BOROMIR, (ORC_ATTACK, f"self.boromir and not self.boromir.is_alive or {ORC_ATTACK}")),
    "Boromir takes a square off the grid for his own": (10, "edge", ('off the grid")', 'off the grid")\n            if type(creature) is Human: creature.update_location(*square)')),
    "Boromir takes an occupied square for his own": (11, "occupied", ('occupied")', 'occupied")\n            if type(creature) is Human: creature.update_location(*square)')),
}  # fmt: skip

TRAMPLES = FAIR["an orc walks over others"][1]
SHOWN_ONCE_A_TURN = ("            self.world.display()\n            if Mode", "            if Mode")

# More slips, which are here only for the special cases of the tests: see test_lotr_special_cases.py.
RARE = {
    "the attack menu is not written yet": [("def attack_menu(self):", 'def attack_menu(self):\n        raise NotImplementedError("Part 6")')],
    "the game is lost while the hobbits live": [("if self.find(Hobbit) is None:", "if self.find(Hobbit):")],
    "an orc steps onto hobbits beside it": [TRAMPLES, (ORC_MOVE, "to = self.find(Hobbit)\n                if self.try_move(orc, to.location if to and to.location.distance_to(orc.location) == 1 else orc.move()):")],
    "the hobbits go two squares south": [("square = hobbits.move()", "square = hobbits.move()\n        square = square._replace(row=min(square.row + (square.row > 0), 9))")],
    "an orc crashes at the edge": [('off the grid")', 'off the grid")\n            creature.IS_ORC and creature.turn_back()')],
    "Boromir's damage is rolled, and never dealt": [("self.strike(boromir, orc)", "boromir.attack()")],
    "the hobbits always hide": [(HIDE, "if False:")],
    "the cheat menu closes after any choice": [('!= "3":\n                print("That is not one of the choices.")', '!= "3":\n                continue\n            return')],
    "orcs trample, and the hobbits leave by the exit": [TRAMPLES, ("self.place(hobbits, square)", "self.grid[hobbits.row][hobbits.column] = None")],
    "an orc crashes after its roll, with one display in a turn": [SHOWN_ONCE_A_TURN, (ORC_MOVE, "if self.try_move(orc, orc.roll(1, 9)):")],
    "the orcs freeze after one move": [(ORC_TRIES, "for _ in range(0 if orc.has_moved else 20):\n                orc.has_moved = True"), ("self.find(Hobbit), self.orcs())", "self.find(Hobbit), self.orcs()[1:])"), (ORC_MOVE, "if self.try_move(orc, orc.position_to_location(8)):")],
}  # fmt: skip
