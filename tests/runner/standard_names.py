"""Makes and checks `_runner/standard_names.txt`. Run with any Python, it prints that one's names.

To write the parts `newer` and `older` again:  python standard_names.py PYTHON_3_10 NEWEST_PYTHON
"""

import importlib
import inspect
import pkgutil
import subprocess
import sys
import textwrap
import warnings
from itertools import groupby
from pathlib import Path

FILE = Path(__file__).parents[2] / "middleearth/_runner/standard_names.txt"
# These start programs when they are imported, or are no libraries.
LEFT_OUT = "antigravity this idlelib idle_test turtledemo lib2to3 encodings test tests".split()
# Their names in capitals depend on the machine that built Python, and no game needs them.
OF_THE_SYSTEM = """curses errno fcntl mmap nt os posix pyexpat resource select signal socket
sqlite3 ssl stat syslog termios tty zlib""".split()


def names_in(module_name):
    if module_name.rpartition(".")[2] in LEFT_OUT or "._" in f".{module_name}":
        return
    try:
        module = importlib.import_module(module_name)
    except Exception:
        return
    yield module_name
    for name in sorted({*dir(module), *getattr(module, "__all__", ())}):
        is_system = name.isupper() and module_name.partition(".")[0] in OF_THE_SYSTEM
        if not (name.startswith("_") or is_system or inspect.ismodule(getattr(module, name, None))):
            yield f"{module_name}.{name}"
    for inner in pkgutil.iter_modules(getattr(module, "__path__", [])):
        yield from names_in(f"{module_name}.{inner.name}")


def names_of(python):
    return set(subprocess.check_output([python, "-I", __file__], text=True).split())


def only_in(names, others):
    """If a whole module is missing, its own name stands for all that it holds."""
    return {name for name in names - others if name.rpartition(".")[0] in others | {""}}


def as_lines(names):
    pairs = sorted(name.rpartition(".")[::2] for name in names)
    for module, its_names in groupby(pairs, key=lambda pair: pair[0]):
        for line in textwrap.wrap(" ".join(name for _, name in its_names), 99 - len(module)):
            yield f"{module}: {line}\n"


if __name__ == "__main__" and sys.argv[1:]:
    old, new = map(names_of, sys.argv[1:])
    start = FILE.read_text().partition("[newer]")[0]
    newer, older = ("".join(as_lines(only_in(*pair))) for pair in ((new, old), (old, new)))
    FILE.write_text(f"{start}[newer]\n{newer}\n[older]\n{older}")
elif __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(*(name for module in sorted(sys.stdlib_module_names) for name in names_in(module)))
