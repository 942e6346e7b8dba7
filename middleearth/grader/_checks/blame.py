"""Which rule each faulty round breaks, so that one mistake is charged once.

A board does not always show what went wrong: a player who is caught is hidden, and one who
stays put may be blocked or out of life. Such a round is read in the light of all the others.
"""

from middleearth.grader._checks import board as _board
from middleearth.grader._checks.board import LAST_MOVE, TREASURE, Board
from middleearth.grader._checks.life import Life
from middleearth.grader._checks.rounds import LOST_EARLY, RULE_OF_KIND, Sign
from middleearth.grader._checks.search import Round
from middleearth.grader._rules import RULES, Crash, Fault

_MISPLACED = (Sign.ASTRAY, Sign.STUCK)
_RULE_OF_SIGN = {
    Sign.BAD_STEP: "chase",
    Sign.NO_CATCH: "caught",
    Sign.LOST_NEAR: "caught",
    Sign.LOST_FAR: "caught",
    Sign.SURVIVED: "onto-troll",
    Sign.TROLL_LEFT: "onto-troll",
    Sign.NO_WIN: "win",
    Sign.WON_AND_LOST: "win",
    Sign.FALSE_WIN: "win",
    Sign.LAST_BOARD: "board",
    Sign.LAST_STEP: "board",
    Sign.BAD_BOARD: "board",
}


class Blame:
    """What all the rounds together say about a submission."""

    def __init__(self, rounds: list[Round]) -> None:
        self._life = Life(rounds)
        self._can_step = any("move" in one.ruling.kept for one in rounds)
        self._rests_at_0 = any(
            one.start.played == LAST_MOVE - 1 and one.task.kind == "step" and _rested(one)
            for one in rounds
        )
        faulty = [one for one in rounds if one.ruling.sign]
        sure = [one for one in faulty if not self._life.may_be_gone(one)]
        lost = [one for one in sure if one.ruling.sign in _MISPLACED]
        self._astray = {
            (one.task.kind, one.move) for one in lost if one.task.kind in ("step", "wall", "dead")
        }
        self._wrong_ways = {_way(one) for one in lost if one.task.kind == "step"}
        self._bad_chase = any(
            one.ruling.sign is Sign.BAD_STEP and not self._may_rest(one) for one in sure
        )
        self._walls_lose = any(
            one.ruling.sign is Sign.LOST_FAR and one.task.kind == "wall" for one in sure
        )

        faulty = [one for one in faulty if not self._troll_fell_off(one)]
        self._crashes: dict[Crash, str] = {}  # The same exception in many rounds is one mistake.
        for one in sorted(faulty, key=lambda one: list(RULES).index(one.task.rule)):
            if isinstance(one.after, Crash):
                self._crashes.setdefault(one.after._replace(message=""), one.task.rule)

        self.broken: dict[str, Round] = {}  # Each with the shortest game that breaks it.
        if self._life.early_death:
            self.broken["life"] = self._life.early_death
        for one in faulty:
            if rule := self._rule_broken_by(one):
                self.broken.setdefault(rule, one)

    def in_the_way(self) -> list[str]:
        """The broken rules that can keep play from reaching others."""
        stops_play = {
            "move": True,
            "life": self._life.early_death and not self._life.early_death.start.walls,
            "chase": True,
            "caught": self._sign_of("caught") is not Sign.NO_CATCH,
            "win": True,
            "board": self._sign_of("board") in (Sign.BAD_BOARD, Sign.VANISHED),
        }
        return [rule for rule in stops_play if rule in self.broken and stops_play[rule]]

    def _sign_of(self, rule: str) -> Sign | None:
        return self.broken[rule].ruling.sign if rule in self.broken else None

    def _rule_broken_by(self, one: Round) -> str | None:
        """None if another mistake explains the round."""
        sign, kind = one.ruling.sign, one.task.kind
        assert sign
        if isinstance(one.after, Crash):
            first_rule = self._crashes[one.after._replace(message="")]
            return first_rule if first_rule == one.task.rule else None
        if self._life.may_be_gone(one) or (kind == "dead" and one.start.was_stuck):
            return None
        if sign in _MISPLACED and kind in ("step", "dead"):
            return RULE_OF_KIND[kind]
        if sign is Sign.ASTRAY and kind == "wall":
            return None if _way(one) in self._wrong_ways else "wall"
        has_moved = one.ruling.player == one.task.goal and one.ruling.troll != one.start.player
        if not has_moved and self._may_be_astray(one):
            return None
        if sign in _MISPLACED or (sign is Sign.VANISHED and kind != "step" and self._can_step):
            return RULE_OF_KIND[kind]
        if self._is_the_chase(one):
            return None
        if sign in (*LOST_EARLY, Sign.LAST_BOARD) and kind == "wall" and self._walls_lose:
            return "wall"
        return _RULE_OF_SIGN.get(sign, "board")

    def _is_the_chase(self, one: Round) -> bool:
        """Whether a troll that is known to step wrongly, or to rest, explains the round."""
        sign = one.ruling.sign
        if sign is Sign.BAD_STEP:
            return self._may_rest(one)
        if sign is Sign.LAST_STEP:
            return self._bad_chase or (self._rests_at_0 and _rested(one))
        if sign is Sign.NO_CATCH:
            missed = one.ruling.troll not in (one.task.goal, None)
            return missed and (self._bad_chase or self._may_rest(one))
        return sign in LOST_EARLY and self._bad_chase and one.ruling.troll == one.task.goal

    def _troll_fell_off(self, one: Round) -> bool:
        """Whether a troll that is known to step wrongly may have stepped off the board."""
        row, col = one.start.troll
        is_at_the_edge = row in (0, TREASURE[0]) or col in (0, TREASURE[1])
        is_index_error = isinstance(one.after, Crash) and "Index" in one.after.name
        return self._bad_chase and is_at_the_edge and is_index_error

    def _may_rest(self, one: Round) -> bool:
        return _rested(one) and self._life.may_be_gone(one, after_it=True)

    def _may_be_astray(self, one: Round) -> bool:
        return not self._astray.isdisjoint({("step", one.move), (one.task.kind, one.move)})


