"""Noticing that a game with no Boromir will never end."""

from middleearth.lotr.world import MEWorld

_MAX_TURNS_UNCHANGED = 50
_MAX_TURNS_WITHOUT_PROGRESS = 2000  # A wandering orc can take hundreds to find the hobbits.


class Stalemate:
    """Counts turns. Progress means a new square for the hobbits, or a new number of creatures."""

    def __init__(self) -> None:
        self._last_state: object = None
        self._progress_seen: set[object] = set()
        self._turns_unchanged = 0
        self._turns_without_progress = 0

    @property
    def is_likely(self) -> bool:
        return self._turns_without_progress >= _MAX_TURNS_UNCHANGED

    def count_turn(self, world: MEWorld) -> str:
        """Why the game cannot end, or "" if it still may."""
        hobbits, creatures = world.hobbits, world.humanoids
        if hobbits is None:
            return ""
        state = world.rows, [creature.hit_points for creature in creatures]
        progress = hobbits.location, len(creatures)
        self._turns_unchanged = self._turns_unchanged + 1 if state == self._last_state else 0
        self._turns_without_progress += 1
        if progress not in self._progress_seen:
            self._turns_without_progress = 0
        self._last_state = state
        self._progress_seen.add(progress)
        if (
            self._turns_unchanged < _MAX_TURNS_UNCHANGED
            and self._turns_without_progress < _MAX_TURNS_WITHOUT_PROGRESS
        ):
            return ""
        turns = self._turns_without_progress
        return f"the hobbits have been stuck at {hobbits.location} for {turns} turns"
