"""Run the tests in an environment of their own, which the first run makes.

It uses every core. Arguments go to pytest: `tests/troll` runs just that folder, and `-n 0` uses
one process, as `-s` and a debugger need.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".test-env" / f"python{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main():
    if sys.version_info < (3, 10):
        return f"The tests need Python 3.10 or later, not {sys.version.split()[0]}."
    wanted = (ROOT / "pyproject.toml").read_bytes()
    made_from = ENVIRONMENT / "made-from.toml"
    if not (PYTHON.exists() and made_from.exists() and made_from.read_bytes() == wanted):
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        print(f"Making {ENVIRONMENT}", flush=True)
        if subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]):
            return "Could not make an environment. On Debian or Ubuntu, install python3-venv."
        if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-e", ".[test]"], cwd=ROOT):
            return "Could not install the test tools; pip's message above says why."
        made_from.write_bytes(wanted)
    # A file's tests stay in one process, because they share fixtures and the display.
    arguments = ["--numprocesses=auto", "--dist=loadfile", *sys.argv[1:]]
    return subprocess.call([PYTHON, "-m", "pytest", *arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
