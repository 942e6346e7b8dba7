"""Map files: every ordinary way to save one, and every way to get one wrong."""

import re
from pathlib import Path

import pytest
from helpers import ROOT, SAVED_AS, run
from hypothesis import given
from hypothesis import strategies as st

from middleearth.lotr import FileMEWorld, MEWorld

DOTS = (ROOT / "data/input.txt").read_text()
SPACES = DOTS.replace(".", " ")
ROWS = DOTS.splitlines()


def sheet(separator, cell="{}", text=SPACES):
    rows = text.splitlines()
    return "".join(
        separator.join(cell.format(symbol.strip()) for symbol in row) + "\n" for row in rows
    )


def with_row(number, row):
    return "\n".join([*ROWS[: number - 1], row, *ROWS[number:]])


WRITTEN_AS = {
    "dots": DOTS,
    "spaces": SPACES,
    "dots and spaces, stripped": DOTS.replace("...U......", ". .U.").replace("Bh........", "Bh"),
    "upper case": DOTS.upper(),
    "lower case": DOTS.lower(),
    "stripped": re.sub(r"(?m) +$", "", SPACES),
    "padded": SPACES.replace("\n", "   \t\n"),
    "blank lines around": f"\n \n{DOTS}\n  \n\n",
    "title": f"The ford, by night\n\n{SPACES}",
    "comment": f"# Bug hub\n{DOTS}",
    "comments all over": f"# Top\n\n  # Row 0:\n{ROWS[0]}\n#Row 1\n{DOTS[11:]}# End\n\n",
    "comments in a sheet": f'"# Top, left",,\n{sheet(",")}# End,,\n',
    "non-breaking spaces": SPACES.replace(" ", "\xa0"),
    "zero-width space": DOTS.replace("U", "\u200bU"),
    "autocorrected dots": DOTS.replace("...", "\u2026"),
    "ctrl-z": f"{DOTS}\x1a",
    "commas": sheet(","),
    "commas and spaces": sheet(", ", text=DOTS),
    "semicolons": sheet(";"),
    "tabs": sheet("\t"),
    "quoted": sheet(",", '"{}"'),
    "sheet with extras": f"sep=;\nMy map;;;;;;;;;\n;;;;;;;;;\n{sheet(';')};;;;;;;;;\n",
    "sheet with a spare column": sheet(",").replace("\n", ",\n"),
}
FAULTS = {
    "empty": ("", "too few rows: found 0"),
    "nine rows": ("\n".join(ROWS[1:]), "too few rows: found 9"),
    "nine rows and a title": (
        "\n".join(["Title", *ROWS[1:]]),
        "line 1, column 1: unknown symbol 'T'",
    ),
    **{
        f"{count} rows under {above!r}": (above + "\n".join(ROWS[-count:]), f"rows: found {count}")
        for count in (7, 9)
        for above in ("# Ford\n", "# One\n#\n# Bug hub\n", "\n# Ford\n", "Title\n# Ford\n", "#\n\n")
    },
    "nine rows of spaces and a comment": (f"# Ford\n{SPACES[11:]}# End\n", "rows: found 9"),
    "a wall": (with_row(3, "#..U......"), "line 3, column 1: unknown symbol '#'"),
    "nine rows under a gap": ("\n".join(["Title", "", *ROWS[:8], ROWS[9]]), "line 2: too few rows"),
    "spaces and no exit": (SPACES.replace("X", " "), "exit (X) is missing"),
    "a title, spaces and no exit": ("Title\n" + SPACES.replace("X", " "), "exit (X) is missing"),
    "eleven rows": (f"Title\n..g.......\n{DOTS}", "line 2: too many rows"),
    "eleven rows in a sheet": (f",,g\n{sheet(',')}", "line 1: too many rows"),
    "wide": (with_row(3, "...U......g"), "line 3, column 11: too many columns"),
    "narrow": (with_row(3, "..U......"), "line 3: too few columns: found 9"),
    "unknown": (with_row(3, "...Z......"), "line 3, column 4: unknown symbol 'Z'"),
    "two in a cell": (sheet(",").replace("U", "UU"), "line 3, column 4: unknown symbol 'UU'"),
    "spaces turned to tabs": (SPACES.replace(" " * 8, "\t"), r"unknown symbol '\t'"),
    "escape code": (with_row(2, "\x1b[31m"), r"unknown symbol '\x1b'"),
    "footer": (f"{DOTS}The end\n", "line 11, column 1: unknown symbol 'T'"),
    "fenced sheet": (f"```\n{sheet(',')}```\n", "line 12, column 1: unknown symbol '`'"),
    "no hobbits": (DOTS.replace("h", "."), "hobbits (h) are missing"),
    "two hobbits": (with_row(2, ".....h...."), "line 2, column 6: a second h"),
    "two Boromirs": (with_row(2, "B........."), "line 2, column 1: a second B"),
    "no exit": (DOTS.replace("X", "."), "exit (X) is missing"),
    "two exits": (with_row(2, "X........."), "line 10, column 10: a second X"),
    "misplaced exit": (with_row(10, "........X."), "line 10, column 9: the exit (X) belongs"),
    "binary": ("PK\3\4\0\0\0\0", "binary"),
    "large": ("#" * 65_536 + f"\n{DOTS}", "over 64 KiB"),
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("maps") / "map.txt"


@pytest.mark.parametrize("layout", WRITTEN_AS)
def test_the_same_map_however_it_is_written_and_saved(path, layout):
    for save in (str.encode, *SAVED_AS.values()):
        path.write_bytes(save(WRITTEN_AS[layout]))
        assert FileMEWorld(path).rows == MEWorld().rows


def test_windows_ansi(path):
    path.write_bytes(f"Caf\xe9\n{WRITTEN_AS['non-breaking spaces']}".encode("cp1252"))
    assert FileMEWorld(path).rows == MEWorld().rows


@pytest.mark.parametrize(
    ("title", "code_page"),
    [("\u3000\u5730\u56f3", "shift_jis"), ("\u4e02\u56fe", "gbk"), ("\xc5se \xe7a", "mac_roman")],
)
def test_a_title_in_any_code_page(path, title, code_page):
    path.write_bytes(f"{title}\n{DOTS}".encode(code_page))
    assert FileMEWorld(path).rows == MEWorld().rows


def test_blank_top_rows_count(path):
    path.write_text("A title\n" + "\n" * 8 + "  h\n         X\n\n")
    assert FileMEWorld(path).hobbits.location == (8, 2)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(path, fault):
    text, cause = FAULTS[fault]
    path.write_text(text)
    with pytest.raises(ValueError, match=f"^{re.escape(str(path))}.*{re.escape(cause)}"):
        FileMEWorld(path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nowhere.txt", "No such file"), ("data", "folder"), ("pyproject.toml", "line")],
)
def test_the_game_refuses_a_bad_map_in_one_line(name, cause):
    done = run("lotr", "--map", name)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(f"middleearth-lotr: {name}.*{cause}.*\\s+", done.stderr)


def test_every_map_has_a_sample_run():
    commands = "".join(case.read_text() for case in Path("sample_runs/lotr").glob("*.run"))
    assert set(re.findall(r"data/(\S+)", commands)) == {
        path.name for path in Path("data").glob("*.txt")
    }


@st.composite
def damaged_maps(draw):
    data = draw(st.sampled_from([*WRITTEN_AS.values()])).encode()
    index = draw(st.integers(0, len(data)))
    return data[:index] + draw(st.binary(max_size=3)) + data[index + draw(st.integers(0, 3)) :]


@given(data=st.binary() | damaged_maps())
def test_any_bytes_give_a_sound_map_or_a_message(path, data):
    path.write_bytes(data)
    try:
        symbols = "".join(FileMEWorld(path).rows)
    except ValueError as error:
        assert str(error).startswith(str(path))
    else:
        assert (len(symbols), symbols.count("h"), symbols[-1]) == (100, 1, "X")
