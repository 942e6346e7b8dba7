"""Java's seeded generator, so that a seed deals here what it deals in the courses."""

import os
import sys

if sys.version_info < (3, 10):  # For the starters, which import this file before any other.
    sys.exit(f"This needs Python 3.10 or later, not {sys.version.split()[0]}.")

__all__ = ["Random"]

_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 11
_STATE_MASK = 2**48 - 1
_INT_LIMIT = 2**31


class Random:
    """The numbers of `java.util.Random`. With no seed it picks one short enough to retype."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = int.from_bytes(os.urandom(4), "big") % 1_000_000 if seed is None else seed
        self._state = (self.seed ^ _MULTIPLIER) & _STATE_MASK

    def next_int(self, bound: int) -> int:
        """A number from 0 to `bound - 1`, each as likely as the others."""
        if not 0 < bound < _INT_LIMIT:
            raise ValueError(f"bound must be from 1 to {_INT_LIMIT - 1}, not {bound}")
        if bound.bit_count() == 1:  # A power of two takes the high bits, which are more random.
            return (bound * self._next_bits()) >> 31
        while True:
            bits = self._next_bits()
            result = bits % bound
            if bits - result + bound <= _INT_LIMIT:  # The last, partial round would favour 0.
                return result

    def _next_bits(self) -> int:
        """The top 31 bits of the next state."""
        self._state = (self._state * _MULTIPLIER + _INCREMENT) & _STATE_MASK
        return self._state >> 17
