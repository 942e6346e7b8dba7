"""Whether a student has changed a given file. The grader uses the originals."""

import json
import os
import zlib

CHECKSUMS = "_runner/checksums.json"  # A starter has this. It gives each file's, by its name.


def checksum(text: str) -> int:
    """Line endings and other spaces make no difference."""
    return zlib.crc32(" ".join(text.split()).encode())


def changed_files(folder: str) -> list[str]:
    def read(name: str) -> str:
        with open(os.path.join(folder, name), encoding="utf-8-sig", errors="replace") as file:
            return file.read()

    checksums = json.loads(read(CHECKSUMS))
    names = sorted(checksums.keys() & os.listdir(folder))
    return [name for name in names if checksum(read(name)) != checksums[name]]
