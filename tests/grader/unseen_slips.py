"""Slips that beginners make in tests/lotr/answer-2, each with the rules that a fair marker takes.

The rules are model-labelled, and were written down before any test ran on these slips. Do not tune
the tests to them: after a change that one of them has led to, measure on new ones.
"""

from pathlib import Path

ANSWER_2 = {
    path.name: path.read_text() for path in Path(__file__).parents[1].glob("lotr/answer-2/*.py")
}

OFF_MAP = "if new_row < 0 or new_row > 9 or new_col < 0 or new_col > 9:"
BOROMIR_KILLS = "if target.hit_points <= 0:"

# The tests have since been changed for some of these.
SEEN = {
    "the hobbits' hit points are not shown": ("display", ('print("Hobbits:", self.hobbits.hit_points)', "pass")),
    "quitting does not leave the turn": ("quit", ("if self.done:\n                    break", "if self.done:\n                    pass")),
    "the driver ignores the map": ("start", ("MEWorld(seed) if map_file is None else FileMEWorld(map_file, seed)", "MEWorld(seed)")),
    "the keypad is a phone's, with 1 at the top": ("move", ("new_row = self.boromir.row + DOWN[key]", "new_row = self.boromir.row - DOWN[key]")),
    "Boromir's old square is not emptied": ("move", ("self.grid[self.boromir.row][self.boromir.column] = None\n", "pass\n")),
    "5 is refused, as Boromir is there": ("move", ("if key == 5:\n            return True\n", "pass\n")),
    "Boromir's bounds use and for or": ("edge", (OFF_MAP, "if (new_row < 0 and new_row > 9) or (new_col < 0 and new_col > 9):")),
    "Boromir cannot enter the last row or column": ("edge", (OFF_MAP, OFF_MAP.replace("> 9", ">= 9"))),
    "Boromir is stopped only by orcs": ("occupied", ("if self.grid[new_row][new_col] is not None:", "if isinstance(self.grid[new_row][new_col], (Goblin, UrukHai)):")),
    "a wrong line loses the move": ("ask-again", ('print("Try again.")', "valid = True")),
    "debug mode cannot be turned off": ("cheat-menu", ("Mode.debug = not Mode.debug", "Mode.debug = True")),
    "the cheat menu uses up the move": ("cheat-menu", ('== "0":\n                self.cheat_menu()\n            elif self.main', '== "0":\n                self.cheat_menu()\n                valid = True\n            elif self.main')),
    "Boromir's attack checks no bounds": ("attack", ("if r < 0 or r > 9 or c < 0 or c > 9:", "if False:")),
    "the attack menu has no 0": ("attack-cheats", ('if choice == "0":\n                self.cheat_menu()', 'if choice == "0":\n                pass')),
    "Boromir's kills are removed only if they are goblins": ("uruk-dies", (BOROMIR_KILLS, "if target.hit_points <= 0 and isinstance(target, Goblin):")),
    "Boromir's kills are removed only at exactly 0": ("goblin-dies uruk-dies", (BOROMIR_KILLS, "if target.hit_points == 0:")),
    "the hobbits' old square is not emptied": ("route", ("self.grid[self.hobbits.row][self.hobbits.column] = None\n", "pass\n")),
    "the hobbits do not look ahead": ("blocked", ("if at_exit or self.grid[row][col] is None:", "if True:")),
    "the win is anywhere in the last column": ("win", ("if at_exit:\n", "if col == 9:\n")),
    "the turn goes on after a win": ("win", ("self.done = True\n                break", "self.done = True")),
    "the hobbits' search checks no bounds": ("hobbit-attack", ("not attacked and 0 <= r <= 9 and 0 <= c <= 9", "not attacked")),
    "the hobbits' search stops a row short": ("hobbit-attack", ("self.hobbits.row + 2)", "self.hobbits.row + 1)")),
    "the hobbits never set their flag": ("hobbit-attack", ("attacked = True", "attacked == True")),
    "has_moved is never set": ("orc-move", ("orc.has_moved = True", "pass")),
    "has_moved is never cleared": ("orc-move", ("self.grid[r][c].has_moved = False", "pass")),
    "an orc rolls 1 to 8": ("orc-move", ("key = orc.roll(1, 9)", "key = orc.roll(1, 8)")),
    "an orc's bounds let 10 through": ("orc-edge", ("to_row < 10 and to_col >= 0 and to_col < 10", "to_row <= 10 and to_col >= 0 and to_col <= 10")),
    "an orc's bounds let -1 through": ("orc-edge", ("to_row >= 0 and to_row < 10 and to_col >= 0 and", "to_row < 10 and")),
    "an orc rolls once, above its loop": ("orc-retry", ("            key = orc.roll(1, 9)\n", ""), ("tries = 0", "tries = 0\n        key = orc.roll(1, 9)")),
    "an orc's search checks no bounds": ("goblin-attack uruk-attack", ("on_map = 0 <= r < 10 and 0 <= c < 10", "on_map = True")),
    "an orc's search stops a column short": ("goblin-attack uruk-attack", ("col + reach + 1)", "col + reach)")),
    "every orc has a bow": ("goblin-attack", ("reach = orc.attack_range", "reach = 2")),
    "only the first orc in each row attacks": ("orc-attack", ("self.orc_attack(self.grid[r][c], r, c)", "self.orc_attack(self.grid[r][c], r, c)\n                    break")),
    "the hobbits hide on a roll of exactly 50": ("hide", ("<= self.HIDE_TERRAIN", "== self.HIDE_TERRAIN")),
    "cheat mode is read from the debug flag": ("cheat", ("if Mode.cheat:\n            damage = 0", "if Mode.debug:\n            damage = 0")),
    "dead hobbits stay on the grid": ("hobbits-die", ("self.hobbits_alive = False\n                self.grid[victim.row][victim.column] = None", "self.hobbits_alive = False")),
    "a loss does not set done": ("lose", ('print("You lose.")\n                self.done = True', 'print("You lose.")')),
    "boromir_alive is never cleared": ("boromir-dies", ("self.boromir_alive = False", "pass")),
    "the display reads a Boromir who is not there": ("boromir-dies", ('if self.boromir_alive:\n            print("Boromir:"', 'if True:\n            print("Boromir:"')),
}  # fmt: skip

