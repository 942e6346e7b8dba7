"""Telling a player who has run out of life too soon from one whose move is broken."""

from middleearth.grader._checks.board import LAST_MOVE, Board
from middleearth.grader._checks.rounds import LOST_EARLY, Sign
from middleearth.grader._checks.search import Round


class Life:
    """How long the submission's player really lives."""

    def __init__(self, rounds: list[Round]) -> None:
        self.early_death: Round | None = None
        odd = [one for one in rounds if one.ruling.sign or not one.ruling.goes_on]
        failed = [(one, symptom) for one in odd if (symptom := _symptom(one))]
        if not failed:
            return
        went = [one for one in rounds if _is_a_step(one) and one.ruling.player == one.task.goal]
        lasted = {(one.number, one.start.walls) for one in went if _proves_life(one)}
        # For each number of moves, the most walls that a player has hit and still gone that far.
        self._most_walls = [
            max((walls for number, walls in lasted if number >= moves), default=-1)
            for moves in range(LAST_MOVE + 2)
        ]
        if any(_is_taken_off(one) for one in odd):  # Then a 16th move hides the player anyway.
            failed = [
                pair for pair in failed if pair[0].number < LAST_MOVE or pair[0].ruling.player
            ]
        # It is death if a step that works earlier fails in long games, and never so in short ones.
        worked = {(one.start.player, one.move) for one in went}
        innocent = {(symptom, one.move) for one, symptom in failed if self._lasts(one, 0)}
        failed.sort(key=lambda pair: pair[0].start.walls > 0)  # A death with no wall bars the win.
        for one, symptom in failed:
            if (symptom, one.move) not in innocent and (one.start.player, one.move) in worked:
                player = one.start.player if symptom is Sign.STUCK else one.ruling.player
                ruling = one.ruling._replace(sign=symptom, player=player)
                self.early_death = one._replace(ruling=ruling)
                break

    def may_be_gone(self, one: Round, after_it: bool = False) -> bool:
        """Whether the player may have died too soon: before this round, or by the end of it."""
        return bool(self.early_death) and (one.start.was_stuck or not self._lasts(one, after_it))

    def _lasts(self, one: Round, ahead: int) -> bool:
        walls = one.start.walls + (one.task.kind == "wall")
        return walls <= self._most_walls[min(one.number + ahead, LAST_MOVE + 1)]


def _symptom(one: Round) -> Sign | None:
    """How a step failed, if it failed as a dead player's would."""
    sign, player, troll = one.ruling[:3]
    if player in (None, one.start.troll) and troll == one.start.player:  # Caught where it stood.
        sign = Sign.STUCK
    return sign if sign in (Sign.STUCK, *LOST_EARLY) and _is_a_step(one) else None


def _is_a_step(one: Round) -> bool:
    return one.task.kind not in ("wall", "dead") and not one.start.was_stuck


def _proves_life(one: Round) -> bool:
    """A loss may be a death, or a troll that swaps with its catch. Only the last move may lose."""
    is_lost = isinstance(one.after, Board) and one.after.loses
    return not is_lost or (one.number >= LAST_MOVE and one.task.kind != "onto-troll")


def _is_taken_off(one: Round) -> bool:
    """Whether the player left the board on dying, with the troll elsewhere."""
    _, player, troll = one.ruling[:3]
    is_elsewhere = troll not in (None, one.start.player, one.task.goal)
    return one.number == LAST_MOVE and player is None and is_elsewhere
