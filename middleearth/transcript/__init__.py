"""Replay typed input against a program and compare what it prints, as an autograder does."""

from middleearth._harness.running import Run
from middleearth.transcript._cases import Case, find_cases
from middleearth.transcript._checking import Result, check_cases, update_cases
from middleearth.transcript._cli import main
from middleearth.transcript._comparing import Difference
from middleearth.transcript._reports import describe
from middleearth.transcript._search import TypedLine

__all__ = [
    "Case",
    "Difference",
    "Result",
    "Run",
    "TypedLine",
    "check_cases",
    "describe",
    "find_cases",
    "main",
    "update_cases",
]
