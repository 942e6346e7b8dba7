"""Replay typed input against a program and compare what it prints, as an autograder does."""

from middleearth.transcript._cli import main

__all__ = ["main"]
