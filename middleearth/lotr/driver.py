"""The Fellowship game's command line."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing

from middleearth._command import InputError, number_between, run_command
from middleearth._console import game_parser, open_console, tell_seed
from middleearth.lotr._map_world import world_from_map
from middleearth.lotr._maps import MapError
from middleearth.lotr.command_processor import CommandProcessor
from middleearth.lotr.world import MEWorld

_TITLE = "The Breaking of the Fellowship"


class Lotr:
    """The driver: it builds a world and hands it to a CommandProcessor."""

    @staticmethod
    def main(
        argv: Sequence[str] | None = None,
        *,
        world_class: type[MEWorld] = MEWorld,
        processor_class: type[CommandProcessor] = CommandProcessor,
    ) -> int:
        """Play with these options (by default, the command line's). Returns the exit status.

        The two classes may be your own subclasses.
        """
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
            help=f"start from a file of {world_class.SIZE} rows of {world_class.SIZE} squares: "
            "one h, X at the bottom right, "
            "at most one B, any number of g and U, and dots or spaces",
        )
        parser.add_argument(
            "--brief",
            action="store_true",
            help="show just the boards that you decide on and the last one, "
            "and offer an attack only next to an orc",
        )
        parser.add_argument("--debug", action="store_true", help="start with debug mode on")
        parser.add_argument(
            "--delay",
            type=number_between(float, 0, 3600),
            default=0.3,
            metavar="SECONDS",
            help="the wait after each move or attack by the computer, "
            "at a terminal or in a window (default: 0.3)",
        )
        return run_command(
            parser, argv, lambda options: _play(options, world_class, processor_class)
        )


def _play(
    options: Namespace, world_class: type[MEWorld], processor_class: type[CommandProcessor]
) -> int:
    try:
        if options.map is None:
            world = world_class(options.seed)
        else:
            world = world_from_map(world_class, options.map, options.seed)
    except MapError as error:
        raise InputError(str(error)) from None
    with closing(open_console(_TITLE, options.window, options.delay, options.brief)) as console:
        if options.seed is None:
            tell_seed(world.random.seed)
        processor_class(world, brief=options.brief, debug=options.debug, _console=console).start()
    return 0
