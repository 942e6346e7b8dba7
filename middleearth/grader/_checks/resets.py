"""The rule `reset`: in mid-game, after a loss and after a win."""

from collections.abc import Collection
from itertools import islice

from middleearth.grader._checks.blame import fault_of
from middleearth.grader._checks.board import Board, read_board
from middleearth.grader._checks.deals import (
    Deals,
    deal_fault,
    distinct,
    is_clash,
    playable,
    problem_with,
)
from middleearth.grader._checks.rounds import Sign
from middleearth.grader._checks.search import Position, Round, search
from middleearth.grader._checks.treasure import judge_points
from middleearth.grader._probe.client import Probe
from middleearth.grader._rules import Crash, Fault

_RESETS = 8
_RESETS_AFTER_WINS = 40  # Enough that some are followed by a board that can be won.


class Resets:
    """Whatever goes wrong after a reset, and did not in a first game, is the reset's fault."""

    def __init__(
        self, probe: Probe, deals: Deals, first_games: list[Round], broken: Collection[str]
    ) -> None:
        self._probe = probe
        self._deals = deals
        self._broken = broken
        self.faults: dict[str, Fault] = {}
        self.was_tried = False
        # From which move on each sign is old news. Being stuck sooner than before is news.
        self._earliest: dict[Sign, int] = {}
        for one in first_games:
            sign = one.ruling.sign
            is_about_life = sign is Sign.STUCK and "move" not in broken
            if sign and not (is_about_life and one.start.walls):
                self._earliest.setdefault(sign, one.number if is_about_life else 0)

        going_on = (one for one in first_games if "move" in one.ruling.kept)
        lost = (one for one in first_games if _ends_as(one, "-L"))
        won = (one for one in first_games if one.task.kind == "treasure" and _ends_as(one, "W"))
        self._try(list(islice(going_on, 4)), _RESETS)
        self._try(list(islice(lost, 4)), _RESETS)
        self._try(list(won), _RESETS_AFTER_WINS)

    def _try(self, examples: list[Round], count: int) -> None:
        deals = self._judge_boards(self._games_like(examples, count))
        if deals:
            self._judge_generator(deals)
            self._judge_life(deals[0])
            self._judge_play(distinct(deals))

    def _charge(self, fault: Fault) -> None:
        self.faults.setdefault("reset", fault)

    def _games_like(self, examples: list[Round], count: int) -> list[tuple[str, str]]:
        """The same games from other seeds that deal alike, since their next boards differ."""
        first_state = {start.seed: start.board.state for start in self._deals.starts}
        games = [
            (seed, one.start.moves + one.move, one.after)
            for one in examples
            for seed, state in first_state.items()
            if state == first_state[one.start.seed] and seed[0] != "~"
        ][:count]
        ends = self._boards([f"play {seed} .{moves}" for seed, moves, _ in games], "replay")
        return [
            (seed, moves)
            for (seed, moves, wanted), end in zip(games, ends, strict=True)
            if isinstance(end, Board) and isinstance(wanted, Board) and end.state == wanted.state
        ]

    def _judge_boards(self, games: list[tuple[str, str]]) -> list[Position]:
        """Reset each game, and return those that can be played on."""
        boards = self._boards([f"play {seed} .{moves}n" for seed, moves in games], "reset")
        known = {""}
        if "deal" in self._broken:
            known |= {problem_with(one) for one in self._deals.boards.values()}
        is_rare = sum(bool(one and problem_with(one)) for one in boards) < len(boards) / 2
        deals = []
        for (seed, moves), board in zip(games, boards, strict=True):
            if board is None:
                continue
            self.was_tried = True
            if problem_with(board) in known:
                deals += playable({seed: board}, f"{moves}n")
            elif not ("deal-treasure" in self._broken and is_clash(board) and is_rare):
                sentence = f"After a reset: {problem_with(board)}"
                self._charge(deal_fault(sentence, seed, f"{moves}n", board))
        return deals

    def _judge_generator(self, deals: list[Position]) -> None:
        seed, moves = deals[0].seed, deals[0].moves
        shown = (("after the reset", deals[0].board.text),)
        if len(deals) > 5 and len(distinct(deals)) == 1 < len(distinct(self._deals.starts)):
            sentence = "A reset should draw a new square for the troll, but it is always this one."
            self._charge(Fault(sentence, seed, moves, shown))
        before, after = (self._probe.ask_one(f"draws {seed} .{one}") for one in (moves[:-1], moves))
        if isinstance(before, str) and isinstance(after, str) and before and after:
            # The generator must be further along the same numbers, by however many draws.
            is_unused = before == after and "seed" not in self._broken
            if is_unused or after.split()[0] not in before.split():
                sentence = "The reset replaced the game's generator, or did not draw from it."
                self._charge(Fault(sentence, seed, moves, shown))

    def _judge_life(self, deal: Position) -> None:
        first, again = (self._probe.ask_one(f"life {deal.seed} .{one}") for one in ("", deal.moves))
        if isinstance(again, str) and again not in (first, "160"):
            sentence = f"After a reset the Player should have 160 life points, but has {again}."
            self._charge(Fault(sentence, deal.seed, deal.moves))

    def _judge_play(self, deals: list[Position]) -> None:
        rounds = search(self._probe, self._deals.symbols, deals, briskly=True)
        for one in rounds:
            sign = one.ruling.sign
            if sign and one.number < self._earliest.get(sign, 99):
                fault = fault_of(one, "reset")
                self._charge(fault._replace(sentence=f"Only after a reset: {fault.sentence}"))
                break
        if points_fault := judge_points(self._probe, deals[0], rounds)[0]:
            self.faults.setdefault("points", points_fault)

    def _boards(self, requests: list[str], kind: str) -> list[Board | Crash | None]:
        return [
            read_board(one, self._deals.symbols) if isinstance(one, str) else one
            for one in self._probe.ask(requests, lambda _: (kind, None))
        ]


def _ends_as(one: Round, flags: str) -> bool:
    return isinstance(one.after, Board) and one.after.state.startswith(flags)
