"""Both games in a real window."""

import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
from helpers import (
    README_CREATURE,
    SIGN_OFFS,
    TIMEOUT_SECONDS,
    lines,
    lotr_with,
    play,
    read_until,
    run,
    start,
)
from skips import posix_only

from middleearth import lotr, troll
from middleearth._console import Menu
from middleearth._console.window.keys import Typing


@pytest.fixture(scope="module")
def tk():
    tk = pytest.importorskip("tkinter", reason="needs tkinter")
    try:
        tk.Tk().destroy()
    except tk.TclError:
        pytest.skip("needs a display; xvfb-run gives one")
    return tk


@pytest.fixture
def in_window(tk, monkeypatch, capsys):
    """Play in this process, with no stdin. `player` is a generator that acts at each prompt."""

    def play_in_window(game, options, player):
        faults = []

        class Root(tk.Tk):
            def __init__(self, **settings):
                super().__init__(**settings)
                self.acts = player(SimpleNamespace(root=self, press=self.press, widget=self.widget))

            def update(self):
                """The game calls this as it waits, so the player acts in step with it."""
                super().update()
                try:
                    if self.widget("prompt")["text"] and next(self.acts, "done") == "done":
                        self.close()
                except Exception as fault:
                    faults.append(fault)
                    self.close()

            def close(self):
                self.tk.call(self.protocol("WM_DELETE_WINDOW"))

            def press(self, key):
                self.focus_force()
                self.event_generate(f"<{key if '-' in key else f'Key-{key}'}>")

            def widget(self, name):
                widgets = [self]
                for widget in widgets:
                    widgets += widget.winfo_children()
                return next(widget for widget in widgets if widget.winfo_name() == name)

            def destroy(self):
                for timer in self.tk.call("after", "info"):
                    self.after_cancel(timer)
                super().destroy()

        with monkeypatch.context() as patched:
            patched.setattr(tk, "Tk", Root)
            patched.setattr("sys.stdin", None)
            status = game.main([*options.split(), "--window"])
        if faults:
            raise faults[0]
        return status, capsys.readouterr().out

    return play_in_window


def pressing(keys):
    def player(window):
        for key in keys.split():
            window.press(key)
            yield

    return player


def status_of(window):
    texts = [label["text"] for label in window.widget("status").winfo_children()]
    return dict(zip(texts[1::2], map(int, texts[::2]), strict=True))


@pytest.mark.parametrize(
    ("game", "options", "keys", "typed"),
    [
        (troll, "--seed 123", "Right Down Down 2 l h z", "r d d d l h z"),
        (
            lotr,
            "--seed 2 --delay 0",
            "Down 5 Next 5 e Return 0 Down c q Return 2",
            "2 5 3 5 e 0 c q 2",
        ),
        (lotr, "--seed 2 --delay 0", "s o u t h Return 5 e a s t 5 e x i t 2", "2 5 6 5 q"),
        (lotr, "--seed 2 --delay 0", "0 q u i t 3", "0"),
        (troll, "--seed 123", "d e x i t d", "d x"),
        (lotr, "--seed 2 --delay 0", "s e Return n BackSpace s Return question", "se 5 s"),
        (lotr, "--seed 2 --delay 0", "minus 1 2", "-1"),
    ],
)
def test_keys_in_the_window_print_the_same_text(in_window, game, options, keys, typed):
    assert in_window(game, options, pressing(keys)) == (0, play(game, options, typed))


@pytest.mark.parametrize(("name", "typed"), [("KP_Down", "2"), ("KP_Next", "3"), ("KP_Begin", "5")])
def test_the_keypad_steers_without_num_lock(name, typed):
    menu = Menu("", str, arrows={key: str(key) for key in range(1, 10)})
    assert Typing(menu).press(name, "") == typed


def click(window, row, column):
    x, y = window.widget("board").centre(row, column)
    window.widget("board").event_generate("<Button-1>", x=int(x), y=int(y))


def squares_tagged(window, tag):
    board = window.widget("board")
    boxes = [board.coords(item) for item in board.find_withtag(tag)]
    return {board.square_at((x + x2) / 2, (y + y2) / 2) for x, y, x2, y2 in boxes}


def test_open_squares_and_targets_are_marked_and_can_be_clicked(in_window):
    def player(window):
        assert squares_tagged(window, "open") == {(0, 0), (1, 0), (1, 1)}
        click(window, 5, 5)
        click(window, 1, 1)
        yield
        assert squares_tagged(window, "target") == {(0, 1)}
        click(window, 0, 1)
        yield

    options = "--seed 1 --map data/uruk-falls.txt --delay 0"
    assert in_window(lotr, options, player)[1] == play(lotr, options, "3 8")


