"""The checks of the handout's rules. Start with referee.py, which runs them all.

Most rules are judged from rounds. These words are used throughout:

round       One call of movePlayer: the player's move, and the troll's step. `expect` works out
            what the handout wants of it.
ruling      What `judge` makes of one round: the rules that it passed, and the first that it broke.
played      A round that is reached from a seed through the public methods. A student can repeat it.
staged      A round for which the probe puts the pieces on their squares. No earlier round can
            spoil it, but it is wrong for a game that keeps the squares in members of its own.
twin        The same position and move, reached in another way: staged in place of played, or in a
            new game in place of after a reset. If the two differ, the way there is at fault.
proves      A fact about the whole game that a broken round shows, such as "the move u is wrong".
excused_by  The facts that would explain a round's problem. If some round proves one of them, this
            round costs nothing. So a game that ignores u loses `move`, and not also `onto-troll`
            for the round in which u should have led onto the troll.

board.py and rounds.py hold the handout's rules, and run nothing. play.py and staging.py run
rounds, blame.py decides which of them count, and examples.py puts one into words. deals.py,
getters.py, resets.py and helpers.py check the rest, and causes.py says what to fix first.
"""
