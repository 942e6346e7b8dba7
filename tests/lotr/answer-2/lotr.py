"""Part 4: the driver. Start the game with `python lotr.py`."""

import argparse

from command_processor import CommandProcessor
from file_world import FileMEWorld
from world import MEWorld


class Lotr:
    @staticmethod
    def main(map_file, seed):
        """Make a world, give it to a CommandProcessor, and start that."""
        try:
            world = MEWorld(seed) if map_file is None else FileMEWorld(map_file, seed)
        except ValueError as error:
            print(error)
            return
        CommandProcessor(world).start()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play The Breaking of the Fellowship.")
    parser.add_argument("--map", help="a file of starting positions, such as data/input.txt")
    parser.add_argument("--seed", type=int, help="the same seed gives the same random numbers")
    options = parser.parse_args()
    Lotr.main(options.map, options.seed)
