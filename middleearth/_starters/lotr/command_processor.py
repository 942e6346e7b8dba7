"""Part 3: the menus, and the order of the steps in a turn."""

from world import MEWorld


class CommandProcessor:
    """The player's side of the game. Only this class calls input()."""

    def __init__(self, world: MEWorld) -> None:
        """Set `world`, `main_selection`, `cheat_selection` and `done`, which starts as False."""
        raise NotImplementedError("Part 3: write CommandProcessor.__init__")

    def start(self) -> None:
        """Print the introduction, play turns until `done` is True, and print the sign-off.

        Write a short method for each menu, and call those from here. In the cheat menu, 1 switches
        debug mode, 2 switches cheat mode, and only 3 goes back. When a line is not one of the
        choices, say so and ask again. Ask nothing else, though a pause is fine.

        A negative number at the move menu quits: set `done` to True. At the attack menu, it may
        quit or ask again. There, 5 passes: Boromir does not attack, and the turn goes on.
        """
        raise NotImplementedError("Part 3: write CommandProcessor.start")
