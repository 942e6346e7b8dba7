"""The player's side of the game: the order of a turn, the menus, the start and the end."""

from collections.abc import Callable

from middleearth._console import Console, Menu, Quit
from middleearth.lotr import _menus, _narration
from middleearth.lotr._debug import print_debug_lines
from middleearth.lotr._events import Attack, Event
from middleearth.lotr._introduction import introduction
from middleearth.lotr._narration import tell, tell_wandering
from middleearth.lotr._scene import WorldScene
from middleearth.lotr._stalemate import Stalemate
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.mode import Mode
from middleearth.lotr.world import ImpossibleOrder, MEWorld


class CommandProcessor:
    """Runs one game in a world.

    With `brief`, it displays the world only where it must. With `debug`, debug mode starts on.
    """

    def __init__(
        self,
        world: MEWorld | None = None,
        *,
        brief: bool = False,
        debug: bool = False,
        _console: Console | None = None,
    ) -> None:
        self.world = world or MEWorld()
        self.main_selection = ""
        self.cheat_selection = ""
        self.done = False
        self._brief = brief
        self._debug = debug
        self._console = _console or Console()
        self._attacks: list[Attack] = []

    def start(self) -> None:
        """Play from the introduction to the sign-off."""
        Mode.reset()
        Mode.debug = self._debug
        plain_rules, self._rules = introduction(self.world)
        self._scene = WorldScene(lambda: self.world)
        self._stalemate = Stalemate()
        self._console.begin(self._scene)
        replay = f"To play this game again, add --seed {self.world.random.seed}."
        tips = replay if self._brief else f"{_narration.TRY_BRIEF}\n{replay}"
        try:
            self._console.explain(plain_rules, tips, reworded=self._rules)
            if self.world.boromir is None:
                self._console.interactive_only(_narration.NO_BOROMIR)
                self._console.stop_waiting()
            while not self._is_over():
                self._play_turn()
            self._end_game()
        except Quit:
            pass
        finally:
            self.done = True
            self._console.interactive_only(replay)
            self._console.say(_narration.SIGN_OFF)

    def extra_cheats(self) -> dict[str, Callable[[], str | None]]:
        """More entries for the cheat menu: each label, and a function that may return a message."""
        return {}

    def _is_over(self) -> bool:
        return self.done or Mode.check_game_status() != Mode.NEUTRAL

    def _play_turn(self) -> None:
        self._scene.turn += 1
        self._console.say()
        self._console.say(f"Turn {self._scene.turn}")
        had_boromir = self.world.boromir is not None
        self._display(before_menu=had_boromir)
        for step in (
            self._move_boromir,
            self._boromir_attacks,
            self._move_hobbits,
            self._hobbits_attack,
            self._move_orcs,
            self._orcs_attack,
        ):
            step()
            if self._is_over():
                return
        if had_boromir and self.world.boromir is None:
            self._console.announce(_narration.FALLEN)
            self._console.stop_waiting()
        if not had_boromir and (reason := self._stalemate.count_turn(self.world)):
            self._console.say()
            self._console.say(_narration.ENDLESS.format(reason=reason))
            self.done = True

    def _move_boromir(self) -> None:
        events = self._take_order(_menus.move_menu, lambda key: self.world.move_boromir(key))
        if events is not None:
            self._report(events, tell(events))

    def _boromir_attacks(self) -> None:
        boromir = self.world.boromir
        if boromir is None or (self._brief and not self.world.adjacent_orcs(boromir)):
            return
        self._display(before_menu=True)
        events = self._take_order(_menus.attack_menu, lambda key: self.world.boromir_attacks(key))
        if events is not None:
            self._end_step(events, tell(events) or ["Boromir did not attack."])

    def _move_hobbits(self) -> None:
        events = self.world.move_hobbits()
        self._end_step(events, tell(events))

    def _hobbits_attack(self) -> None:
        events = self.world.hobbits_attack()
        self._end_step(events, tell(events) or ["No orc is next to the hobbits."])

    def _move_orcs(self) -> None:
        events = self.world.move_orcs()
        self._end_step(events, tell_wandering(events))

    def _orcs_attack(self) -> None:
        events = self.world.orcs_attack()
        self._end_step(events, tell(events) or ["No orc is in range to attack."])

    def _end_step(self, events: list[Event], sentences: list[str]) -> None:
        """Describe a step, and display the world if the game goes on."""
        self._report(events, sentences)
        if not self._is_over():
            self._display()
            if _narration.is_worth_watching(events) and not self._stalemate.is_likely:
                self._console.pause()

    def _end_game(self) -> None:
        self._console.show()
        self._console.interactive_only()
        if Mode.check_game_status() == Mode.WON:
            self._console.say(_narration.WON)
        elif Mode.check_game_status() == Mode.LOST:
            self._console.say(_narration.LOST)
        self._console.interactive_only(
            _narration.summarize(self._scene.turn, self._attacks, len(self.world.orcs))
        )
        self._console.hold()

    def _take_order(
        self,
        make_menu: Callable[[MEWorld, Humanoid, str], Menu],
        obey: Callable[[int], list[Event]],
    ) -> list[Event] | None:
        """The events of the first order that Boromir can obey. None if he can be given none.

        A cheat may change anything, even which world this is, so look again for each question.
        """
        while (boromir := self.world.boromir) and not self._is_over():
            self.main_selection = self._console.ask(make_menu(self.world, boromir, self._rules))
            if self.main_selection == _menus.QUIT:
                raise Quit
            if self.main_selection == _menus.OPEN_CHEATS:
                self._run_cheat_menu()
                continue
            try:
                return obey(int(self.main_selection))
            except ImpossibleOrder as order:
                reworded = _narration.reword_refusal(order.reason)
                self._say([order.reason], tell([order.reason]), reworded)
        return None

    def _run_cheat_menu(self) -> None:
        while not self._is_over():
            extras = self.extra_cheats()
            self.cheat_selection = self._console.ask(_menus.cheat_menu(list(extras)))
            if self.cheat_selection == _menus.TOGGLE_DEBUG:
                Mode.debug = not Mode.debug
            elif self.cheat_selection == _menus.TOGGLE_CHEAT:
                Mode.cheat = not Mode.cheat
            elif self.cheat_selection == _menus.GO_BACK:
                return
            elif self.cheat_selection == _menus.QUIT:
                raise Quit
            elif message := extras[self.cheat_selection]():
                self._console.say(message)

    def _report(self, events: list[Event], sentences: list[str]) -> None:
        """Describe a finished step, with a blank line after the display before it."""
        self._scene.latest_attacks = _narration.attacks_in(events)
        self._attacks += self._scene.latest_attacks
        if not self._brief:
            self._console.transcript_only("")
        self._say(events, sentences)

    def _say(self, events: list[Event], sentences: list[str], reworded: str = "") -> None:
        if Mode.debug:
            print_debug_lines(events, self._console)
        for sentence in sentences:
            self._console.say(sentence, reworded)

    def _display(self, before_menu: bool = False) -> None:
        if before_menu or not self._brief:
            self._console.show()
