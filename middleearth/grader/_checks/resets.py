"""Starting again: the rule `reset`, and a second game that must not inherit from the first."""

from middleearth.grader._grade import Fault
from middleearth.grader._rules import Findings

from .board import START, State
from .deals import Board, boards_after, deal_fault, good_boards, problems_with, troll_is_on_treasure
from .examples import fault_in, in_words
from .play import Game, Round, played_round, run_rounds
from .rounds import Position, expect, is_worse

_DIRTY = "place,3,4,5,1 life,10 flags,1,1"
_DIRTY_IN_WORDS = (
    "The grader put P on (3,4) and T on (5,1), marked the game as won and lost, and reset it."
)


def check_resets(
    game: Game, deals: dict[str, Board], rounds: list[Round], known: Findings
) -> Findings:
    """Whatever is wrong in a later game, and was right in a first one, is charged here."""
    # A driver asks for the result before it resets, and a getter may set its flag only then.
    reset = f"{game.look} call,{game.probe.spell('reset_game')}"
    # One game for each way to end a round: won, lost or neither; with or without life; and
    # with or without a step.
    first_to_end: dict[object, Round] = {}
    for round_ in rounds:
        if (after := round_.ruling.after) and not round_.ruling.crash:
            expected = round_.expected
            way = after.wins, after.loses, expected.out_of_life, expected.rule == "move"
            first_to_end.setdefault(way, round_)
    ends = first_to_end.values()
    new_games = [f"new,{seed}" for seed in list(good_boards(deals))[:100]] or [game.new]
    scripts = {f"{end.script} {reset}": in_words(game, end, ", then a reset.") for end in ends}
    dirty, words = (_DIRTY, _DIRTY_IN_WORDS) if game.can_place else ("skip", "")
    scripts |= {f"{new} {dirty} {reset}": words for new in new_games}
    is_tested, fault = _check_boards(game, "After a reset", scripts, deals, known)
    fault = fault or _member_fault(game, reset, known) or _troll_fault(game, reset, new_games)
    findings = Findings()
    if fault:
        findings.add_fault("reset", fault)
    elif is_tested:
        findings.add_pass("reset")

    then = ", then a new game."
    scripts = {f"{end.script} {game.new}": in_words(game, end, then) for end in ends if game.seed}
    shared = "static" if game.probe.is_java else "class or global"
    when = f"A second TrollGame should start afresh, so keep the game out of {shared} variables"
    if fault := _check_boards(game, when, scripts, deals, known)[1]:
        findings.add_fault("deal", fault)
    return findings


def _check_boards(
    game: Game, when: str, scripts: dict[str, str], deals: dict[str, Board], known: Findings
) -> tuple[bool, Fault | None]:
    """Whether any script led to a new game; and a fault in its board, or in a first move on it."""
    first_boards = [board for board in set(deals.values()) if not troll_is_on_treasure(board)]
    old_problems = {problem for board in first_boards for problem in problems_with(board)}
    seed_for = {board.trolls: seed for seed, board in good_boards(deals).items()}
    is_tested, twins, tries = False, [], []
    boards = boards_after(game, list(scripts), [when] * len(scripts))
    for script, board in zip(scripts, boards.values(), strict=False):
        problems = [problem for problem in problems_with(board) if problem not in old_problems]
        if problems and not (known.is_broken("deal-treasure") and troll_is_on_treasure(board)):
            return True, deal_fault(f"{when}: {problems[0]}", scripts[script], board)
        is_tested |= isinstance(board, State) and START in board.players
        if isinstance(board, State) and not problems_with(board) and board.trolls in seed_for:
            for move in "dr":
                expected = expect(Position(START, board.trolls[0]), move, 2)
                if len(expected.steps) == 1:  # A tie may go either way.
                    twins.append(played_round(expected, seed_for[board.trolls]))
                    tries.append(twins[-1]._replace(setup=script))
    tries, twins = run_rounds(game, tries[:60]), run_rounds(game, twins[:60])
    for round_, twin in zip(tries, twins, strict=True):
        is_luck = known.is_broken("chase") and round_.ruling.broken in ("chase", "caught")
        if is_worse(round_.ruling, twin.ruling) and not is_luck:
            members = round_.ruling.before.wrong_members if round_.ruling.before else ""
            problem = f"{when}: {members} {round_.ruling.problem}".replace("  ", " ")
            example = f"{scripts[round_.setup]} The next move was {round_.expected.move}.".strip()
            return True, fault_in(game, round_)._replace(problem=problem, example=example)
    return is_tested, None


def _member_fault(game: Game, reset: str, known: Findings) -> Fault | None:
    [first], [life] = (game.probe.run(f"{game.new}{s} life") for s in ("", f" {_DIRTY} {reset}"))
    if game.can_place and first == "160" and isinstance(life, str) and life != first:
        return Fault(f"After a reset the Player should have 160 life points, but has {life}.")
    [before], [after] = (game.probe.run(f"{game.new}{step} draws") for step in ("", f" {reset}"))
    if not (isinstance(before, str) and isinstance(after, str) and known.is_tested("seed")):
        return None
    # The generator must be further along the same numbers, by however many draws.
    if after.split()[0] not in before.split() or (before == after and not known.is_broken("seed")):
        problem = "A reset should not make a new Random. Draw from the game's own generator."
        return Fault(problem)
    return None


def _troll_fault(game: Game, reset: str, new_games: list[str]) -> Fault | None:
    def trolls_after(step: str) -> list[object]:
        boards = boards_after(game, [new + step for new in new_games[:30]], ["reset"] * 30)
        return [board.trolls for board in boards.values() if isinstance(board, State)]

    old, new = trolls_after(""), trolls_after(f" {reset}")
    if len(set(old)) > 10 and (new == old or len(set(new)) == 1):
        return Fault("A reset should draw a new square for the troll, but it does not.")
    return None