def test_health_attacks_and_the_route_show(in_window):
    def player(window):
        yield from pressing("2 5 3 5")(window)
        board = window.widget("board")
        hurt, whole = (board.coords(f"{square}:hp") for square in ("2,1", "0,3"))
        assert (hurt[2] - hurt[0]) / (whole[2] - whole[0]) == pytest.approx(14 / 20)
        assert (len(board.find_withtag("attack")), board.itemcget("effect", "text")) == (1, "-6")
        route = board.coords("route")
        assert [board.square_at(*route[index : index + 2]) for index in (0, 12, 30)] == [
            (0, 3),
            (0, 9),
            (9, 9),
        ]

    assert "Turn 3" in in_window(lotr, "--seed 2 --delay 0", player)[1]


def test_a_new_creature_is_drawn(in_window):
    def player(window):
        board = window.widget("board")
        assert board.itemcget(board.find_withtag("2,1")[1], "text") == "w"
        assert "Warg" in [
            board.itemcget(item, "text") for item in board.find_all() if board.type(item) == "text"
        ]
        yield

    example = {}
    exec(README_CREATURE.split("raise SystemExit")[0], example)
    game = lotr_with(world_class=example["WildWorld"])
    assert in_window(game, "", player)[0] == 0


def test_the_window_shows_all_that_the_text_shows(in_window):
    def player(window):
        yield from pressing("2 5 3 5")(window)
        board = window.widget("board")
        pieces = {square: board.find_withtag(square) for square in "2,1 0,3 2,5 3,2 9,9".split()}
        assert [board.itemcget(text, "text") for _, text in pieces.values()] == list("BhgUX")
        assert not board.find_withtag("0,0")
        outlines = [board.coords(shape) for shape, _ in pieces.values()]
        assert len({tuple(round(x - points[0]) for x in points[::2]) for points in outlines}) == 5
        assert len({board.itemcget(shape, "fill") for shape, _ in pieces.values()}) == 5
        assert status_of(window) == {"Turn": 3, "Boromir's hp": 14, "Hobbits' hp": 10}
        log = window.widget("events").get("1.0", "end")
        assert "hit Boromir for 6." in log
        assert "U\xa0to\xa0(8,4), " in log  # No line is broken inside it.
        assert window.widget("prompt")["text"].startswith("Move Boromir")

    assert "Turn 3" in in_window(lotr, "--seed 2 --delay 0", player)[1]


def test_the_window_shows_life_and_score(in_window):
    def player(window):
        assert status_of(window) == {"Life": 160, "Games": 0, "Wins": 0, "Points": 0}
        yield from pressing(" ".join("rdddddddrrrrrrrr"))(window)
        assert status_of(window) == {"Life": 0, "Games": 1, "Wins": 1, "Points": 500}
        assert window.widget("board").itemcget("ending", "text") == "The treasure is yours!"
        log = window.widget("events").get("1.0", "end")
        assert (log.count("You went"), log.count("continue")) == (16, 0)

    assert "Player wins!" in in_window(troll, "--seed 123", player)[1]


def test_the_board_follows_resizing(in_window):
    widths = []

    def player(window):
        board = window.widget("board")
        for size in ("800x480", "1200x720"):
            window.root.geometry(size)
            while abs(board.winfo_width() - 0.56 * int(size.split("x")[0])) > 2:
                yield
            yield
            left, top, right, bottom = board.bbox("all")
            assert 0 <= left < right <= board.winfo_width()
            assert 0 <= top < bottom <= board.winfo_height()
            widths.append(right - left)

    in_window(lotr, "", player)
    assert widths[1] > widths[0]


def test_the_last_position_stays_until_a_key_is_pressed(in_window):
    prompts = []

    def player(window):
        yield from pressing("5 5 5")(window)
        window.press("5")
        window.press("5")  # One too many, which must not close the window.
        yield from range(5)
        prompts.append(window.widget("prompt")["text"])
        assert window.widget("board").itemcget("ending", "text") == "The hobbits are safe!"
        window.press("space")
        yield from range(50)
        prompts.append("still open")

    status, output = in_window(lotr, "--map data/win.txt --delay 0", player)
    assert (status, prompts) == (0, ["Press a key in the window to close it."])
    assert output.endswith(f"the game is won.\n{SIGN_OFFS['lotr']}")


def test_closing_the_window_ends_a_pause(in_window):
    def player(window):
        yield from pressing("5")(window)
        window.press("5")
        window.root.after(0, window.root.close)
        yield

    status, output = in_window(lotr, "--delay 3600", player)
    assert "The hobbits moved" in output
    assert status == 0
    assert "Turn 2" not in output
    assert output.endswith(SIGN_OFFS["lotr"])


def test_ctrl_c_in_the_window(in_window):
    assert in_window(troll, "", pressing("Control-c"))[0] == 130