def fault_of(one: Round, rule: str) -> Fault:
    """The round in words and boards."""
    start, task, ruling = one.start, one.task, one.ruling
    assert ruling.sign
    sentence = ruling.sign.value.format(
        goal=_board.name(task.goal),
        steps=" or ".join(map(_board.name, task.steps)),
        player=_board.name(ruling.player) if ruling.player else "",
        troll=_board.name(ruling.troll) if ruling.troll else "",
    )
    if rule == "life":
        left = max(0, 160 - 10 * start.played)
        sentence = f"Move {one.number} should begin with {left} life points. {sentence}"
    troll = ruling.troll if ruling.troll and ruling.troll in task.steps else task.steps[0]
    if task.kind == "treasure" and troll == TREASURE:
        troll = start.troll
    boards = [("before the last move", start.board.text)]
    if isinstance(one.after, Board):
        boards.append((titled("shown", one.after.wins, one.after.loses), one.after.text))
    title = titled("right", task.kind == "treasure", task.catch or task.kind == "onto-troll")
    boards.append((title, _board.draw(task.goal, troll)))
    crash = one.after if isinstance(one.after, Crash) else None
    return Fault(sentence, start.seed, start.moves + one.move, tuple(boards), crash)


def titled(title: str, wins: bool, loses: bool) -> str:
    result = " and ".join(word for word, flag in (("won", wins), ("lost", loses)) if flag)
    return f"{title}: {result}" if result else title


def _way(one: Round) -> tuple[str, int, int]:
    """The key that was pressed, and how far down and right the player went."""
    row, col = one.ruling.player or one.start.player
    return one.move, row - one.start.player[0], col - one.start.player[1]


def _rested(one: Round) -> bool:
    return one.ruling.troll == one.start.troll
