"""Starting again: the rule `reset`, and a second game that must not inherit from the first."""

from middleearth.grader._rules import Fault, Findings

from .blame import ROUND_RULES
from .board import START, State
from .deals import Board, boards_after, deal_fault, good_boards, problems_with, troll_is_on_treasure
from .play import Game, Round, fault_in, faulty_rounds, in_words, replay, run_rounds
from .rounds import Position, expect

_DIRTY = "place,3,4,5,1 life,10 flags,1,1"
_DIRTY_IN_WORDS = "The grader moved both pieces, set both result flags, and reset the game."


def check_resets(
    game: Game, deals: dict[str, Board], rounds: list[Round], known: Findings
) -> Findings:
    """Whatever is wrong in a later game, and was right in a first one, is charged here."""
    reset = f"call,{game.probe.spell('reset_game')}"
    # One game for each way to end a round: won, lost or neither, and with or without life.
    ends = {
        (ruling.after.wins, ruling.after.loses, expected.out_of_life): script
        for expected, script, ruling in reversed(rounds)
        if ruling.after and not ruling.crash
    }
    new_games = [f"new,{seed}" for seed in list(good_boards(deals))[:100]] or [game.new]
    scripts = {f"{end} {reset}": f"{in_words(end)}, then a reset." for end in ends.values()}
    scripts |= {f"{new} {_DIRTY} {reset}": _DIRTY_IN_WORDS for new in new_games}
    is_tested, fault = _check_boards(game, "After a reset", scripts, deals, known)
    fault = fault or _member_fault(game, reset, known) or _troll_fault(game, reset, new_games)
    findings: Findings = {"reset": fault} if is_tested or fault else {}

    scripts = {f"{end} {game.new}": f"{in_words(end)}, then a new game." for end in ends.values()}
    when = "In a second TrollGame, which must share no static or class variable with the first"
    fault = _check_boards(game, when, scripts if game.new != "skip" else {}, deals, known)[1]
    return findings | ({"deal": fault} if fault else {})


def _check_boards(
    game: Game, when: str, scripts: dict[str, str], deals: dict[str, Board], known: Findings
) -> tuple[bool, Fault | None]:
    """Whether any script led to a new game; and a fault in its board, or in a first move on it."""
    first_boards = [board for board in set(deals.values()) if not troll_is_on_treasure(board)]
    old_problems = {problem for board in first_boards for problem in problems_with(board)}
    uses_members = not any(board.wrong_members for board in good_boards(deals).values())
    is_tested, tries = False, []
    boards = boards_after(game, list(scripts), [when] * len(scripts))
    for script, board in zip(scripts, boards.values(), strict=False):
        problems = problems_with(board)
        if isinstance(board, State):
            is_tested |= START in board.players
            if not problems and uses_members and board.wrong_members:
                problems = [board.wrong_members]
            elif not problems and _DIRTY not in script:
                start = Position(START, board.trolls[0])
                tries += [(expect(start, move, 2), f"{script} play,{move}") for move in "dr"]
        problems = [problem for problem in problems if problem not in old_problems]
        if problems and not (known.get("deal-treasure") and troll_is_on_treasure(board)):
            return True, deal_fault(f"{when}: {problems[0]}", scripts[script], board)
    if not any(known.get(rule) for rule in (*ROUND_RULES, "deal")):
        for round_ in replay(game, faulty_rounds(run_rounds(game, tries))):
            script, _, move = round_.script.rpartition(" play,")
            example = f"{scripts[script]} The next move was {move}."
            problem = f"{when}: {round_.ruling.problem}"
            return True, fault_in(round_)._replace(problem=problem, example=example)
    return is_tested, None


def _member_fault(game: Game, reset: str, known: Findings) -> Fault | None:
    [first], [life] = (game.probe.run(f"{game.new}{s} life") for s in ("", f" {_DIRTY} {reset}"))
    if first == "160" and isinstance(life, str) and life != first:
        return Fault(f"After a reset the Player should have 160 life points, but has {life}.")
    [before], [after] = (game.probe.run(f"{game.new}{step} draws") for step in ("", f" {reset}"))
    if not (isinstance(before, str) and isinstance(after, str) and "seed" in known):
        return None
    # The generator must be further along the same numbers, by however many draws.
    if after.split()[0] not in before.split() or (before == after and not known["seed"]):
        return Fault("A reset should keep the game's generator, and draw from it.")
    return None


def _troll_fault(game: Game, reset: str, new_games: list[str]) -> Fault | None:
    def trolls_after(step: str) -> list[object]:
        boards = boards_after(game, [new + step for new in new_games[:30]], ["reset"] * 30)
        return [board.trolls for board in boards.values() if isinstance(board, State)]

    old, new = trolls_after(""), trolls_after(f" {reset}")
    if len(set(old)) > 10 and (new == old or len(set(new)) == 1):
        return Fault("A reset should draw a new square for the troll, but it does not.")
    return None
