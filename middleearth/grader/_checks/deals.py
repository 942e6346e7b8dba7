"""The first board of a game: the rules deal, deal-treasure and seed."""

from functools import cache, lru_cache

from middleearth.grader._grade import Crash, Fault
from middleearth.grader._probe.client import last_outputs
from middleearth.grader._rules import Findings
from middleearth.java_random import Random

from .board import COLS, ROWS, START, TREASURE, Square, State, draw, name, read_state, titled
from .examples import before_any_move
from .play import Game

# Enough for each of the 63 first draws to come up. A seed with ~ is for the other constructor.
SEEDS = [*map(str, [*range(1, 500), 0, -1, 1239, 991123344]), *(f"~{n}" for n in range(1, 200))]

Board = State | Crash


def boards_after(game: Game, scripts: list[str], kinds: list[object]) -> dict[int, Board]:
    """The state after each script, or the crash in its last step, by the script's index."""
    looks = [f"{script} {game.look}" for script in scripts]
    boards: dict[int, Board] = {}
    for index, answer in game.probe.run_all(looks, kinds.__getitem__).items():
        last, seen = last_outputs(answer, 2)
        if isinstance(last, Crash):
            boards[index] = last
        else:
            boards[index] = seen if isinstance(seen, Crash) else read_state(seen)
    return boards


def deal(game: Game, seeds: list[str]) -> dict[str, Board]:
    """The first board for each seed."""
    kinds: list[object] = [(len(seeds), "~" in s, first_draw(s) == TREASURE) for s in seeds]
    boards = boards_after(game, [f"new,{seed}" for seed in seeds], kinds)
    return {seeds[index]: board for index, board in boards.items()}


def good_boards(boards: dict[str, Board]) -> dict[str, State]:
    states = {seed: board for seed, board in boards.items() if isinstance(board, State)}
    return {seed: state for seed, state in states.items() if not problems_with(state)}


def check_deals(game: Game, boards: dict[str, Board], known: Findings) -> Findings:
    findings = Findings()
    findings.add_pass("deal")
    # A crash is about the treasure's square if only the seeds that draw that square lead to it.
    treasure_crashes = {boards[seed] for seed in boards if first_draw(seed) == TREASURE}
    treasure_crashes -= {boards[s] for s in boards if first_draw(s) not in (TREASURE, None)}
    for seed, board in boards.items():
        if isinstance(board, State) and len(board.trolls) == 1:
            findings.add_pass("deal-treasure")
            _check_seed(game, seed, board, findings)
        if troll_is_on_treasure(board) or (isinstance(board, Crash) and board in treasure_crashes):
            problem = "When the troll's square is drawn as (7,9), it should be drawn again."
            fault = deal_fault(problem, before_any_move(game, seed), board)
            findings.add_fault("deal-treasure", fault)
        elif (problems := problems_with(board)) and not findings.is_broken("deal"):
            fault = deal_fault(problems[0], before_any_move(game, seed), board, first_draw(seed))
            findings.add_fault("deal", fault)
    # A Player with 0 points is a fault only if play agrees: a game may count the life itself.
    [life] = game.probe.run(f"{game.new} life")
    if isinstance(life, str) and life != "160" and (life != "0" or known.is_broken("life")):
        problem = f"A new Player should have 160 life points, but has {life}."
        findings.add_fault("life", Fault(problem))
    return findings


def _check_seed(game: Game, seed: str, board: State, findings: Findings) -> None:
    wanted = first_draw(seed)
    if not wanted or wanted[0] == ROWS - 1 or wanted[1] == COLS - 1:
        return  # Step 3 of the handout can be read to forbid the last row and column.
    if board.trolls == (wanted,):
        findings.add_pass("seed")
        return
    found = f", not on {name(*board.trolls)}" if game.is_repeatable else ""
    next_int = game.probe.spell("next_int")
    kind = "Random" if game.probe.is_java else "java_random.Random"
    problem = (
        f"With seed {seed}, the troll should start on {name(wanted)}{found}. Make one {kind} with "
        f"the seed. First the row is 1 + {next_int}(7), and then the column is 1 + {next_int}(9)."
    )
    findings.add_fault("seed", Fault(problem))


def troll_is_on_treasure(board: Board) -> bool:
    """Not on a board with several trolls, which is wrong in another way."""
    return isinstance(board, State) and (board.trolls or (board.stored_troll,)) == (TREASURE,)


@lru_cache(maxsize=1024)
def problems_with(board: Board) -> list[str]:
    """Everything that keeps this from being the first board of a game."""
    if isinstance(board, Crash):
        return ["Making a new game and printing its board did not work."]
    if not board.text.strip():
        return ["There is no board: the member variable for it holds no pieces."]
    is_right = {
        f"{board.missing_piece} An empty square needs a new EmptyPiece().": not board.missing_piece,
        "The board should have 8 rows of 10 squares, with a piece on each.": board.is_readable,
        "The player should be on (0,0), and only there.": board.players == (START,),
        "There should be exactly one troll on the board.": len(board.trolls) == 1,
        "The treasure should be on (7,9), and only there.": board.treasures == (TREASURE,),
        "The game should not count as won.": not board.wins,
        "The game should not count as lost.": not board.loses,
    }
    return [problem for problem in is_right if not is_right[problem]]


def deal_fault(problem: str, example: str, board: Board, drawn: Square | None = None) -> Fault:
    if isinstance(board, Crash):
        return Fault(problem, example, crash=board)
    squares = [drawn, *board.trolls] if drawn else board.trolls
    troll = next((square for square in squares if min(square) > 0 and square != TREASURE), (3, 4))
    yours = titled("yours", board.wins, board.loses), board.text
    right = "one right board", draw({START: "P", TREASURE: "$", troll: "T"})
    return Fault(
        problem, example, (yours, right) if board.text.strip() and not board.missing_piece else ()
    )


@cache
def first_draw(seed: str) -> Square | None:
    if seed.startswith("~"):
        return None
    random = Random(int(seed))
    return 1 + random.next_int(ROWS - 1), 1 + random.next_int(COLS - 1)