def test_ctrl_c_is_not_lost_inside_tk(in_window):
    def player(window):
        """A bare Tcl command stands for the start of a callback, where tkinter catches nothing."""
        window.root.tk.createcommand("interrupt", lambda: signal.raise_signal(signal.SIGINT))
        window.root.tk.call("after", "idle", "interrupt")
        yield from range(5)

    assert in_window(troll, "", player)[0] == 130
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_stops_code_that_never_returns_to_the_window(in_window):
    class Stuck(lotr.MEWorld):
        def move_orcs(self):
            signal.raise_signal(signal.SIGINT)
            pytest.fail("went on after Ctrl-C")

    game = lotr_with(world_class=Stuck)
    assert in_window(game, "--delay 0", pressing("5 5"))[0] == 130


@pytest.mark.parametrize(
    ("game", "name", "typed"), [(lotr, "lotr", "2 5 q"), (troll, "troll", "d r x")]
)
def test_the_console_goes_on_working(tk, game, name, typed):
    done = run(name, "--seed", 2, "--window", typed=lines(typed).encode("utf-16"))
    assert (done.returncode, done.stdout, done.stderr) == (0, play(game, "--seed 2", typed), "")


def test_a_line_over_the_limit_is_refused(tk):
    done = run("troll", "--window", typed=b"x" * 70_000)
    assert done.returncode == 2
    assert "longer than" in done.stderr


@pytest.mark.skipif(not shutil.which("xdotool"), reason="needs xdotool")
def test_real_keys_go_on_after_the_end_of_input(tk):
    with start("troll", "--seed", 123, "--window", stdin=subprocess.DEVNULL) as process:
        output = read_until(process, "Enter your move")
        focus = [
            "search",
            "--sync",
            "--onlyvisible",
            "--name",
            "Troll Game",
            "windowfocus",
            "--sync",
        ]
        subprocess.run(["xdotool", *focus], check=True, timeout=TIMEOUT_SECONDS)
        subprocess.run(["xdotool", "key", "Right", "d", "x"], check=True, timeout=TIMEOUT_SECONDS)
        assert process.wait(TIMEOUT_SECONDS) == 0
        assert output + process.stdout.read() == play(troll, "--seed 123", "r d x")


