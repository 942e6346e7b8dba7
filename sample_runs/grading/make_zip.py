"""Make the zip to upload to Gradescope: this folder, and the checker that it runs."""

import argparse
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

KIT = Path(__file__).resolve().parent
ROOT = KIT.parents[1]
SCRIPTS = ("setup.sh", "run_autograder")


def contents() -> dict[str, Path]:
    """Each file by its name in the zip. The Python Troll Game, being a solution, stays out."""
    patterns = (*SCRIPTS, "grade.py", "Driver.java", "**/*.run", "**/*.in", "**/*.out")
    kit = [path for pattern in patterns for path in KIT.glob(pattern)]
    checker = [
        *ROOT.glob("middleearth/*.py"),
        *ROOT.glob("middleearth/transcript/*.py"),
        *ROOT.glob("middleearth/_harness/*.py"),
    ]
    return {
        **{path.relative_to(KIT).as_posix(): path for path in kit},
        **{path.relative_to(ROOT).as_posix(): path for path in checker},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", nargs="?", default="autograder.zip", help="default: autograder.zip")
    target = parser.parse_args().zip
    try:
        with ZipFile(target, "w") as archive:
            for name, path in sorted(contents().items()):
                entry, data = ZipInfo(name), path.read_bytes()
                # The scripts must run on Linux even if they were edited and zipped on Windows.
                entry.create_system = 3
                entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
                if name in SCRIPTS:
                    data = path.read_text(encoding="utf-8-sig").encode()
                archive.writestr(entry, data, ZIP_DEFLATED)
    except OSError as error:
        parser.error(f"{error.filename or target}: {error.strerror}")
    print(f"wrote {target}")


if __name__ == "__main__":
    main()
