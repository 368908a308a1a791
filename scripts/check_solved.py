"""Compares `guti solve` and `guti analyse` with a JSON file of each game's start, counts and positions.

It makes small tables in a folder of its own. With --full it solves the games whole, in $GUTI_HOME,
which takes some minutes and leaves the tables there.

usage: check_solved.py PATH/TO/guti SOLVED.json [--full]
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import json_lines, verdict

SMALL = {"orissa-one-tiger": 8, "orissa-four-tigers": 3}
# Lim and Nievergelt, "Computing Tigers and Goats", ICGA Journal 27(3), 2004.
BAGHCHAL_SLIDING_POSITIONS = 88_260_972

Comparison = tuple[str, object, object]


def prey_in(position: str) -> int:
    board, _, in_hand = position.split()
    placed = board.split("/")[1]
    return int(in_hand) + (0 if placed == "-" else len(placed.split(",")))


def compare(guti: str, game: str, known: dict[str, Any], most: int) -> Iterator[Comparison]:
    [solution] = json_lines(guti, "solve", game, "--max-pieces", str(most), "--verify")
    found = {(count["pieces"], count["to_move"]): count for count in solution["counts"]}
    for count in known["counts"]:
        if count["pieces"] <= most:
            yield "counts", count, found.get((count["pieces"], count["to_move"]))
    for position, winner in known["positions"]:
        if prey_in(position) <= most:
            [analysis] = json_lines(guti, "analyse", game, "--position", position, "--nodes", "1")
            yield position, winner, analysis["winner"]
    if solution["whole"]:
        yield "start", known["start"], solution["start"]
    if game == "baghchal":
        boards = sum(count["boards"] for count in solution["up_to_symmetry"])
        yield "up to symmetry", BAGHCHAL_SLIDING_POSITIONS, boards


def main() -> int:
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--full"]):
        sys.exit(__doc__)
    games: dict[str, dict[str, Any]] = json.loads(Path(sys.argv[2]).read_text())
    failures, total = [], 0
    with tempfile.TemporaryDirectory() as home:
        if not sys.argv[3:]:
            os.environ["GUTI_HOME"] = home
        for game, most in (dict.fromkeys(games, 64) if sys.argv[3:] else SMALL).items():
            for what, expected, got in compare(sys.argv[1], game, games[game], most):
                total += 1
                if got != expected:
                    failures.append(f"{game}, {what}: expected {expected}, got {got}")
    return verdict(failures, total)


if __name__ == "__main__":
    sys.exit(main())
