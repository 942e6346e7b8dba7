"""The Troll Game, from Project 5 of COMPSCI 121 (Fall 2018)."""

from middleearth.troll._cli import main
from middleearth.troll.game import TrollGame
from middleearth.troll.game_main import TrollGameMain
from middleearth.troll.pieces import EmptyPiece, GamePiece, Player, Treasure, Troll

__all__ = [
    "EmptyPiece",
    "GamePiece",
    "Player",
    "Treasure",
    "Troll",
    "TrollGame",
    "TrollGameMain",
    "main",
]
