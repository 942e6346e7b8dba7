"""The getters, each tried on its own. Where one is wrong, the other checks read its member."""

import json

from middleearth.grader._grade import Crash, Fault
from middleearth.grader._probe.client import Probe, last_outputs
from middleearth.grader._rules import Findings

from .board import MOVES, State, read_state
from .deals import SEEDS, deal, first_draw, good_boards
from .examples import in_words
from .play import GETTERS, RESULT_GETTERS, Game, Round

_SEEDS = ["1", "2", "3", "4", "5", "6", "~1", "~2", "~3"]
_WINS = ["place,7,8,0,1 life,160 play,r", "place,6,9,0,1 life,160 play,d"]
_LOSSES = [
    f"place,3,3,{3 + distance * down},{3 + distance * right} life,160 play,{move}"
    for move, (down, right) in MOVES.items()
    for distance in (1, 2)
]


def check_getters(probe: Probe, pieces_are_right: bool) -> tuple[Game, Findings]:
    """What works on this submission; and the getters that are wrong."""
    # No getter is trusted yet. So read only members at first, and then try the board's getter.
    boards = deal(Game(probe, wrong_getters=GETTERS), _SEEDS)
    good = good_boards(boards)
    shown = good_boards(deal(Game(probe, wrong_getters=RESULT_GETTERS), _SEEDS))
    ending = [seed for seed, b in boards.items() if isinstance(b, State) or b.name != "loop"]
    finishing = [seed for seed, board in boards.items() if isinstance(board, State)]
    seed = [*shown, *good, *finishing, *ending, ""][0]
    game = Game(probe, seed, wrong_getters=RESULT_GETTERS if shown else GETTERS)
    game = game._replace(can_place=_can_place(game), is_repeatable=_is_repeatable(game))

    findings = Findings()
    wrong_getters = [] if shown else ["get_game_str"]
    if pieces_are_right and good and not shown:
        problem = f"{probe.spell('get_game_str')}() does not show the board. Use the skeleton's."
        findings.add_fault("board", Fault(problem))
    for rule, getter in (("win", "player_wins"), ("caught", "player_loses")):
        if (finishing or game.can_place) and (fault := _getter_fault(game, getter)):
            findings.add_fault(rule, fault)
            wrong_getters.append(getter)
    return game._replace(wrong_getters=tuple(wrong_getters)), findings


def _can_place(game: Game) -> bool:
    """Whether every step works that the probe takes by itself."""
    script = f"{game.new} place,2,5,6,1 life,-10 life,160 extra,4,7,0 {game.look}"
    *_, seen = outputs = game.probe.run(script, 5)
    if isinstance(seen, Crash) or any(isinstance(output, Crash) for output in outputs):
        return False
    return (read_state(seen).players, read_state(seen).trolls) == (((2, 5), (4, 7)), ((6, 1),))


def _is_repeatable(game: Game) -> bool:
    scripts = [f"new,{n}{how} play,drd {game.look}" for how in ("", ",other") for n in range(60)]
    answers = game.probe.run_all(scripts, lambda _: "repeat", 1)
    return all(answers[n] == answers[n + 60] for n in range(60) if n + 60 in answers)


def _getter_fault(game: Game, getter: str) -> Fault | None:
    """A getter is wrong if it fails, or is true in a new game, or contradicts a right member."""
    called, is_for_wins = game.probe.spell(getter), getter == "player_wins"
    member_name = game.probe.spell(f"_{getter}")
    advice = f"It should return the member variable {member_name}."
    beside = next(seed for seed in SEEDS if first_draw(seed) == (1, 1))
    start = f"{game.new} place,0,0,3,4 life,160" if game.can_place else game.new
    trials = {start: False}  # The right answer after each script.
    trials |= {f"new,{beside} play,{move}": not is_for_wins for move in "dr"}
    for script in _WINS + _LOSSES if game.can_place else []:
        trials[f"{game.new} {script}"] = (script in _WINS) == is_for_wins

    faults, is_evidence = [], False
    scripts = [f"{script} {game.look} call,{called}" for script in trials]
    answers = game.probe.run_all(scripts, lambda index: (getter, index > 0), 3)
    for index, answer in answers.items():
        move, seen, output = last_outputs(answer, 3)
        if isinstance(output, Crash):
            if output.method == called and not (index and isinstance(move, Crash)):
                return Fault(f"{called}() did not work. {advice}", crash=output)
        elif isinstance(seen, str):
            member = read_state(seen).wins if is_for_wins else read_state(seen).loses
            result, wanted = read_result(output), list(trials.values())[index]
            is_evidence |= member and wanted
            if member == wanted and (isinstance(result, dict) or bool(result) != wanted):
                value, returned = show(member, game.probe), show(result, game.probe)
                when = "after a win" if wanted == is_for_wins else "after a loss"
                problem = f"{called}() should return {value} {when if index else 'in a new game'}"
                faults.append(Fault(f"{problem}, but it returns {returned}. {advice}"))
                is_evidence |= index == 0
    # A game that never sets the member works its result out, and the rounds judge that.
    return faults[0] if faults and is_evidence else None


def check_points(game: Game, rounds: list[Round], known: Findings) -> Findings:
    """The treasure's points in a new game, after a win, and after a second win."""
    getter, reset = map(game.probe.spell, ("get_treasure_points", "reset_game"))
    wins = [r for r in rounds if r.expected.ending == "win" and not r.ruling.crash]
    win = next((r for r in wins if r.ruling.after and r.ruling.after.wins), None)
    findings, is_dealt_wrong = Findings(), known.is_broken("deal")
    if not game.can_place and (is_dealt_wrong or not win):
        return findings
    scripts = {"In a new game": f"{game.new} place,0,0,3,4" if is_dealt_wrong else game.new}
    scripts["After a win"] = win.script if win else f"{game.new} place,7,9,3,4 flags,1,0"
    if win and not known.is_broken("reset") and game.can_place:
        scripts["After a reset and a second win"] = f"{win.script} call,{reset} {_WINS[0]}"
    for when, script in scripts.items():
        [output] = game.probe.run(f"{script} call,{getter}")
        if is_dealt_wrong and isinstance(output, Crash):
            return findings
        problem = f"{when}, {getter}() should return 500"
        example = in_words(game, win) if win and when == "After a win" else ""
        if isinstance(output, Crash):
            findings.add_fault("points", Fault(f"{problem}.", example, crash=output))
            break
        if (points := read_result(output)) != 500:
            result = show(points, game.probe)
            findings.add_fault("points", Fault(f"{problem}, but it returns {result}.", example))
            break
    findings.add_pass("points")
    return findings


def read_result(output: str) -> object:
    """The value in the output of a `call` step."""
    return json.loads(output, strict=False)


def show(value: object, probe: Probe) -> str:
    """A result as the student's language writes it."""
    if isinstance(value, dict):
        return f"a {value['class']}"
    if isinstance(value, list):
        return f"({','.join(show(item, probe) for item in value)})"
    return json.dumps(value) if probe.is_java else repr(value)
