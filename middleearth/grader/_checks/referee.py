"""The referee: plays a submission through, and gives a verdict on each rule."""

from middleearth.grader._checks import parts as _parts
from middleearth.grader._checks.blame import Blame, fault_of
from middleearth.grader._checks.board import HANDOUT_SYMBOLS, LAST_MOVE, START
from middleearth.grader._checks.deals import Deals, distinct
from middleearth.grader._checks.resets import Resets
from middleearth.grader._checks.search import Round, search
from middleearth.grader._checks.treasure import judge_points, with_a_head_start
from middleearth.grader._probe.client import Probe
from middleearth.grader._rules import RULES, Crash, Fault, Verdict

_ALL_DEALS = 62


class Referee:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._faults: dict[str, Fault] = {}
        self._kept = {"pieces"}  # The rules that have been tried at least once.
        self._in_the_way: list[str] = []  # Broken rules that can keep play from others.

    def verdicts(self) -> list[Verdict]:
        self._charge("pieces", _parts.piece_fault(self._probe))
        deals = self._judge_deals()
        rounds = search(self._probe, deals.symbols, distinct(deals.starts), briskly=False)
        self._judge_play(rounds)
        if "move" in self._kept:
            if not self._in_the_way and not any(one.task.kind == "treasure" for one in rounds):
                rounds += with_a_head_start(self._probe, deals.symbols, rounds)
                self._judge_play(rounds)
            self._judge_the_rest(deals, rounds)
        return [
            self._helpers(deals) if rule == "helpers" else self._verdict(rule) for rule in RULES
        ]

    def _charge(self, rule: str, fault: Fault | None) -> None:
        if fault:
            self._faults.setdefault(rule, fault)

    def _verdict(self, rule: str) -> Verdict:
        if rule in self._faults:
            return Verdict(rule, 0, (self._faults[rule],))
        if rule not in self._kept and self._in_the_way:
            return Verdict(rule, 0, mend_first=self._in_the_way[0])
        return Verdict(rule, RULES[rule].points)  # If it was not reached, no mistake is to blame.

    def _helpers(self, deals: Deals) -> Verdict:
        seeds = [start.seed for start in deals.starts] or [
            seed
            for seed, board in deals.boards.items()
            if not (isinstance(board, Crash) and "TrollGame" in board.calling)
        ]
        if not seeds:  # No constructor ends, so there is no game to call them on.
            return Verdict("helpers", 0, mend_first="deal")
        faults = _parts.helper_faults(self._probe, seeds, self._faults)
        return Verdict("helpers", RULES["helpers"].points - len(faults), tuple(faults))

    def _judge_deals(self) -> Deals:
        deals = Deals(self._probe, pieces_are_right="pieces" not in self._faults)
        if not deals.starts and _parts.two_look_alike(self._probe):
            self._in_the_way.append("pieces")
            return deals
        if deals.symbols != HANDOUT_SYMBOLS:
            shown = ", ".join(repr(symbol or " ") for symbol in deals.symbols)
            self._charge("pieces", Fault(f"The board should use 'P', 'T', '$', ' ', not {shown}."))
        self._kept |= deals.kept
        self._faults |= deals.faults
        if "deal" not in deals.kept:
            self._in_the_way.append("deal" if "deal" in deals.faults else "deal-treasure")
        elif "seed" in deals.faults and len(distinct(deals.starts)) < _ALL_DEALS / 2:
            self._in_the_way.append("seed")
        return deals

    def _judge_play(self, rounds: list[Round]) -> None:
        blame = Blame(rounds)
        for rule, one in blame.broken.items():
            self._charge(rule, fault_of(one, rule))
        kept = {rule for rules in {one.ruling.kept for one in rounds} for rule in rules}
        # A game in which nothing moves would keep several rules by doing nothing.
        if "move" in kept:
            self._kept |= kept
        self._in_the_way += blame.in_the_way()
        if "move" not in kept:
            self._in_the_way += blame.broken

    def _judge_the_rest(self, deals: Deals, rounds: list[Round]) -> None:
        last = [one for one in rounds if one.start.played >= LAST_MOVE - 1]
        if any(one.task.kind != "wall" and one.ruling.player == one.task.goal for one in last):
            self._kept.add("life")
        first = deals.starts[0]
        life = self._probe.ask_one(f"life {first.seed} .")
        if first.player == START and isinstance(life, str) and life not in ("160", "null"):
            sentence = f"The Player should start with 160 life points, but has {life}."
            self._charge("life", Fault(sentence, first.seed))

        fault, was_reached = judge_points(self._probe, first, rounds)
        self._charge("points", fault)
        if was_reached:
            self._kept.add("points")

        resets = Resets(self._probe, deals, rounds, self._faults)
        for rule, fault in resets.faults.items():
            self._charge(rule, fault)
        if resets.was_tried:
            self._kept.add("reset")
