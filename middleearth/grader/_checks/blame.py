"""The rules of a round: which of them are broken, and the round that shows each."""

from collections import Counter, defaultdict
from typing import NamedTuple

from middleearth.grader._grade import Fault
from middleearth.grader._rules import RULES, Findings

from .board import State
from .examples import best_examples, fault_in
from .play import Game, Round, first_of_each_kind, passed_rules, play, run_rounds
from .rounds import FALSE_LOSS, WRONG_LIFE, Ruling, arrived, wrong_move
from .staging import every_square, place, stage, stage_last_moves, staging_works

ROUND_RULES = ("move", "wall", "life", "chase", "caught", "onto-troll", "win", "board")


class Charge(NamedTuple):
    round: Round
    rule: str  # The rule whose fault it shows. If it is excused, that is the other round's rule.
    is_excused: bool


def check_rounds(
    game: Game, first_boards: dict[str, State]
) -> tuple[Findings, list[Round], list[Charge]]:
    """The findings, the rounds that they rest on, and a charge for each wrong round.

    Every game gets the same played rounds and the same staged ones, and a round that keeps a rule
    passes it. If staging works on this game, it assigns the blame, and play adds repeatable
    examples and the faults that need several moves. If not, play alone assigns the blame, from
    every position that the game can reach.
    """
    played, staged = play(game, first_boards), stage(game, every_square())
    staged += map(_as_life_fault, stage_last_moves(game, staged))
    if staging_works(game, played):
        played = _confirmed(game, played, first_boards)
        rounds = played + staged if game.is_repeatable else staged + played
    else:
        rounds = _with_life_faults(play(game, first_boards, every_position=True, past_faults=True))
        staged += play(game, first_boards, first="life,160")  # Too little life would hide a win.
    charges = _charges(rounds)
    return _findings_in(game, rounds, charges, staged, first_boards), rounds, charges


def _findings_in(
    game: Game,
    rounds: list[Round],
    charges: list[Charge],
    staged: list[Round],
    first_boards: dict[str, State],
) -> Findings:
    """`rounds` assign the blame. One in `staged` can pass a rule even if it is not among them."""
    findings = Findings()
    findings.add_pass(*passed_rules(rounds), *passed_rules(staged))
    if fault := _fault_with_equals(game, rounds):
        findings.add_fault("move", fault)
    charged = [charge.round for charge in charges if not charge.is_excused]
    for rule, round_ in best_examples(game, charged, first_boards).items():
        price = _wrong_price(game, rounds) if rule == "life" else None
        findings.add_fault(rule, price or fault_in(game, round_))
    if not findings.is_tested("life") and _pays_for_a_move(game, staged):
        findings.add_pass("life")
    return findings


def _confirmed(game: Game, played: list[Round], first_boards: dict[str, State]) -> list[Round]:
    """The right rounds, and some wrong ones of each kind, as judged by their staged twins."""
    rounds = [round_ for round_ in played if not round_.ruling.broken]
    faulty = first_of_each_kind([round_ for round_ in played if round_.ruling.broken], 3)
    for round_, twin in zip(faulty, stage(game, [r.expected for r in faulty]), strict=True):
        if twin.ruling.after and not twin.ruling.broken:
            rounds.append(_blame_earlier_moves(game, round_, first_boards[round_.seed]))
        elif twin.ruling.broken in ("", round_.ruling.broken):
            rounds.append(round_)
        else:
            rounds.append(twin)
    return sorted(rounds, key=lambda round_: round_.is_staged)


def _blame_earlier_moves(game: Game, round_: Round, first_board: State) -> Round:
    """A round is right when it is staged, so the members or the life that play left are wrong."""
    ruling = round_.ruling
    if ruling.before and (problem := ruling.before.wrong_members):
        with_right_members = f"{round_.setup} {place(round_.expected.start)}"
        [again] = run_rounds(game, [round_._replace(setup=with_right_members)])
        if not again.ruling.broken:
            rule = "deal" if first_board.wrong_members else "board"
            problem = f"{problem} The last move goes wrong because of that."
            return round_._replace(ruling=Ruling(broken=rule, problem=problem, after=ruling.after))
    round_ = _as_life_fault(round_)
    if round_.ruling.broken == "life":
        return round_
    return round_._replace(ruling=ruling._replace(excused_by=(*ruling.excused_by, WRONG_LIFE)))


def _with_life_faults(played: list[Round]) -> list[Round]:
    """A player who could move at first, and now cannot move in any direction, has no life left."""
    right = [round_ for round_ in played if not round_.ruling.broken]
    working = [r for r in right if r.expected.ending in r.ruling.passed]
    working += [round_ for round_ in played if round_.ruling.next]
    can_move = {round_.setup for round_ in working if round_.expected.rule == "move"}
    return [_as_life_fault(r) if r.moves and r.setup not in can_move else r for r in played]


