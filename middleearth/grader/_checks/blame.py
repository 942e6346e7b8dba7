"""The rules of a round. Play decides whether a game is right, and staged rounds what is wrong."""

from middleearth.grader._rules import Fault, Findings

from .board import State, read_state
from .play import (
    Game,
    Round,
    examples,
    fault_in,
    faulty_rounds,
    in_words,
    passed_rules,
    play,
    replay,
)
from .staging import as_life_fault, every_square, stage, stage_last_moves

ROUND_RULES = ("move", "wall", "life", "chase", "caught", "onto-troll", "win", "board")


def check_rounds(game: Game, first_boards: dict[str, State]) -> tuple[Findings, list[Round]]:
    """The findings, and a round of each kind."""
    played = play(game, first_boards)
    passed, faulty = passed_rules(played), examples(faulty_rounds(played), 3)
    right = [round_ for round_ in played if not round_.ruling.broken]

    # Stage some rounds that were right in play. If one fails now, the game keeps state of its own.
    usual = [r for r in right if not r.expected.out_of_life or r.expected.ending == "win"]
    staged = stage(game, [round_.expected for round_ in examples(usual[::-1], 3)])
    left_to_play = {round_.ruling.broken for round_ in faulty_rounds(staged)}
    if "move" in left_to_play:
        left_to_play = set(ROUND_RULES)
    if not faulty:  # Play reaches each position in just one way, and another may cost more life.
        left_to_play |= passed - {"life"}

    if faulty or passed != set(ROUND_RULES):
        staged = stage(game, [round_.expected for round_ in faulty] + every_square())
    staged += [r for r in faulty if r.ruling.crash and r.ruling.crash.name == "loop"]  # Not rerun.
    staged_rules = {(e.start.player, e.start.troll, e.move): r.broken for e, _, r in staged}
    staged += stage_last_moves(game, staged)
    findings: Findings = dict.fromkeys(passed | (passed_rules(staged) - left_to_play))
    for round_ in reversed(faulty_rounds(staged)):
        if round_.ruling.broken not in left_to_play:
            findings[round_.ruling.broken] = fault_in(round_)

    for round_ in reversed(replay(game, faulty)):
        start, rule = round_.expected.start, round_.ruling.broken
        staged_rule = staged_rules.get((start.player, start.troll, round_.expected.move))
        if staged_rule is None or staged_rule in left_to_play or "move" in left_to_play:
            findings[rule] = fault_in(round_)
        elif staged_rule == rule and findings.get(rule):
            findings[rule] = fault_in(round_)  # Better than a staged one: a student can repeat it.
        elif not staged_rule:
            findings |= _blame_earlier_round(game, round_, findings)
    if "life" not in left_to_play and findings.get("life", True):
        findings |= _check_life_points(game, staged, findings)
    return findings, examples(right, 1) + examples(staged, 1)


def _blame_earlier_round(game: Game, round_: Round, findings: Findings) -> Findings:
    """The finding for a round that fails in play, but is right when it is staged."""
    new, _, moves = round_.script.partition(" play,")
    for count in range(len(moves)):
        script = f"{new} play,{moves[:count]}"
        [seen] = game.probe.run(f"{script} look,{game.view}")
        if isinstance(seen, str) and (problem := read_state(seen).wrong_members):
            fault = Fault(f"{problem} A later move goes wrong because of that.", in_words(script))
            return {"board" if count else "deal": fault}
    charged = as_life_fault(round_)
    rule = charged.ruling.broken
    lines = [fault.crash.line for fault in findings.values() if fault and fault.crash]
    is_explained = findings.get("life") and not findings.get(rule)
    is_explained = is_explained or (round_.ruling.crash and round_.ruling.crash.line in lines)
    return {} if is_explained else {rule: fault_in(charged)}


def _check_life_points(game: Game, staged: list[Round], findings: Findings) -> Findings:
    """The Player's life points explain a fault in `life`, or decide it if nothing else could."""
    found: Findings = {}
    for expected, script, ruling in examples([r for r in staged if "life,160" in r.script], 1):
        life = "" if expected.ending or not ruling.after else game.probe.run(f"{script} life")[0]
        if life == "150" and "life" not in findings:
            found["life"] = None
        elif life not in ("", "150") and ruling.next and isinstance(life, str):
            move = "A move into a wall" if expected.rule == "wall" else f"The move {expected.move}"
            return {"life": Fault(f"{move} should take life from 160 to 150, not to {life}.")}
    return found
