"""One round: what the handout expects of it, and the first thing that the game got wrong."""

from functools import lru_cache
from typing import NamedTuple

from middleearth.grader._grade import Crash
from middleearth.grader._probe.client import last_outputs

from .board import TREASURE, Square, State, name, read_state, square_beyond, troll_steps

# Facts about a game, which one round proves and another is excused by.
WRONG_LIFE = "life does not last for 16 moves"
FALSE_LOSS = "the game can be lost with no troll there"
_WRONG_STEP = "the troll's step is wrong"
_WRONG_P = "P is not shown on the square that the members hold"
_RESTS = "the troll rests once the player's life is gone"
wrong_move = "the move {} is wrong".format
_wrong_wall = "the move {} is wrong at a wall".format

_RULE_OF_GETTER = {"playerwins": "win", "playerloses": "caught"}


class Position(NamedTuple):
    """Where the pieces stand between two rounds."""

    player: Square
    troll: Square
    has_treasure: bool = True  # Once the troll has stood on it, anything may become of it.


class Expected(NamedTuple):
    """What should happen in a round."""

    start: Position
    move: str  # "u", "d", "l" or "r".
    rule: str  # The rule for the player's part of the round: "move", "wall" or "life".
    goal: Square  # Where the player should be afterwards.
    steps: tuple[Square, ...]  # Where the troll may step.
    ending: str  # The rule that ends the game, if one does: "onto-troll", "win" or "caught".
    out_of_life: bool  # Whether the player has no life afterwards.


class Ruling(NamedTuple):
    """The judgement of a round."""

    passed: tuple[str, ...] = ()  # The rules that the round tested and found to hold.
    broken: str = ""  # The rule that it broke, if any.
    problem: str = ""  # What was wrong, as a sentence for the student.
    proves: str = ""  # A fact about the game that this round shows.
    excused_by: tuple[str, ...] = ()  # Such facts, any of which would explain this problem.
    next: Position | None = None  # Where the game stands now, if it can be followed further.
    before: State | None = None  # None in a staged round.
    after: State | None = None  # None if the board could not be shown.
    crash: Crash | None = None


@lru_cache(maxsize=32_768)
def expect(start: Position, move: str, moves_left: int) -> Expected:
    goal = square_beyond(start.player, move) if moves_left else start.player
    rule = "life" if not moves_left else "wall" if goal == start.player else "move"
    steps = troll_steps(goal, start.troll)
    ending = "win" if goal == TREASURE else "caught" if goal in steps else ""
    ending = "onto-troll" if goal == start.troll else ending
    return Expected(
        start=start,
        move=move,
        rule=rule,
        goal=goal,
        steps=steps,
        ending=ending,
        out_of_life=moves_left <= 1,
    )


@lru_cache(maxsize=32_768)  # Most rounds go the same way in all of a class's games.
def judge(expected: Expected, answer: str) -> Ruling:
    """Judge a script that ends with a look (or a skip, if it is staged), the move, and a look."""
    first, played, seen = last_outputs(answer, 3)
    before = read_state(first) if first and isinstance(first, str) else None
    if before and not _is_at(before, expected.start):
        return Ruling()  # With numbers that no seed controls, the game went another way this time.
    if expected.ending == "win" and TREASURE in expected.steps:
        return Ruling()  # Both arrive in one round, and the course's documents differ on that.
    if isinstance(seen, Crash):
        rule = _RULE_OF_GETTER.get(seen.method.replace("_", "").lower(), "board")
        ruling = Ruling(
            broken=rule, problem=f"After this move, {seen.method}() crashed.", crash=seen
        )
    else:
        after = _without_unused_members(read_state(seen), before, expected.start)
        judge_state = _judge_ending if after.wins or after.loses else _judge_going_on
        ruling = judge_state(expected, after)._replace(before=before, after=after)
    if not isinstance(played, Crash):
        return ruling
    rule = expected.rule
    if rule == "move":  # The crash belongs to the first part of the round that was not done.
        rule = (ruling.broken if ruling.after else "") or expected.ending or rule
    return ruling._replace(broken=rule, problem="The move crashed.", next=None, crash=played)


