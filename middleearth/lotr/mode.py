"""The state that the whole game shares. The handout gives this class to students."""


class Mode:
    """Java's statics, as class attributes. It is never instantiated."""

    NEUTRAL = 0
    WON = 1
    LOST = 2

    debug = False
    cheat = False
    _game_status = NEUTRAL

    @classmethod
    def check_game_status(cls) -> int:
        return cls._game_status

    @classmethod
    def set_game_status(cls, status: int) -> None:
        if status not in (cls.NEUTRAL, cls.WON, cls.LOST):
            raise ValueError(f"status must be Mode.NEUTRAL, Mode.WON or Mode.LOST, not {status!r}")
        cls._game_status = status

    @classmethod
    def reset(cls) -> None:
        """Forget the previous game."""
        cls.debug = False
        cls.cheat = False
        cls._game_status = cls.NEUTRAL
