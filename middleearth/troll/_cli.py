"""The Troll Game's command line."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing

from middleearth._command import InputError, run_command
from middleearth._console import game_parser, open_console, tell_seed
from middleearth.troll._solver import NoBoard
from middleearth.troll.game import TrollGame
from middleearth.troll.game_main import TrollGameMain


def main(argv: Sequence[str] | None = None, *, game_class: type[TrollGame] = TrollGame) -> int:
    """Play with these options (by default, the command line's). Returns the exit status.

    `game_class` may be your own subclass of TrollGame.
    """
    parser = game_parser(
        "middleearth-troll",
        description="The Troll Game: reach the treasure ($) before the troll (T) reaches you (P).",
        keys="Type u, d, l or r and Enter to move, h for a hint, ? for the rules, x to quit.",
    )
    parser.add_argument(
        "--tie-break",
        choices=("column", "row"),
        default="column",
        help="what the troll changes when you are as many rows as columns away (default: column)",
    )
    parser.add_argument("--fair", action="store_true", help="deal only boards that can be won")
    return run_command(parser, argv, lambda options: _play(options, game_class))


def _play(options: Namespace, game_class: type[TrollGame]) -> int:
    try:
        game = game_class(options.seed, tie_break=options.tie_break, fair=options.fair)
    except NoBoard as error:
        raise InputError(str(error)) from None
    with closing(open_console("The Troll Game", options.window)) as console:
        if options.seed is None:
            tell_seed(game.seed)
        TrollGameMain(game, _console=console).run()
    return 0