HOBBITS_KILL = "if orc.hit_points <= 0:"

UNSEEN = {
    "the grid is printed with rows and columns swapped": ("display", ("self.grid[r][c] is None:\n                    line", "self.grid[c][r] is None:\n                    line"), ("self.grid[r][c].appearance", "self.grid[c][r].appearance")),
    "the display stops a row short": ("display", ("for r in range(10):\n            line", "for r in range(9):\n            line")),
    "only -1 quits": ("quit", ('self.main_selection.startswith("-") and self.main_selection[1:].isdigit()', 'self.main_selection == "-1"')),
    "a wrong map is not caught": ("start", ("except ValueError as error:", "except KeyError as error:")),
    "a goblin has the wrong number of hit points": ("classes", ('DEFAULT_APPEARANCE = "g"', 'DEFAULT_APPEARANCE = "g"\n    MAX_HIT_POINTS = 8')),
    "Boromir's row and column are swapped in a move": ("move", ("new_row = self.boromir.row + DOWN[key]", "new_row = self.boromir.row + RIGHT[key]"), ("new_col = self.boromir.column + RIGHT[key]", "new_col = self.boromir.column + DOWN[key]")),
    "Boromir does not learn his new square": ("move", ("self.boromir.update_location(new_row, new_col)", "pass")),
    "Boromir's bounds forget the columns": ("edge", (OFF_MAP, "if new_row < 0 or new_row > 9:")),
    "Boromir cannot go back to row or column 0": ("edge", (OFF_MAP, OFF_MAP.replace("< 0", "<= 0"))),
    "an occupied square is reported, and then taken": ("occupied", ('there.")\n            return False', 'there.")')),
    "any digits pass for a key": ("ask-again", ("elif self.main_selection in KEYS:", "elif self.main_selection.isdigit():")),
    "a wrong line leaves the cheat menu": ("ask-again", ('elif self.cheat_selection == "3":', "else:")),
    "the cheat menu's keys are swapped": ("cheat-menu", ('cheat_selection == "1"', 'cheat_selection == "two"'), ('cheat_selection == "2"', 'cheat_selection == "1"'), ('"two"', '"2"')),
    "the cheat menu uses up the attack": ("attack-cheats", ('if choice == "0":\n                self.cheat_menu()', 'if choice == "0":\n                self.cheat_menu()\n                finished = True')),
    "Boromir can attack anything but himself": ("attack", ("if isinstance(target, (Goblin, UrukHai)):", "if target is not None and key != 5:")),
    "Boromir attacks with the target's attack()": ("attack", ("self.boromir.attack()", "target.attack()")),
    "Boromir's kills stay at 0 hit points": ("goblin-dies uruk-dies", (BOROMIR_KILLS, "if target.hit_points < 0:")),
    "the hobbits turn south a column early": ("route", ("if col < 9:", "if col < 8:")),
    "blocked hobbits vanish from their square": ("blocked", ("        if at_exit or self", "        self.grid[self.hobbits.row][self.hobbits.column] = None\n        if at_exit or self")),
    "the hobbits take the exit for an occupied square": ("win", ("at_exit = row == 9 and col == 9", "at_exit = self.hobbits.row == 9 and self.hobbits.column == 9")),
    "the win is compared, and not set": ("win", ("Mode.set_game_status(Mode.WON)", "Mode.check_game_status() == Mode.WON")),
    "the hobbits attack only goblins": ("hobbit-attack", ("if isinstance(orc, (Goblin, UrukHai)):\n", "if isinstance(orc, Goblin):\n")),
    "the hobbits' kills are not removed": ("hobbit-attack", (HOBBITS_KILL, "if False:")),
    "the hobbits' flag is a member that is never cleared": ("hobbit-attack", ("        attacked = False\n", ""), ("not attacked and", "not self.attacked and"), ("attacked = True", "self.attacked = True"), ("self.hobbits_alive = True", "self.hobbits_alive = True\n        self.attacked = False")),
    "only goblins move": ("orc-move", ("(Goblin, UrukHai)) and not orc.has_moved", "Goblin) and not orc.has_moved")),
    "an orc that rolls 5 tries again": ("orc-move", ("if key == 5:\n                moved = True", "if False:\n                moved = True")),
    "an orc keeps off row and column 0": ("orc-edge", ("to_row >= 0 and to_row < 10 and to_col >= 0", "to_row > 0 and to_row < 10 and to_col > 0")),
    "an orc is stopped only by creatures": ("orc-order", ("inside and self.grid[to_row][to_col] is None:", "inside and not isinstance(self.grid[to_row][to_col], Humanoid):")),
    "the orcs move column by column": ("orc-order", ("def move_orcs(self):\n        for r in range(10):\n            for c in range(10):", "def move_orcs(self):\n        for c in range(10):\n            for r in range(10):")),
    "an orc gives up after its first roll": ("orc-retry", ("tries += 1", "tries += 10")),
    "only goblins attack": ("uruk-attack", ("if isinstance(self.grid[r][c], (Goblin, UrukHai)):", "if isinstance(self.grid[r][c], Goblin):")),
    "an orc's search checks only the upper bounds": ("goblin-attack uruk-attack", ("on_map = 0 <= r < 10 and 0 <= c < 10", "on_map = r < 10 and c < 10")),
    "an orc strikes inside its search": ("orc-attack", ("victim = self.grid[r][c]\n", "if victim:\n                        victim.deduct_damage(orc.attack())\n                    victim = self.grid[r][c]\n")),
    "the hobbits' roll of 0 or 1 has a third face": ("hide", ("self.roll(1, 100) <= self.HIDE_TERRAIN", "self.roll(0, 2) == 0")),
    "cheat mode stops every orc's attack": ("cheat", ("if victim is not None:", "if victim is not None and not Mode.cheat:")),
    "the loss is tested on Boromir's flag too": ("boromir-dies", ("if not self.hobbits_alive:", "if not self.hobbits_alive or not self.boromir_alive:")),
    "the loss is never set": ("lose", ("Mode.set_game_status(Mode.LOST)", "pass")),
    "dead hobbits are set to None, which the display reads": ("lose", ("self.hobbits_alive = False", "self.hobbits_alive = False\n                self.hobbits = None")),
    "a dead Boromir stays on the grid": ("boromir-dies", ("self.grid[victim.row][victim.column] = None\n                self.boromir_alive", "self.boromir_alive")),
}  # fmt: skip
