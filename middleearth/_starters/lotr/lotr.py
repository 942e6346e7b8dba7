"""Part 4: the driver. Start the game with `python lotr.py`."""

import argparse

from command_processor import CommandProcessor
from file_world import FileMEWorld
from world import MEWorld


class Lotr:
    @staticmethod
    def main(map_file: str | None, seed: int | None) -> None:
        """Make a world, give it to a CommandProcessor, and start that.

        With no map, the world is `MEWorld(seed)`. With one, it is `FileMEWorld(map_file, seed)`,
        which raises ValueError if the file is not a map. Print that error's message.
        """
        raise NotImplementedError("Part 4: write Lotr.main")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play The Breaking of the Fellowship.")
    parser.add_argument("--map", help="a file of starting positions, such as data/input.txt")
    parser.add_argument("--seed", type=int, help="the same seed gives the same random numbers")
    options = parser.parse_args()
    try:
        Lotr.main(options.map, options.seed)
    except NotImplementedError as unfinished:
        raise SystemExit(f"The game is not finished. {unfinished}.") from None
