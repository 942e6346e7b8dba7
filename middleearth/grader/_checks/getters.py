"""The getters, each tried on its own. Where one is wrong, the other checks read its member."""

import json

from middleearth.grader._probe.client import Probe
from middleearth.grader._rules import Crash, Fault, Findings

from .board import State
from .deals import deal, good_boards
from .play import Game, Round, in_words

_SEEDS = ["1", "2", "3", "4", "5", "6", "~1", "~2", "~3"]
_WIN, _LOSS = "place,7,8,0,1 play,r", "place,3,3,3,5 play,r"


def check_getters(probe: Probe, pieces_are_right: bool) -> tuple[Game, Findings]:
    """How to make this submission's game and look at it; and the getters that are wrong."""
    boards = deal(Game(probe, "", "mmm"), _SEEDS)
    good = good_boards(boards)
    shown = good_boards(deal(Game(probe, "", "mmg"), _SEEDS))
    ending = [seed for seed, b in boards.items() if isinstance(b, State) or b.name != "loop"]
    finishing = [seed for seed, board in boards.items() if isinstance(board, State)]
    seeds = [*shown, *good, *finishing, *ending]
    new = f"new,{seeds[0]}" if seeds else "skip"
    [placed] = probe.run(f"{new} place,0,0,1,1")

    findings: Findings = {}
    view = ""
    for rule, getter, flags, script in (
        ("win", "player_wins", "flags,1,0", _WIN),
        ("caught", "player_loses", "flags,0,1", _LOSS),
    ):
        fault = _flag_fault(probe, new, probe.spell(getter), flags, script)
        findings |= {rule: fault} if fault else {}
        view += "m" if fault else "g"
    if pieces_are_right and good and not shown:
        problem = f"{probe.spell('get_game_str')}() no longer shows the board. Use the skeleton's."
        findings["board"] = Fault(problem)
    view += "g" if shown else "m"
    return Game(probe, new, view, placed if isinstance(placed, Crash) else None), findings


def _flag_fault(probe: Probe, new: str, getter: str, flags: str, ending: str) -> Fault | None:
    """A getter is right if it follows its flag, or else if it follows a real win and loss."""

    def first_wrong(setups: list[str], true_after: str) -> Fault | None:
        for setup in setups:
            [output] = probe.run(f"{new} {setup} call,{getter}")
            wanted = setup == true_after
            problem = f"When its member is {show(wanted, probe)}, {getter}() should return that"
            if isinstance(output, Crash):
                return Fault(f"{problem}.", crash=output)
            if isinstance(result := read_result(output), dict) or bool(result) != wanted:
                return Fault(f"{problem}, but it returns {show(result, probe)}.")
        return None

    fault = first_wrong(["flags,0,0", "flags,1,0", "flags,0,1"], flags)
    return fault if fault and first_wrong(["skip", _WIN, _LOSS], ending) else None


def check_points(game: Game, rounds: list[Round], known: Findings) -> Findings:
    """The treasure's points in a new game, after a win, and after a second win."""
    getter, reset = map(game.probe.spell, ("get_treasure_points", "reset_game"))
    wins = [r.script for r in rounds if r.ruling.passed == ("win",) and not r.ruling.broken]
    scripts = {"In a new game": f"{game.new} place,0,0,3,4" if known.get("deal") else game.new}
    scripts["After a win"] = wins[0] if wins else f"{game.new} place,7,9,3,4 flags,1,0"
    if wins and not known.get("reset") and not game.cannot_place:
        scripts["After a reset and a second win"] = f"{wins[0]} call,{reset} {_WIN}"
    for when, script in scripts.items():
        [output] = game.probe.run(f"{script} call,{getter}")
        if (game.cannot_place and "place" in script) or (
            known.get("deal") and isinstance(output, Crash)
        ):
            return {}
        problem = f"{when}, {getter}() should return 500"
        example = in_words(script) if script in wins and "place" not in script else ""
        if isinstance(output, Crash):
            return {"points": Fault(f"{problem}.", example, crash=output)}
        if (points := read_result(output)) != 500:
            result = show(points, game.probe)
            return {"points": Fault(f"{problem}, but it returns {result}.", example)}
    return {"points": None}


def read_result(output: str) -> object:
    """The value in the output of a `call` step."""
    return json.loads(output, strict=False)


def show(value: object, probe: Probe) -> str:
    """A result as the student's language writes it."""
    if isinstance(value, dict):
        is_method = value["class"] == "method"
        return "a method, not the member's value" if is_method else f"a {value['class']}"
    if isinstance(value, list):
        return f"({','.join(show(item, probe) for item in value)})"
    return json.dumps(value) if probe.is_java else repr(value)
