"""Part 3: the menus, and the order of the steps in a turn."""

from mode import Mode
from pieces import Human

STAY = 5


class CommandProcessor:
    """The player's side of the game. Only this class calls input()."""

    def __init__(self, world):
        self.world = world
        self.main_selection = 0
        self.cheat_selection = ""
        self.done = False

    def start(self):
        """Print the introduction, play turns until `done` is True, and print the sign-off."""
        print("You are Boromir (B). Keep the goblins (g) and the Uruk-hai (U) away from the")
        print("hobbits (h) until they reach the exit (X). If they die, you lose.")
        turn = 0
        while not self.done:
            turn += 1
            print(f"\nTurn {turn}")
            self.world.display()
            self.play_turn()
        if Mode.check_game_status() == Mode.WON:
            print("The hobbits have escaped. You win!")
        elif Mode.check_game_status() == Mode.LOST:
            print("The hobbits are slain. You lose, but you fought well.")
        print("Farewell, and thanks for playing.")

    def play_turn(self):
        steps = []
        if self.world.find(Human):
            steps += [self.move_menu, self.attack_menu]
        steps += [self.world.move_hobbits, self.world.hobbits_attack]
        steps += [self.world.move_orcs, self.world.orcs_attack]
        for step in steps:
            step()
            if self.done:
                return
            self.world.display()
            if Mode.check_game_status() != Mode.NEUTRAL:
                self.done = True
                return

    def move_menu(self):
        self.ask_direction("Move Boromir")
        while not self.done and not self.world.move_boromir(self.main_selection):
            print("Boromir cannot go there.")
            self.ask_direction("Move Boromir")

    def attack_menu(self):
        self.ask_direction("Attack")
        if self.done or self.main_selection == STAY:
            return
        if not self.world.boromir_attacks(self.main_selection):
            print("No orc is there.")

    def ask_direction(self, title):
        """Set `main_selection` to a key from 1 to 9, or set `done`."""
        while True:
            print(f"{title}: 5 to do nothing, or a negative number to quit")
            print("  7 8 9\n  4 5 6\n  1 2 3")
            try:
                self.main_selection = int(input("> "))
            except ValueError:
                print("That is not a number.")
                continue
            if self.main_selection < 0:
                self.done = True
                return
            if self.main_selection == 0:
                self.cheat_menu()
            elif self.main_selection <= 9:
                return
            else:
                print("That is not one of the choices.")

    def cheat_menu(self):
        self.cheat_selection = ""
        while self.cheat_selection != "3":
            print(f"1 toggle debug mode (now {Mode.debug})")
            print(f"2 toggle cheat mode (now {Mode.cheat})")
            print("3 go back")
            self.cheat_selection = input("> ").strip()
            if self.cheat_selection == "1":
                Mode.debug = not Mode.debug
            elif self.cheat_selection == "2":
                Mode.cheat = not Mode.cheat
            elif self.cheat_selection != "3":
                print("That is not one of the choices.")
