"""The checks of the handout's rules. referee.py runs them all."""
