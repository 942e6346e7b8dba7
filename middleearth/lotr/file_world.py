"""A world that starts from a map file. The handout gives this class to students."""

from collections.abc import Sequence
from os import PathLike

from middleearth.lotr._maps import read_map
from middleearth.lotr.world import MEWorld


class FileMEWorld(MEWorld):
    """An MEWorld with a file's starting positions. ValueError says what is wrong with a file."""

    def __init__(self, path: str | PathLike[str], seed: int | None = None) -> None:
        self._path = path
        super().__init__(seed)

    def _starting_rows(self) -> Sequence[str]:
        return read_map(self._path, self.KINDS, self.SIZE)
