"""The menus. Each has an input() of its own."""

from mode import Mode

KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]


class CommandProcessor:
    def __init__(self, world):
        self.world = world
        self.main_selection = ""
        self.cheat_selection = ""
        self.done = False

    def start(self):
        print("Help the hobbits to reach the exit.")
        turn = 1
        while not self.done:
            print("Turn", turn)
            turn += 1
            self.world.display()
            if self.world.boromir_alive:
                self.move_menu()
                if self.done:
                    break
                self.world.display()
                self.attack_menu()
                self.world.display()
            self.world.move_hobbits()
            self.world.display()
            if Mode.check_game_status() == Mode.WON:
                print("You win!")
                self.done = True
                break
            self.world.hobbits_attack()
            self.world.display()
            self.world.move_orcs()
            self.world.display()
            self.world.orcs_attack()
            self.world.display()
            if Mode.check_game_status() == Mode.LOST:
                print("You lose.")
                self.done = True
        print("Goodbye.")

    def move_menu(self):
        valid = False
        while not valid:
            self.main_selection = input("Move (1 to 9, or negative to quit): ").strip()
            if self.main_selection.startswith("-") and self.main_selection[1:].isdigit():
                self.done = True
                valid = True
            elif self.main_selection == "0":
                self.cheat_menu()
            elif self.main_selection in KEYS:
                valid = self.world.move_boromir(int(self.main_selection))
            else:
                print("Try again.")

    def attack_menu(self):
        finished = False
        while not finished:
            choice = input("Attack (1 to 9, or 5 to pass): ").strip()
            if choice == "0":
                self.cheat_menu()
            elif choice in KEYS:
                self.world.boromir_attack(int(choice))
                finished = True

    def cheat_menu(self):
        in_menu = True
        while in_menu:
            self.cheat_selection = input("1 debug, 2 cheat, 3 back: ").strip()
            if self.cheat_selection == "1":
                Mode.debug = not Mode.debug
            elif self.cheat_selection == "2":
                Mode.cheat = not Mode.cheat
            elif self.cheat_selection == "3":
                in_menu = False
