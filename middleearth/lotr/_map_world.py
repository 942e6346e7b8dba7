"""Starting any subclass of MEWorld from a map, which is what --map asks for."""

from middleearth.lotr._maps import read_map
from middleearth.lotr.file_world import FileMEWorld
from middleearth.lotr.world import MEWorld


def world_from_map(world_class: type[MEWorld], path: str, seed: int | None) -> MEWorld:
    """A world that is both a `world_class` and a FileMEWorld."""
    if not issubclass(world_class, FileMEWorld):

        class MapWorld(FileMEWorld, world_class):  # type: ignore[misc, valid-type]
            pass

        return MapWorld(path, seed)
    if world_class.__init__ is FileMEWorld.__init__:
        return world_class(path, seed)
    own_class: type[MEWorld] = world_class  # Its constructor chooses a file, so replace that one.
    world = own_class(seed)
    world.set_up(read_map(path, world.KINDS, world.SIZE))
    return world