def is_worse(ruling: Ruling, other: Ruling) -> bool:
    """Whether a round breaks a rule that the same round kept in another game."""
    if ruling.broken in ("", other.broken):
        return False
    return ruling.broken in other.passed or (bool(other.passed) and not other.broken)


def _is_at(state: State, position: Position) -> bool:
    is_over = state.wins or state.loses
    return position.player in state.players and position.troll in state.trolls and not is_over


def _without_unused_members(after: State, before: State | None, start: Position) -> State:
    """A game need not use the members for a square. So one that did not change says nothing."""
    player, troll = (
        (before.stored_player, before.stored_troll) if before else (start.player, start.troll)
    )
    if after.stored_player == player and (after.players or player != start.player):
        after = after._replace(stored_player=None)
    if after.stored_troll == troll and (after.trolls or troll != start.troll):
        after = after._replace(stored_troll=None)
    return after


def arrived(after: State, goal: Square) -> bool:
    """Whether the board or the members have the player there. A troll can hide the player."""
    is_hidden = goal in after.trolls and not after.players
    return goal in after.players or goal == after.stored_player or is_hidden


def _judge_going_on(expected: Expected, after: State) -> Ruling:
    start, goal, steps = expected.start, expected.goal, expected.steps
    rule, ending = expected.rule, expected.ending
    if not arrived(after, goal):
        return _misplaced(expected, after)
    if ending == "onto-troll":
        problem = "The player stepped onto the troll, but the game was not lost."
        return Ruling(broken=ending, problem=problem)
    if ending == "win":
        problem = "The player reached the treasure, but the game was not won."
        return Ruling(broken=ending, problem=problem)

    allowed = (*steps, start.troll) if rule == "wall" or expected.out_of_life else steps
    trolls = [square for square in allowed if square in (*after.trolls, after.stored_troll)]
    board_problem = _board_problem(start, after, (goal,), tuple(trolls) or after.trolls)
    passed: tuple[str, ...] = (rule,) if board_problem else (rule, "board")
    if ending and (goal in trolls or not trolls):
        problem = f"The troll should catch the player on {name(goal)}, but the game was not lost."
        excuses = () if trolls else (_WRONG_STEP,)
        return Ruling(passed=passed, broken=ending, problem=problem, excused_by=excuses)
    followed = trolls or after.trolls
    position = Position(goal, followed[0], after.treasures == (TREASURE,)) if followed else None
    if not trolls:
        where = f"is on {name(*after.trolls)}" if after.trolls else "is not on the board"
        problem = (
            f"The troll aims at the player's new square, {name(goal)}. "
            f"So it should step to {name(*steps, joined_by='or')}, but it {where}."
        )
        return Ruling(
            passed=passed, broken="chase", problem=problem, proves=_WRONG_STEP, next=position
        )
    passed += ("chase",) if trolls[0] in steps else ()
    if board_problem:
        proves = _WRONG_P if goal == after.stored_player and goal not in after.players else ""
        return Ruling(
            passed=passed, broken="board", problem=board_problem, proves=proves, next=position
        )
    rests = trolls[0] == start.troll and rule == "move"
    return Ruling(passed=passed, proves=_RESTS if rests else "", next=position)


