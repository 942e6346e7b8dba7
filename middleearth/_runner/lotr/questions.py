"""What a failed test says about the questions that your game asked."""

from collections import defaultdict
from typing import NamedTuple

_ONLY_MENUS = "If that is no menu, remove it: the game may ask only for menu choices."


class Question(NamedTuple):
    place: str  # Of its input().
    key: str | None  # None if it was left waiting.
    is_before_display: bool
    is_after_turn: bool  # Then it should be the move menu, if anything.


def about_questions(questions: list[Question], should_end: bool, of_keys: bool) -> tuple[str, str]:
    """What to say before a failure's sentence, and what after it.

    First comes any input() that the test did not expect. Then, for a failure `of_keys` or a game
    that is not back at its first question, which of the others took each key.
    """
    sentences = _what_each_did(questions)
    waiting = [question.place for question in questions if question.key is None]
    first = [f"{sentences.pop(place)} {_ONLY_MENUS}" for place in _likely_extra(questions)]
    if should_end and waiting and not first:
        first.append(sentences.pop(waiting[0]))
    is_as_usual = not waiting or waiting[0] == questions[0].place
    later = sentences.values() if of_keys or not is_as_usual else ()
    return " ".join(first), " ".join(later)


def _what_each_did(questions: list[Question]) -> dict[str, str]:
    keys = defaultdict(list)
    for question in questions:
        keys[question.place].append(question.key)
    sentences = {}
    for place, its_keys in keys.items():
        taken = " ".join(filter(None, its_keys))
        did = [f"took {taken}"] * bool(taken) + ["was left waiting"] * (None in its_keys)
        sentences[place] = f"The input() at {place} {', and '.join(did)}."
    return sentences


def _likely_extra(questions: list[Question]) -> list[str]:
    """One before the world is first shown; or one between two turns, that is not the move menu."""
    shown = [question for question in questions if not question.is_before_display]
    early = [question.place for question in questions if question.is_before_display]
    if not shown:  # This game may not show its world at all. A title menu asks again and again.
        return early[:1] if len(early) > 1 and len(set(early)) == 1 else []
    places = early + [question.place for question in shown if question.is_after_turn]
    return [place for place in dict.fromkeys(places) if place != shown[0].place]
