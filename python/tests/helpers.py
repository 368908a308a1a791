import os
import random

import guti

FOUNDING = ["tapata", "kanji-guti", "orissa-one-tiger", "orissa-four-tigers"]
_MECHANISMS = {game["id"]: set(game["mechanisms"]) for game in guti.games() if game["built_in"]}
GAMES = sorted(_MECHANISMS)


def _sample():
    """The founding games, and at most one more for each mechanism, so that every mechanism is played."""
    chosen = list(FOUNDING)
    for name in GAMES:
        if _MECHANISMS[name].difference(*(_MECHANISMS[each] for each in chosen)):
            chosen.append(name)
    return chosen


# For tests that are costly for each game.
SAMPLED_GAMES = GAMES if os.environ.get("GUTI_TEST_ALL") == "1" else _sample()

# Two rows, rounds, four rows, a hunt with placing, and one with chains of hops.
KINDS = [("oware", {}), ("adi", {"rounds": "all"}), ("mweso", {}), ("baghchal", {}), ("bagh-guti", {})]

LITTLE = """format = 1
name = "<Little> & Co"
[sowing]
board.columns = 3
start.each = 2
direction.way = "anticlockwise"
after-lap = [{ when.last.holds = 2, take = "last" }]
"""


def wander(state, moves, seed=0):
    """The states of a random game, the first included."""
    chance, line = random.Random(seed), [state]
    while len(line) <= moves and line[-1].result is None:
        line.append(line[-1].play(chance.choice(line[-1].legal_moves())))
    return line


def first_move(state):
    return state.legal_moves()[0]