def _judge_ending(expected: Expected, after: State) -> Ruling:
    start, move, goal = expected.start, expected.move, expected.goal
    rule, ending = expected.rule, expected.ending
    # A P that is left behind, or that has changed places with the troll, is a fault of the board.
    left_on = {start.player, start.troll} if ending == "caught" else {start.player}
    if not arrived(after, goal) and set(after.players) - left_on:
        return _misplaced(expected, after)
    if ending == "onto-troll" and goal == TREASURE:
        return Ruling()  # The handout can be read either way.
    # A last board hides much, so a wrong step that other rounds show may be the cause.
    excuses: tuple[str, ...] = (wrong_move(move), _wrong_wall(move), _WRONG_STEP)
    excuses = () if goal in after.players else excuses
    seen_right = _judge_going_on(expected, after).passed if goal in after.players else ()

    if after.wins and ending != "win":
        problem = "The game was won, but the player has not reached the treasure."
        return Ruling(passed=seen_right, broken="win", problem=problem, excused_by=excuses)
    if after.loses and ending == "win":
        problem = "The player reached the treasure, but the game was lost."
        return Ruling(broken="win", problem=problem, excused_by=excuses)
    if after.loses and expected.out_of_life and ending != "onto-troll":
        # Running out of life may count as a loss, so a catch is not needed.
        return Ruling(passed=("life",) if rule == "life" or not ending else ())
    if not ending:
        problem = f"The game was lost, but the troll cannot reach the player on {name(goal)} yet."
        return Ruling(
            passed=seen_right,
            broken="caught",
            problem=problem,
            proves=FALSE_LOSS,
            excused_by=excuses,
        )
    if ending == "onto-troll" and after.trolls and goal not in after.trolls:
        problem = f"The player stepped onto the troll, so the troll should stay on {name(goal)}."
        return Ruling(broken=ending, problem=problem, excused_by=(wrong_move(move),))

    if ending != "win":
        problem = _board_problem(start, after, (), (goal,))
        excuses += (FALSE_LOSS,) if rule == "wall" else ()
    elif not (problem := _board_problem(start, after, (goal,), after.trolls[:1])):
        problem = _board_problem(start, after, (goal,), expected.steps)
        excuses += (_WRONG_STEP, _RESTS)
    return Ruling(
        passed=(ending,), broken="board" if problem else "", problem=problem, excused_by=excuses
    )


def _misplaced(expected: Expected, after: State) -> Ruling:
    move, rule, ending = expected.move, expected.rule, expected.ending
    where = f"is on {name(*after.players)}" if after.players else "is not on the board"
    problem = f"The player should be on {name(expected.goal)}, but {where}."
    excuses = () if after.stored_player else (_WRONG_P,)  # The members stayed, as they should.
    if rule == "life":
        problem = f"After 16 moves no life is left. {problem}"
        return Ruling(broken=rule, problem=problem, proves=WRONG_LIFE, excused_by=excuses)
    if rule == "wall":
        return Ruling(
            broken=rule,
            problem=problem,
            proves=_wrong_wall(move),
            excused_by=(*excuses, wrong_move(move)),
        )
    if ending:
        return Ruling(broken=ending, problem=problem, excused_by=(wrong_move(move),))
    return Ruling(broken=rule, problem=problem, proves=wrong_move(move))


def _board_problem(
    start: Position, after: State, players: tuple[Square, ...], trolls: tuple[Square, ...]
) -> str:
    """What is wrong with a board that should show these players, and one of these trolls."""
    if after.missing_piece:
        return f"{after.missing_piece} A square that a piece has left needs a new EmptyPiece()."
    if not after.is_readable:
        return "The board should have 8 rows of 10 squares, with a piece on each."
    if after.players != players:
        return _should_show("P", players, after.players)
    if len(after.trolls) != len(trolls[:1]) or not set(after.trolls) <= set(trolls):
        return _should_show("T", trolls, after.trolls)
    treasures = () if TREASURE in players else (TREASURE,)
    if start.has_treasure and TREASURE not in after.trolls and after.treasures != treasures:
        return _should_show("$", treasures, after.treasures)
    return ""


def _should_show(symbol: str, wanted: tuple[Square, ...], shown: tuple[Square, ...]) -> str:
    right = f"one {symbol}, on {name(*wanted, joined_by='or')}" if wanted else f"no {symbol}"
    wrong = f"{symbol} on {name(*shown)}" if shown else "none"
    return f"The board should show {right}, but it shows {wrong}."