def _looks_dead(round_: Round) -> bool:
    """Whether, with no crash, the player stayed in spite of a move or lost with no troll there."""
    expected, after = round_.expected, round_.ruling.after
    if not (round_.ruling.broken and after) or round_.ruling.crash or expected.rule == "life":
        return False
    has_stayed = not arrived(after, expected.goal) and set(after.players) <= {expected.start.player}
    return (has_stayed and expected.rule == "move") or (after.loses and not expected.ending)


def _as_life_fault(round_: Round) -> Round:
    """For a move that would work in a new game."""
    if not _looks_dead(round_):
        return round_
    move, after = round_.expected.move, round_.ruling.after
    what = "the game was lost in" if after and after.loses else "the player stayed in place for"
    problem = f"Life should last for 16 moves, but {what} move {len(round_.moves) + 1}."
    ruling = Ruling(
        broken="life",
        problem=problem,
        proves=WRONG_LIFE,
        excused_by=(wrong_move(move), FALSE_LOSS),
        after=after,
    )
    return round_._replace(ruling=ruling)


def _charges(rounds: list[Round]) -> list[Charge]:
    """For each round that breaks a rule, whether another round's fault explains it."""
    faulty = [round_ for round_ in rounds if round_.ruling.broken]
    charged = _rule_for_each_crash(faulty)

    def rule_of(ruling: Ruling) -> str:
        return charged[ruling.crash.name, ruling.crash.line] if ruling.crash else ruling.broken

    proving = [r.ruling for r in rounds if r.ruling.proves and rule_of(r.ruling) == r.ruling.broken]
    rule_for = {ruling.proves: ruling.broken for ruling in reversed(proving)}

    def charge(round_: Round) -> Charge:
        # An earlier move that does not work may not have been paid for either.
        unpaid = map(wrong_move, round_.moves) if round_.ruling.broken == "life" else ()
        excuses = [fact for fact in (*round_.ruling.excused_by, *unpaid) if fact in rule_for]
        rule = rule_for[excuses[0]] if excuses else rule_of(round_.ruling)
        return Charge(round_, rule, is_excused=bool(excuses) or rule != round_.ruling.broken)

    return list(map(charge, faulty))


def _rule_for_each_crash(faulty: list[Round]) -> dict[tuple[str, str], str]:
    """One exception at one line is charged once, to the rule that it breaks most often."""
    anywhere: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    # If it also happens away from the walls, and in rounds that end no game, those are no cause.
    in_plain_rounds: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for round_ in faulty:
        if crash := round_.ruling.crash:
            anywhere[crash.name, crash.line][round_.ruling.broken] += 1
            if round_.expected.rule == "move" and not round_.expected.ending:
                in_plain_rounds[crash.name, crash.line][round_.ruling.broken] += 1
    counts = anywhere | in_plain_rounds
    return {crash: max(RULES, key=rules.__getitem__) for crash, rules in counts.items()}


def _wrong_price(game: Game, rounds: list[Round]) -> Fault | None:
    """The Player's life points after one move may show why `life` is broken."""
    plain = [r for r in rounds if r.is_staged and not r.moves and r.ruling.next]
    working = {r.expected.move for r in plain if r.expected.rule == "move"}
    for round_ in first_of_each_kind([r for r in plain if r.expected.move in working]):
        [life] = game.probe.run(f"{round_.script} life")
        if isinstance(life, str) and life != "150":
            rule, move = round_.expected.rule, round_.expected.move
            which = "A move into a wall" if rule == "wall" else f"The move {move}"
            return Fault(f"{which} should take life from 160 to 150, not to {life}.")
    return None


def _pays_for_a_move(game: Game, staged: list[Round]) -> bool:
    """The only evidence for `life`, in a game that cannot get through 16 moves."""
    plain = first_of_each_kind(
        [r for r in staged if r.is_staged and r.ruling.after and not r.moves]
    )
    return any(game.probe.run(f"{round_.script} life") == ["150"] for round_ in plain)


def _fault_with_equals(game: Game, rounds: list[Round]) -> Fault | None:
    """In Java, == is true for the grader's literals, and never for what a driver has read."""
    working = [r for r in rounds if r.expected.rule in r.ruling.passed and game.probe.is_java]
    for round_ in run_rounds(game, first_of_each_kind(working), as_if_read=True):
        if round_.ruling.broken in ("move", "wall") and not round_.ruling.passed:
            problem = (
                "A move goes wrong when its direction is a string that was read from the keyboard. "
                f'Compare strings with equals, as in direction.equals("{round_.expected.move}"), '
                "and not with ==."
            )
            return Fault(problem)
    return None
