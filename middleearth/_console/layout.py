"""How a terminal's text is cut into lines and pages."""

from textwrap import TextWrapper
from typing import NamedTuple

from middleearth._console.wrapping import NO_BREAK, with_phrases_joined

_SHORTEST_PAGE = 4  # Lines of the story, so that a turn's heading is never alone.
_GAP = 3  # Columns between the board and the story.


class Board(NamedTuple):
    rows: list[str]  # The story goes beside these,
    caption: list[str]  # and above these.

    @property
    def width(self) -> int:
        return max(map(len, self.rows)) + _GAP if self.rows else 0


NO_BOARD = Board([], [])


def end_of_page(story: list[str], room: int) -> int:
    """How many lines go on the first page. It ends with a turn, or else with a sentence."""
    most = max(1, min(room, len(story) - _SHORTEST_PAGE))
    ends = range(most, most // 3, -1)
    turns = [end for end in ends if not story[end]]
    sentences = [end for end in ends if not story[end].startswith(" ")]
    return (turns or sentences or [most])[0]


def lines_to_drop(story: list[str], room: int, page: int) -> int:
    """The fewest whole sentences that leave the rest within `room`, but no more than a page."""
    ends = [end for end in range(1, page + 1) if not "".join(story[end : end + 1]).startswith(" ")]
    return next((end for end in ends if len(story) - end <= room), max(ends, default=page))


def side_menu(board: Board, prompt: str, columns: int) -> list[str]:
    """The caption and the prompt, to go beside the board. A long list of orcs is cut."""
    text = "\n".join(filter(None, [*board.caption, prompt]))
    return wrap(text, columns - board.width, most_lines=2) if text else []


def wrap(text: str, columns: int, indent: str = "", most_lines: int | None = None) -> list[str]:
    """Lines narrower than `columns`. No word is split, and no phrase such as "U to (7,3)"."""
    wrapper = TextWrapper(max(columns - 1, 10), break_long_words=False, break_on_hyphens=False)
    wrapper.max_lines, wrapper.placeholder = most_lines, " ..."
    lines = []
    for line in with_phrases_joined(text).split("\n"):
        wrapper.subsequent_indent = "     " if line.startswith(" ") else indent
        lines += wrapper.wrap(line) or [""]
    return [line.replace(NO_BREAK, " ") for line in lines]