@posix_only
def test_ctrl_c_while_a_prompt_waits(tk):
    with start("lotr", "--window") as process:
        read_until(process, "quits")
        process.send_signal(signal.SIGINT)
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (130, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11's DISPLAY setting")
def test_no_display_is_named():
    pytest.importorskip("tkinter", reason="needs tkinter")
    done = run("lotr", "--window", env=os.environ | {"DISPLAY": ""})
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "needs a display" in done.stderr


def test_no_tkinter_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    monkeypatch.delitem(sys.modules, "middleearth._console.window.window", raising=False)
    assert troll.main(["--window"]) == 2
    assert "needs tkinter" in capsys.readouterr().err


def test_the_window_names_its_controls_and_play_again_can_be_clicked(in_window):
    def player(window):
        assert window.widget("hint").winfo_manager()
        assert "Click a marked square, use the arrow keys" in window.widget("hint")["text"]
        for button in ("y", "x"):
            while "again" not in window.widget("prompt")["text"]:
                window.press("d")
                yield
            window.widget(button).invoke()
            yield

    status, output = in_window(troll, "--seed 1239", player)
    assert (status, output.count("Total games played")) == (0, 2)


def test_the_window_follows_the_size_of_the_world(in_window):
    def player(window):
        assert window.widget("board").find_withtag("11,11")
        assert window.widget("board").square_at(*window.widget("board").coords("route")[-2:]) == (
            11,
            11,
        )
        yield

    large = type("Large", (lotr.MEWorld,), {"SIZE": 12})
    game = lotr_with(world_class=large)
    assert in_window(game, "", player)[0] == 0


def test_a_button_deals_a_board_that_can_be_won(in_window):
    def player(window):
        assert "cannot be won" in window.widget("prompt")["text"]
        assert "the treasure ($)" in window.widget("events").get("1.0", "end")
        window.widget("n").invoke()
        yield
        yield from pressing(" ".join("d" * 7 + "r" * 9))(window)
        assert window.widget("hint")["text"] == ""

    assert "games played: 1, player wins: 1 " in in_window(troll, "--seed 1239", player)[1]


def test_cmd_q_closes_the_window(in_window):
    def player(window):
        window.root.tk.call("::tk::mac::Quit")
        yield from range(50)
        pytest.fail("still open")

    assert in_window(troll, "--seed 1", player) == (0, play(troll, "--seed 1", ""))


@pytest.mark.parametrize("game", [lotr, troll])
@pytest.mark.parametrize(("width", "height"), [(640, 420), (400, 900), (1200, 250)])
def test_the_menu_fits_in_any_window(in_window, game, width, height):
    def player(window):
        window.root.minsize(1, 1)  # A tiling window manager ignores it.
        window.root.geometry(f"{width}x{height}")
        while window.root.winfo_width() != width:
            yield
        yield from range(3)
        prompt = window.widget("prompt")
        assert prompt.winfo_reqwidth() <= prompt.winfo_width()
        assert prompt.winfo_reqheight() <= prompt.winfo_height()

    assert in_window(game, "--seed 1239", player)[0] == 0


def test_every_troll_and_a_new_kind_of_piece_are_drawn(in_window):
    class Rock(troll.EmptyPiece):
        def get_type(self):
            return "Rock"

        def show(self):
            return "#"

    class Crowded(troll.TrollGame):
        def _init_board(self, rows, cols, rand):
            board = super()._init_board(rows, cols, rand)
            board[5][5], board[6][6] = troll.Troll(), Rock()
            return board

    def player(window):
        board = window.widget("board")
        texts = [board.find_withtag(square)[1] for square in ("1,6", "5,5", "6,6")]
        assert [board.itemcget(text, "text") for text in texts] == list("TT#")
        yield

    game = SimpleNamespace(main=lambda options: troll.main(options, game_class=Crowded))
    assert in_window(game, "--seed 123", player)[0] == 0


def test_the_fellowship_is_played_to_its_end_with_buttons_alone(in_window):
    labels = []

    def player(window):
        while "close" not in window.widget("prompt")["text"]:
            labels.append(window.widget("5")["text"])
            window.widget("5").invoke()
            yield
        window.widget("close").invoke()
        yield from range(50)
        pytest.fail("still open")

    options = "--map data/win.txt --delay 0"
    assert in_window(lotr, options, player) == (0, play(lotr, options, "5 5 5 5"))
    assert labels == ["Stay", "Nothing to attack: go on"] * 2


@pytest.mark.parametrize(
    ("game", "before", "square", "typed", "reason"),
    [
        (lotr, "", (0, 1), "6", "it is taken by the hobbits."),
        (lotr, "", (-1, 0), "8", "Boromir cannot step off the grid."),
        (lotr, "", (5, 5), "", "Boromir can move only to a square next to him."),
        (lotr, "5", (1, 1), "3", "Boromir finds no orc in that direction."),
        (lotr, "5", (2, 3), "", "Boromir can attack only an orc next to him."),
        (troll, "", (1, 1), "", "never diagonally."),
    ],
)
def test_a_click_that_cannot_be_played_says_why(in_window, game, before, square, typed, reason):
    def player(window):
        yield from pressing(before)(window)
        click(window, *square)
        yield
        assert window.widget("events").get("1.0", "end - 1 chars").endswith(reason)

    assert in_window(game, "--seed 2", player)[1] == play(game, "--seed 2", f"{before} {typed}")


def test_a_long_text_shows_from_its_first_line_and_has_a_scrollbar(in_window):
    def top_line(window):
        window.root.update_idletasks()
        return window.widget("events").get("@0,0", "@0,0 lineend")

    def player(window):
        window.root.geometry("800x480")  # In a larger one, a small font would show all the rules.
        for _ in range(3):  # Until Tk has laid the text out.
            yield
        assert top_line(window) == "THE BREAKING OF THE FELLOWSHIP"
        assert window.widget("scrollbar").winfo_ismapped()
        yield from pressing("2 5")(window)
        yield
        assert window.widget("events").bbox("end - 2 chars")  # Now the latest line is in view.
        yield from pressing("question")(window)
        yield
        assert top_line(window) == "THE BREAKING OF THE FELLOWSHIP"

    assert in_window(lotr, "--seed 2 --delay 0", player)[0] == 0


@pytest.mark.parametrize("size", ["800x480", "1400x900"])
@pytest.mark.parametrize("count", [1, 12])
def test_the_legend_fits_any_number_of_kinds(in_window, count, size):
    symbols = "abcdefijklmn"[:count]
    kinds = [
        type(f"Warg{'s' * n}", (lotr.Humanoid,), {"DEFAULT_APPEARANCE": symbol})
        for n, symbol in enumerate(symbols)
    ]

    class Zoo(lotr.MEWorld):
        KINDS = (*lotr.MEWorld.KINDS, *kinds)
        START = ("Bh", "", "gU", symbols[:10], symbols[10:])

    def player(window):
        window.root.geometry(size)
        while window.root.winfo_width() != int(size.split("x")[0]):
            yield
        yield
        board = window.widget("board")
        labels = board.find_withtag("label")
        assert len(labels) == 5 + count
        for label in labels:
            left, top, right, bottom = board.bbox(label)
            assert board.find_overlapping(left, top, right, bottom) == (label,)
            assert right <= board.winfo_width()
            assert bottom <= board.winfo_height()

    assert in_window(lotr_with(world_class=Zoo), "--seed 2", player)[0] == 0
