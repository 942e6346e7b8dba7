"""The Fellowship game's command line."""

from argparse import Namespace
from collections.abc import Sequence

from middleearth._command import number_between, run_command
from middleearth._console import Look, Theme, game_parser, open_console
from middleearth.lotr.command_processor import CommandProcessor
from middleearth.lotr.file_world import FileMEWorld
from middleearth.lotr.world import MEWorld

_THEME = Theme(
    "The Breaking of the Fellowship",
    {
        "B": Look("Boromir", "blue", "shield"),
        "h": Look("Hobbits", "green", "circle"),
        "g": Look("Goblin", "purple", "triangle"),
        "U": Look("Uruk-hai", "red", "horns"),
        "X": Look("Exit", "yellow", "arch"),
    },
)


class Lotr:
    """The driver: it builds a world and hands it to a CommandProcessor."""

    @staticmethod
    def main(argv: Sequence[str] | None = None) -> int:
        """Play with these options (by default, the command line's). Returns the exit status."""
        parser = game_parser(
            "middleearth-lotr",
            description="The Breaking of the Fellowship: as Boromir (B), hold off the orcs (g, U) "
            "until the hobbits (h) reach the exit (X).",
            keys="Type a keypad digit or a direction (n, ne, e, ...) and Enter to move or attack, "
            "5 to stay or pass, q to quit.",
        )
        parser.add_argument(
            "--map",
            metavar="FILE",
            help="start from a file of ten rows of ten squares: one h, X at the bottom right, "
            "at most one B, any number of g and U, and dots or spaces",
        )
        parser.add_argument(
            "--brief",
            action="store_true",
            help="show just the boards that you decide on and the last one, "
            "and offer an attack only next to an orc",
        )
        parser.add_argument(
            "--delay",
            type=number_between(float, 0, 3600),
            default=0.3,
            metavar="SECONDS",
            help="the wait after each move or attack by the computer, "
            "at a terminal or in a window (default: 0.3)",
        )
        return run_command(parser, argv, _play)


def _play(options: Namespace) -> int:
    world = MEWorld(options.seed) if options.map is None else FileMEWorld(options.map, options.seed)
    with open_console(_THEME, options.window, options.delay) as console:
        CommandProcessor(world, brief=options.brief, _console=console).start()
    return 0
