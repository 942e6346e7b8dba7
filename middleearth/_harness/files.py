"""Reading and writing files."""

import os
import re
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from middleearth._command import InputError
from middleearth._text import decode

SIZE_LIMIT = 16 * 2**20  # Bytes, for a file or for one stream of a program.
SIZE_LIMIT_IN_WORDS = "16 MiB"
SCRIPT_STARTS = (b"#!/", b"#! /")
BACKUPS = ".middleearth-backup"  # The folder for the files that the checker has replaced.


def read_text(path: Path) -> str:
    """A file's text, however it was saved. InputError if it is binary or too large."""
    with path.open("rb") as file:
        data = file.read(SIZE_LIMIT + 1)
    if len(data) > SIZE_LIMIT:
        raise InputError(f"{path} is larger than {SIZE_LIMIT_IN_WORDS}")
    text = decode(data)
    if "\0" in text:
        raise InputError(f"{path} is a binary file; save it as plain text")
    return text


def is_script(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(4).startswith(SCRIPT_STARTS)
    return False


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file all at once: if this is interrupted, the old one is still there.

    A symbolic link stays a link, and a file keeps its mode.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():  # Never replace a folder, or /dev/null.
        raise InputError(f"cannot write {path}: it is not a plain file")
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        temporary.write_bytes(data)
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        temporary.unlink(missing_ok=True)


def copy_file(source: Path | str, target: Path | str) -> None:
    """With its mode and its times, which `make` reads. shutil.copy2 does not work under Wine."""
    shutil.copyfile(source, target)
    shutil.copystat(source, target)


def next_folder(parent: Path, name: str) -> Path:
    """The next of NAME-1, NAME-2 and so on, even if an older one has been deleted."""
    numbers = [path.name.removeprefix(f"{name}-") for path in parent.glob(f"{name}-*")]
    return parent / f"{name}-{1 + max(map(int, filter(str.isdecimal, numbers)), default=0)}"


def natural_order(name: str) -> list[tuple[str, int]]:
    """A sort key that puts t2 before t10."""
    pieces = re.findall(r"(\D*)(\d*)", name)  # Pairs of some text and the number after it.
    return [(text.casefold(), int(number or -1)) for text, number in pieces] + [(name, 0)]


def with_final_newline(text: str) -> str:
    """The text with its last line ended, since editors differ on that."""
    return text + "\n" if text and not text.endswith("\n") else text


def common_start(texts: list[str]) -> str:
    """What all of these texts start with. Python 3.15 deprecates os.path.commonprefix."""
    first, last = min(texts, default=""), max(texts, default="")
    pairs = enumerate(zip(first, last, strict=False))
    return first[: next((index for index, (a, b) in pairs if a != b), len(first))]
