"""What the names of a submission's files say about it."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import PurePosixPath

from middleearth._text import decode
from middleearth.grader._grade import Note, NotGraded

from .files import FILES, Contents, Sources

# The course's drivers and tests, and a student's own tests. Their names hold those of the work.
_NOT_THE_WORK = re.compile(r"test|trollgame(main|test)|fileworld")


def game_of(names: list[str]) -> str:
    """The assignment that these files are for. Empty if they are for neither, or for both."""
    troll, lotr = ([name for name in FILES[game] if _similar(name, names)] for game in FILES)
    if troll:
        return "" if len(lotr) > 2 else "troll"  # It may have a pieces.py and a world.py too.
    return "lotr" if lotr else ""


def misnamed_files(wanted: Iterable[str], names: list[str]) -> list[str]:
    """A sentence for each file that is missing, while one of nearly its name is there."""
    return [
        f"There is a {min(similar)}, but it must be named exactly {name}."
        for name in wanted
        if name not in names and (similar := _similar(name, names))
    ]


def no_work_among(wanted: Sequence[str], names: list[str]) -> str:
    if not names:
        return "The submission is empty."
    listed = ", ".join(names[:8]) + (", ..." if names[8:] else "")
    misnamed = " ".join(misnamed_files(wanted, names))
    return misnamed or f"There is no {' or '.join(wanted)}, only {listed}."


def right_name(name: str, wanted: Iterable[str]) -> str:
    """Which of these a file is, also if a browser or an editor has renamed it; or else ""."""
    return next((right for right in wanted if _is_like(right, name, r"{}(\.txt)?")), "")


def with_right_name(
    sources: Sources, wanted: Sequence[str], is_written: Callable[[bytes], bool], notes: list[Note]
) -> Sources:
    """If no file has one of these names and is more than an outline, a renamed one takes its place.

    NotGraded if there are several to choose from.
    """
    right = [path for path in sources if path.name in wanted]
    if any(is_written(sources[path]) for path in right):
        return sources
    names = {path: right_name(path.name, wanted) for path in sorted(sources.keys() - right)}
    renamed = [path for path, name in names.items() if name and _may_be(name, sources[path])]
    candidates = [p for p in renamed if is_written(sources[p])] or ([] if right else renamed)
    if not candidates:
        return sources
    path, *others = candidates
    if others:
        raise NotGraded(f"the grader cannot tell whether {path} or {others[0]} is {names[path]}")
    outline = ", which was still the outline" if right else ""
    notes.append(Note(f"{path} was graded as {names[path]}{outline}."))
    kept = {other: data for other, data in sources.items() if other not in (path, *right)}
    return kept | {path.with_name(names[path]): sources[path]}


def note_left_out(
    contents: Contents,
    used: Sources,
    wanted: Collection[str],
    is_written: Callable[[bytes], bool],
    notes: list[Note],
) -> None:
    """Name each written file that looks like the work, if no file that is `used` has its bytes."""
    graded = [path for path in sorted(used) if path.name in wanted]
    left_out: dict[str, str] = {}  # For each, the file that it may be a version of.
    for path in contents.paths:
        data = contents.sources.get(path)  # One such as TrollGame.java.bak has not been read.
        if data is None or (is_written(data) and data not in used.values()):
            alike = [name for name in wanted if _looks_like(name, path)]
            left_out |= {str(path): max(alike, key=len)} if alike else {}  # TrollGame, not Troll.
    if names := sorted(left_out):
        instead = [path for path in graded if path.name in left_out.values()] or graded
        took, verb = ", ".join(map(str, instead)), "were" if instead[1:] else "was"
        more = f", and {len(names) - 8} more" if names[8:] else ""
        notes.append(Note(f"{took} {verb} graded, and not {', '.join(names[:8])}{more}."))


def _looks_like(wanted: str, path: PurePosixPath) -> bool:
    """Such as world (1).py, world.py.bak or my_world_FIXED.py, and world.py itself."""
    stem, suffix = wanted.lower().replace("_", "").split(".")
    name = path.name.lower().replace("_", "")
    holds_stem = stem in name and name.removesuffix(".txt").endswith(f".{suffix}")
    return (holds_stem or bool(_similar(wanted, [name]))) and not _NOT_THE_WORK.match(name)


def _may_be(name: str, source: bytes) -> bool:
    """In Java, Player2.java with a class Player2 is no copy of Player.java."""
    stem, suffix = name.split(".")
    return suffix != "java" or bool(re.search(rf"\bclass\s+{stem}\b", decode(source)))


def _similar(wanted: str, names: list[str]) -> list[str]:
    """Also those that are too doubtful to grade, such as world.py.bak and world.txt."""
    return [name for name in names if _is_like(wanted, name, r"({}(\.\w+)?|txt)")]


def _is_like(wanted: str, name: str, ending: str) -> bool:
    """In any letter case, and with a copy's number, as in "TrollGame (1)" or "world copy 2"."""
    stem, suffix = wanted.lower().replace("_", "").split(".")
    pattern = rf"{stem}[-\s(\d)]*(copy[\s(\d)]*)?\.{ending.format(suffix)}"
    return bool(re.fullmatch(pattern, name.lower().replace("_", "")))
