"""The rule `points`, and a way to the treasure past a troll that lets nobody win."""

from middleearth.grader._checks.board import LAST_MOVE, START, TREASURE, Board, Symbols, read_board
from middleearth.grader._checks.search import Position, Round, search
from middleearth.grader._probe.client import Answer, Probe
from middleearth.grader._rules import Crash, Fault


def judge_points(probe: Probe, deal: Position, rounds: list[Round]) -> tuple[Fault | None, bool]:
    """What is wrong with the treasure's points, if anything; and whether it was ever reached."""

    def points_after(seed: str, moves: str) -> Answer:
        return probe.ask([f"points {seed} .{moves}"], lambda _: ("points", None))[0]

    games = []
    for one in (one for one in rounds if one.task.kind == "treasure"):
        game = (one.start.seed, one.start.moves + one.move)
        is_won = isinstance(one.after, Board) and one.after.wins
        # A win that goes unnoticed is charged to `win`, so it can only earn this rule.
        if is_won or (one.ruling.player == TREASURE and points_after(*game) == "500"):
            games.append(game)
    new_game = [(deal.seed, deal.moves)] if deal.board.treasures == (TREASURE,) else []
    for seed, moves in new_game + games:
        answer = points_after(seed, moves)
        when = "In a new game" if (seed, moves) in new_game else "After the win"
        if isinstance(answer, Crash):
            sentence = f"{when}, the treasure's points could not be read."
            return Fault(sentence, seed, moves, crash=answer), bool(games)
        if answer not in ("500", None):
            sentence = f"{when}, the treasure's points should be 500, but are {answer}."
            return Fault(sentence, seed, moves), bool(games)
    return None, bool(games)


def with_a_head_start(probe: Probe, symbols: Symbols, rounds: list[Round]) -> list[Round]:
    """Some legal ways to break ties guard the treasure in every game. So send the troll back."""
    on_the_way = [one.start for one in rounds if one.start.played == sum(one.start.player)]
    if not on_the_way:
        return []
    # Two moves short of the treasure, so that an ordinary step comes first.
    start = max(on_the_way, key=lambda one: one.played if one.played <= LAST_MOVE - 2 else 0)
    answer = probe.ask_one(f"play {start.seed} .{start.moves}t")
    if not isinstance(answer, str):
        return []
    board = read_board(answer, symbols)
    if (board.players, board.trolls) != ((start.player,), (START,)):
        return []
    start = start._replace(moves=f"{start.moves}t", board=board, troll=START)
    played = search(probe, symbols, [start], briskly=True)
    # A submission may keep the troll's square where this cannot change it. Then nothing is charged.
    if any(one.ruling.sign for one in played if one.task.kind == "step"):
        return []
    return [one for one in played if one.task.kind == "treasure"]
