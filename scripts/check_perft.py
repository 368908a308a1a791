"""Compares `guti perft` with a JSON file that lists each game's counts from depth 1.

usage: check_perft.py PATH/TO/guti COUNTS.json
"""

import json
import sys
from pathlib import Path

from common import run, verdict


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    games: dict[str, list[int]] = json.loads(Path(sys.argv[2]).read_text())
    failures = []
    for game, counts in games.items():
        for depth, count in enumerate(counts, 1):
            total = int(run(sys.argv[1], "perft", game, str(depth), "--set", "repetition=none").split()[-1])
            if total != count:
                failures.append(f"{game} at depth {depth}: expected {count}, got {total}")
    return verdict(failures, sum(map(len, games.values())))


if __name__ == "__main__":
    sys.exit(main())
