"""The nine directions, numbered as on a keypad."""

STAY = 5
KEYPAD = {  # The step in rows and columns for each key.
    7: (-1, -1),  8: (-1, 0),  9: (-1, 1),
    4: ( 0, -1),  5: ( 0, 0),  6: ( 0, 1),
    1: ( 1, -1),  2: ( 1, 0),  3: ( 1, 1),
}  # fmt: skip
